import math
from typing import Any

import keras
from keras import ops

from keras_nlu.layers.types import Tensor


class CheapDropout(keras.layers.Layer):
    """Dropout from one random number for each row and each column, rather than each element.

    The fractional part of their sum is uniform, and independent for any two elements. On a CPU,
    drawing a number for every element takes a fifth of a training step.
    """

    def __init__(self, rate: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.rate = rate
        self.seeds = keras.random.SeedGenerator()
        self.built = True

    def call(self, inputs: Tensor, training: bool = False) -> Tensor:
        if not training or not self.rate:
            return inputs
        shape = ops.shape(inputs)
        width = shape[-1]
        draws = keras.random.uniform(
            (width + math.prod(shape[:-1]),), seed=self.seeds, dtype="float32"
        )
        total = ops.reshape(draws[width:], (*shape[:-1], 1)) + draws[:width]
        return ops.where(total - ops.floor(total) < self.rate, 0.0, inputs / (1 - self.rate))
