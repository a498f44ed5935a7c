# Serves the latest numbered SavedModel in a folder. See docs/serving.md.
#   NLU_MODELS=$PWD/serving docker compose -f export/serving/compose.yaml up
services:
  nlu:
    image: tensorflow/serving:2.21.0
    platform: linux/amd64
    command:
      - --model_config_file=/config/models.config
      - --model_config_file_poll_wait_seconds=10
      - --enable_batching=true
      - --batching_parameters_file=/config/batching.config
    ports: # on this machine only, since the server has no authentication
      - 127.0.0.1:8500:8500 # gRPC
      - 127.0.0.1:8501:8501 # REST
    volumes:
      - ${NLU_MODELS:?set it to the full path of the folder that holds the versions}:/models/nlu:ro
      # The whole folder, since a file that is mounted by itself doesn't follow an editor's save.
      - ./:/config:ro
    restart: unless-stopped
