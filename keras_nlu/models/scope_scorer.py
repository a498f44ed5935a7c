from typing import Any

import keras
from keras import ops

from keras_nlu.layers.types import Config, Shape, Tensor


@keras.saving.register_keras_serializable("keras_nlu")
class ScopeScorer(keras.layers.Layer):
    """The logit that an utterance is in scope, in a model that release 0.2.0 or before saved.

    It is a linear score, learned against negative examples, less a multiple of the log of the
    Mahalanobis distance to the nearest intent's centre. With `weighs_lead`, a multiple of the best
    intent's lead over the mean logit is added. Both multiples are zero until training is over.
    """

    def __init__(self, num_intents: int, weighs_lead: bool = False, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "dtype": "float32"})
        self.num_intents = num_intents
        self.weighs_lead = weighs_lead

    def build(self, summary_shape: Shape) -> None:
        width = summary_shape[-1]
        self.linear = keras.layers.Dense(1, kernel_initializer="zeros", dtype="float32")
        self.linear.build(summary_shape)
        self.whitening = self.add_weight((width, width), "zeros", trainable=False, name="whitening")
        self.centres = self.add_weight(
            (self.num_intents, width), "zeros", trainable=False, name="centres"
        )
        self.slope = self.add_weight((), "zeros", trainable=False, name="slope")
        if self.weighs_lead:
            self.lead_slope = self.add_weight((), "zeros", trainable=False, name="lead_slope")

    def call(self, summary: Tensor, intents: Tensor, training: bool = False) -> Tensor:
        if training:
            return self.linear(summary)
        offsets = ops.matmul(summary, self.whitening)[..., None, :] - self.centres
        distance = ops.min(ops.mean(ops.square(offsets), axis=-1), axis=-1, keepdims=True)
        logit = self.linear(summary) - self.slope * ops.log(distance + 1e-6)
        if not self.weighs_lead:
            return logit
        lead = ops.max(intents, -1, keepdims=True) - ops.mean(intents, -1, keepdims=True)
        return logit + self.lead_slope * lead

    def get_config(self) -> Config:
        own = {"num_intents": self.num_intents, "weighs_lead": self.weighs_lead}
        return {**super().get_config(), **own}
