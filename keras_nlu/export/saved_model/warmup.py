"""Requests that TF Serving replays before it takes traffic, so that no user waits for start-up."""

from pathlib import Path

import tensorflow as tf
from tensorflow_serving.apis.prediction_log_pb2 import PredictionLog

from keras_nlu.export.saved_model.folder import EXTRAS
from keras_nlu.export.saved_model.graph.parser import INPUT, PARSE

# One text a request, since a request over a server's batch limit would fail the whole load.
# None comes from the user's data.
_TEXTS = ("warm up", "Warm up, 1 2 3. " * 8)


def write_warmup(folder: Path) -> None:
    with tf.io.TFRecordWriter(str(folder / EXTRAS / "tf_serving_warmup_requests")) as writer:
        for text in _TEXTS:
            log = PredictionLog()
            request = log.predict_log.request
            request.model_spec.signature_name = PARSE
            request.inputs[INPUT].CopyFrom(tf.make_tensor_proto([text]))
            writer.write(log.SerializeToString())
