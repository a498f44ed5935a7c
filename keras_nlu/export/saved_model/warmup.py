"""Requests that TF Serving replays before it takes traffic, so that no user waits for start-up."""

from pathlib import Path

import tensorflow as tf
from tensorflow_serving.apis.prediction_log_pb2 import PredictionLog

from keras_nlu.export.saved_model.folder import EXTRAS
from keras_nlu.export.saved_model.graph.parser import INPUT
from keras_nlu.serving.predictions import PARSE
from keras_nlu.serving.remote import LOOK_UP, SCORE_PIECES

# One row a request, since a request over a server's batch limit would fail the whole load.
# None comes from the user's data.
_REQUESTS = (
    (PARSE, {INPUT: "warm up"}),
    (PARSE, {INPUT: "Warm up, 1 2 3. " * 8}),
    (LOOK_UP, {"keys": "1 2 3"}),
    (SCORE_PIECES, {"piece_ids": "0 1 2 3", "first_pieces": "1 2", "list_matches": "0"}),
)


def write_warmup(folder: Path) -> None:
    with tf.io.TFRecordWriter(str(folder / EXTRAS / "tf_serving_warmup_requests")) as writer:
        for signature, inputs in _REQUESTS:
            log = PredictionLog()
            request = log.predict_log.request
            request.model_spec.signature_name = signature
            for name, row in inputs.items():
                request.inputs[name].CopyFrom(tf.make_tensor_proto([row]))
            writer.write(log.SerializeToString())
