from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from keras_nlu.layers.types import Config, Shape, Tensor
from keras_nlu.models.cheap_dropout import CheapDropout
from keras_nlu.models.transformer_encoder import TransformerBlock

TABLE_STEP = 0.34
"""The gap between the table's 16 levels: the least rounding error for values of unit variance."""
ATTENTION = 0
"""Stands for a transformer block among the dilations."""
EPSILON = 1e-5


@keras.saving.register_keras_serializable("keras_nlu")
class CompactEncoder(keras.layers.Layer):
    """A table at four bits under a few convolutions: the encoder of the `edge` preset.

    Args:
        vocabulary_size: Rows in the table of pieces.
        table_width: Columns in that table. Its values are multiples of `TABLE_STEP`.
        width: The size of each state.
        dilations: One for each width-3 convolution; 0 puts a transformer block in that place.
        dropout: The rate applied to the embeddings and to each residual branch.
    """

    def __init__(
        self,
        *,
        vocabulary_size: int,
        table_width: int,
        width: int,
        dilations: Sequence[int],
        dropout: float = 0.1,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.vocabulary_size = vocabulary_size
        self.table_width = table_width
        self.width = width
        self.dilations = tuple(dilations)
        self.dropout = dropout

    def build(self, piece_ids_shape: Shape) -> None:
        dtype = self.dtype_policy
        self.table = self.add_weight(
            (self.vocabulary_size, self.table_width), "zeros", name="table"
        )
        self.widen = keras.layers.Dense(self.width, dtype=dtype, name="widen")
        self.widen.build((None, self.table_width))
        self.drop = CheapDropout(self.dropout, dtype=dtype)
        self.blocks = [
            TransformerBlock(4, self.width, EPSILON, self.dropout, dtype=dtype)
            if dilation == ATTENTION
            else ConvolutionBlock(dilation, self.dropout, dtype=dtype)
            for dilation in self.dilations
        ]
        for block in self.blocks:
            block.build((None, None, self.width))

    def embed(self, piece_ids: Tensor) -> Tensor:
        return ops.take(self.table, piece_ids, axis=0)

    def call(self, piece_ids: Tensor, together: Tensor, training: bool = False) -> Tensor:
        states = self.widen(self.drop(self.embed(piece_ids), training=training))
        for block in self.blocks:
            states = block(states, together, training=training)
        return states

    def get_config(self) -> Config:
        names = "vocabulary_size table_width width dilations dropout"
        config = {name: getattr(self, name) for name in names.split()}
        return {**super().get_config(), **config, "dilations": list(self.dilations)}


class ConvolutionBlock(keras.layers.Layer):
    """A width-3 convolution that also sees the utterance's mean, with a residual and a norm."""

    def __init__(self, dilation: int, dropout: float, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.dilation = dilation
        self.dropout = dropout

    def build(self, states_shape: Shape) -> None:
        width, dtype = states_shape[-1], self.dtype_policy
        # A dense layer on shifted copies, so that a window stops at its utterance's ends.
        self.window = keras.layers.Dense(width, dtype=dtype, name="window")
        self.context = keras.layers.Dense(width, use_bias=False, dtype=dtype, name="context")
        self.norm = keras.layers.LayerNormalization(epsilon=EPSILON, dtype=dtype, name="norm")
        self.drop = CheapDropout(self.dropout, dtype=dtype)
        self.window.build((None, 3 * width))
        self.context.build((None, width))
        self.norm.build(states_shape)

    def call(self, states: Tensor, together: Tensor, training: bool = False) -> Tensor:
        weights, gap = ops.cast(together, states.dtype), self.dilation
        places = ops.arange(ops.shape(states)[1])
        before, after = (
            ops.matmul(weights * ops.cast(places[:, None] + shift == places, states.dtype), states)
            for shift in (-gap, gap)
        )
        window = ops.concatenate([before, states, after], axis=-1)
        mean = ops.matmul(weights / ops.sum(weights, axis=-1, keepdims=True), states)
        update = ops.relu(self.window(window) + self.context(mean))
        return self.norm(states + self.drop(update, training=training))
