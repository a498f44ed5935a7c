import math
from collections.abc import Callable
from typing import Any

import keras
from keras import ops

from keras_nlu.layers.types import Config, Shape, Tensor
from keras_nlu.models.cheap_dropout import CheapDropout

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "gelu": lambda x: ops.gelu(x, approximate=False),
    "tanh_gelu": lambda x: ops.gelu(x, approximate=True),
    "relu": ops.relu,
}


@keras.saving.register_keras_serializable("keras_nlu")
class TransformerEncoder(keras.layers.Layer):
    """The network that BERT, MiniLM, DistilBERT, RoBERTa and XLM-R share.

    Holding all five in one class gives one graph to export, and keeps saved models independent of
    keras-hub's classes. `checkpoint.py` fills in the weights.

    Args:
        vocabulary_size: Rows in the table of pieces.
        max_pieces: The longest input.
        num_layers: Transformer blocks.
        num_heads: Attention heads in each block.
        width: The size of each state.
        inner_width: The size of each block's feed-forward layer.
        epsilon: Added to the variance in layer normalisation.
        dropout: The rate applied to the embeddings and to each residual branch.
        drop_attention: Whether the rate applies to the attention weights too.
        train_table: Whether the table of pieces learns. Frozen, it keeps words that training never
            saw beside those it did.
        activation: That of the feed-forward layers: `gelu`, `tanh_gelu` (its approximation) or
            `relu`.
    """

    def __init__(
        self,
        *,
        vocabulary_size: int,
        max_pieces: int,
        num_layers: int,
        num_heads: int,
        width: int,
        inner_width: int,
        epsilon: float = 1e-12,
        dropout: float = 0.1,
        drop_attention: bool = False,
        train_table: bool = False,
        activation: str = "gelu",
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.vocabulary_size = vocabulary_size
        self.max_pieces = max_pieces
        self.num_layers = num_layers
        self.num_heads = num_heads
        self.width = width
        self.inner_width = inner_width
        self.epsilon = epsilon
        self.dropout = dropout
        self.drop_attention = drop_attention
        self.train_table = train_table
        self.activation = activation

    def build(self, piece_ids_shape: Shape) -> None:
        dtype = self.dtype_policy
        self.table = self.add_weight(
            (self.vocabulary_size, self.width),
            trainable=self.train_table,
            autocast=False,
            name="table",
        )
        self.positions = self.add_weight((self.max_pieces, self.width), name="positions")
        self.norm = keras.layers.LayerNormalization(epsilon=self.epsilon, dtype=dtype, name="norm")
        self.norm.build((None, None, self.width))
        self.drop = CheapDropout(self.dropout, dtype=dtype)
        self.blocks = [
            TransformerBlock(
                self.num_heads,
                self.inner_width,
                self.epsilon,
                self.dropout,
                self.drop_attention,
                self.activation,
                dtype=dtype,
            )
            for _ in range(self.num_layers)
        ]
        for block in self.blocks:
            block.build((None, None, self.width))

    def call(self, piece_ids: Tensor, together: Tensor, training: bool = False) -> Tensor:
        """`together`, `(batch, pieces, pieces)`, is true for two pieces of one utterance."""
        places = ops.sum(ops.tril(ops.cast(together, "int32"), -1), axis=-1)
        positions = ops.matmul(
            ops.one_hot(places, self.max_pieces, dtype=self.compute_dtype), self.positions
        )
        pieces = ops.cast(ops.take(self.table, piece_ids, axis=0), self.compute_dtype)
        states = self.norm(pieces + positions)
        states = self.drop(states, training=training)
        for block in self.blocks:
            states = block(states, together, training=training)
        return states

    def get_config(self) -> Config:
        names = "vocabulary_size max_pieces num_layers num_heads width inner_width epsilon dropout"
        names += " drop_attention train_table activation"
        return {**super().get_config(), **{name: getattr(self, name) for name in names.split()}}


class TransformerBlock(keras.layers.Layer):
    """Self-attention, then a feed-forward layer, each with a residual and a layer norm after it."""

    def __init__(
        self,
        num_heads: int,
        inner_width: int,
        epsilon: float,
        dropout: float,
        drop_attention: bool = False,
        activation: str = "gelu",
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.num_heads = num_heads
        self.inner_width = inner_width
        self.epsilon = epsilon
        self.dropout = dropout
        self.drop_attention = drop_attention
        self.activation = activation

    def build(self, states_shape: Shape) -> None:
        width, dtype = states_shape[-1], self.dtype_policy
        self.qkv = keras.layers.Dense(3 * width, dtype=dtype, name="qkv")
        self.mix = keras.layers.Dense(width, dtype=dtype, name="mix")
        self.mix_norm = keras.layers.LayerNormalization(epsilon=self.epsilon, dtype=dtype)
        self.expand = keras.layers.Dense(self.inner_width, dtype=dtype, name="expand")
        self.shrink = keras.layers.Dense(width, dtype=dtype, name="shrink")
        self.shrink_norm = keras.layers.LayerNormalization(epsilon=self.epsilon, dtype=dtype)
        self.drop = CheapDropout(self.dropout, dtype=dtype)
        for layer in (self.qkv, self.mix, self.mix_norm, self.expand, self.shrink_norm):
            layer.build((None, width))
        self.shrink.build((None, self.inner_width))

    def call(self, states: Tensor, together: Tensor, training: bool = False) -> Tensor:
        batch, pieces, width = ops.shape(states)
        size = width // self.num_heads
        rows = ops.reshape(states, (-1, width))  # plain matrix products are the fastest on a CPU
        heads = ops.reshape(self.qkv(rows), (batch, pieces, 3, self.num_heads, size))
        query, key, value = ops.unstack(ops.transpose(heads, (2, 0, 3, 1, 4)), 3)
        scores = ops.matmul(query, ops.swapaxes(key, 2, 3)) / math.sqrt(size)
        weights = ops.softmax(ops.where(together[:, None], scores, -1e4))
        if self.drop_attention:
            weights = self.drop(weights, training=training)
        attended = ops.reshape(ops.swapaxes(ops.matmul(weights, value), 1, 2), (-1, width))
        rows = self.mix_norm(rows + self.drop(self.mix(attended), training=training))
        fed = self.shrink(ACTIVATIONS[self.activation](self.expand(rows)))
        rows = self.shrink_norm(rows + self.drop(fed, training=training))
        return ops.reshape(rows, (batch, pieces, width))
