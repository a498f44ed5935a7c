from typing import Any

import keras
from keras import ops

from keras_nlu.layers.types import Config, Shape, Tensor


@keras.saving.register_keras_serializable("keras_nlu")
class ScopeScorer(keras.layers.Layer):
    """The logit that an utterance is a request that the model knows.

    It is a linear score, learned against negative examples, less a multiple of the log of the
    Mahalanobis distance to the nearest intent's centre. The distance's weights are set after
    training; until then it counts for nothing.
    """

    def __init__(self, num_intents: int, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "dtype": "float32"})
        self.num_intents = num_intents

    def build(self, summary_shape: Shape) -> None:
        width = summary_shape[-1]
        self.linear = keras.layers.Dense(1, kernel_initializer="zeros", dtype="float32")
        self.linear.build(summary_shape)
        self.whitening = self.add_weight((width, width), "zeros", trainable=False, name="whitening")
        self.centres = self.add_weight(
            (self.num_intents, width), "zeros", trainable=False, name="centres"
        )
        self.slope = self.add_weight((), "zeros", trainable=False, name="slope")

    def call(self, summary: Tensor, training: bool = False) -> Tensor:
        if training:
            return self.linear(summary)
        offsets = ops.matmul(summary, self.whitening)[..., None, :] - self.centres
        distance = ops.min(ops.mean(ops.square(offsets), axis=-1), axis=-1, keepdims=True)
        return self.linear(summary) - self.slope * ops.log(distance + 1e-6)

    def get_config(self) -> Config:
        return {**super().get_config(), "num_intents": self.num_intents}
