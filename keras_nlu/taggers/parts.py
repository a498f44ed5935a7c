"""The layers that the neural taggers share."""

from typing import Any

import keras
from keras import layers, ops

from keras_nlu.layers.types import Shape, Tensor

_FILTERS, _TAG_WIDTH = 50, 20


class PooledConvolutions(layers.Layer):
    """Convolutions of width 1, 2 and 3, max-pooled along a sequence and projected to `units`."""

    def __init__(self, units: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.convolutions = [layers.Conv1D(_FILTERS, width, padding="same") for width in (1, 2, 3)]
        self.project = layers.Dense(units, "tanh")

    def call(self, rows: Tensor, live: Tensor) -> Tensor:
        live = ops.cast(live, rows.dtype)[..., None]
        found = ops.concatenate([each(rows * live) for each in self.convolutions], axis=-1)
        return self.project(ops.max(ops.relu(found) * live, axis=1))


class DecoderCell(layers.Layer):
    """A GRU step that is fed the tag that it chose last, in training too.

    With `places`, it also attends to that many states of the encoder, and sees the current word.
    Its states are the GRU's, the last tag, and the encoder's states and mask, flattened.
    """

    def __init__(self, hidden: int, num_tags: int, places: int) -> None:
        super().__init__()
        self.hidden, self.output_size, self.places = hidden, num_tags, places
        self.state_size = [hidden, num_tags, *([places * hidden, places] if places else [])]
        self.embed = layers.Dense(_TAG_WIDTH, use_bias=False)
        self.gru = layers.GRUCell(hidden)
        self.classify = layers.Dense(num_tags)
        if places:
            self.attend, self.combine = layers.Dense(places), layers.Dense(hidden, "relu")

    def build(self, word_shape: Shape) -> None:
        self.embed.build((None, self.output_size))
        self.gru.build((None, _TAG_WIDTH + (self.hidden if self.places else 0)))
        self.classify.build((None, self.hidden))
        if self.places:
            for layer in (self.attend, self.combine):
                layer.build((None, word_shape[-1] + self.hidden))

    def call(self, word: Tensor, states: list[Tensor]) -> tuple[Tensor, list[Tensor]]:
        state, tag, *memory = states
        fed = self.embed(tag)
        if self.places:
            scores = self.attend(ops.concatenate([word, state], axis=-1))
            weights = ops.softmax(scores - 1e4 * (1 - memory[1]))
            encoded = ops.reshape(memory[0], (-1, self.places, self.hidden))
            attended = ops.sum(weights[..., None] * encoded, axis=1)
            combined = self.combine(ops.concatenate([word, attended], axis=-1))
            fed = ops.concatenate([fed, combined], axis=-1)
        state, _ = self.gru(fed, [state])
        scores = self.classify(state)
        return scores, [state, ops.one_hot(ops.argmax(scores, -1), self.output_size), *memory]


def bidirectional(cell: str, hidden: int) -> layers.Layer:
    """Gives the states of all words, then the last state of each direction."""
    options = {} if cell == "SimpleRNN" else {"use_cudnn": False}  # cuDNN can't run under XLA
    kind = getattr(keras.layers, cell)
    return layers.Bidirectional(
        kind(hidden // 2, return_sequences=True, return_state=True, **options)
    )


def flattened(rows: Tensor, places: int) -> Tensor:
    """`(batch, words, width)`, cut or padded to `places` words, as `(batch, places * width)`."""
    padded = ops.pad(rows, ((0, 0), (0, places), (0, 0)))[:, :places]
    return ops.reshape(padded, (-1, places * rows.shape[-1]))


def capped(vectors: Tensor, norm: float) -> Tensor:
    lengths = ops.sqrt(ops.maximum(ops.sum(ops.square(vectors), -1, keepdims=True), norm**2))
    return vectors * (norm / lengths)
