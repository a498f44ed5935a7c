"""Turns the network's probabilities into chances of being right."""

from collections.abc import Sequence

import tensorflow as tf

from keras_nlu.layers.types import Tensor


def calibrate(chances: Tensor, calibration: Sequence[float]) -> Tensor:
    """`sigmoid(slope * logit(chance) + offset)`, from float64 to float32."""
    slope, offset = calibration
    odds = (chances + 1e-9) / (tf.nn.relu(1 - chances) + 1e-5)
    return tf.cast(tf.sigmoid(slope * tf.math.log(odds) + offset), tf.float32)
