from typing import Any

import keras

from keras_nlu.layers.types import Config, Shape, Tensor


@keras.saving.register_keras_serializable("keras_nlu")
class WordFeatureMLP(keras.layers.Layer):
    """Embeds each word's entity and case classes with two dense layers (equations 4 to 6).

    Args:
        units: The width of both layers.

    Call arguments:
        features: `(batch, words, classes)`, one-hot vectors or probabilities side by side.
            Their Keras mask is passed on.

    Example:
        >>> WordFeatureMLP(units=32)(keras.ops.ones((2, 5, 23))).shape.as_list()
        [2, 5, 32]
    """

    def __init__(self, units: int = 32, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.units = units
        self.supports_masking = True

    def build(self, features_shape: Shape) -> None:
        dtype = self.dtype_policy
        self.hidden = keras.layers.Dense(self.units, dtype=dtype, name="hidden")
        self.alpha = self.add_weight((), keras.initializers.Constant(0.25), name="alpha")
        self.project = keras.layers.Dense(self.units, dtype=dtype, name="project")
        self.hidden.build(features_shape)
        self.project.build((None, self.units))

    def call(self, features: Tensor) -> Tensor:
        hidden = self.hidden(features)
        return self.project(keras.ops.relu(hidden) - self.alpha * keras.ops.relu(-hidden))

    def get_config(self) -> Config:
        return {**super().get_config(), "units": self.units}
