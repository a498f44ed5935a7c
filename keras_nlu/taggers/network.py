"""The one Keras model of which each neural tagger is a `Design`."""

from typing import Any, NamedTuple

import keras
from keras import layers, ops

from keras_nlu.layers import CRF
from keras_nlu.layers.types import Tensor
from keras_nlu.models.cheap_dropout import CheapDropout
from keras_nlu.taggers.catalogue import Design, Training
from keras_nlu.taggers.recurrent import Bidirectional, Decoder, to_length

_CHARACTER_WIDTH, _SPELLING_WIDTH, _FILTERS = 20, 50, 50


class Sizes(NamedTuple):
    words: int
    characters: int
    tags: int
    width: int
    """Of a word's vector."""
    places: int
    """The longest sentence in training."""


class Network(keras.Model):
    """Takes `words` (ids, 0 for padding), their `vectors` and their `characters`.

    It learns a change to each training word's vector. That is fine-tuning, with no table of the
    many words that training never sees. It gives scores in training, and otherwise the tags.
    """

    def __init__(self, design: Design, training: Training, sizes: Sizes) -> None:
        super().__init__()
        self.design, self.max_norm, self.sizes = design, training.max_norm, sizes
        hidden, channels = training.hidden, 2 if design.two_channels else 1
        self.changes = layers.Embedding(sizes.words, sizes.width, "zeros")
        self.drop = CheapDropout(training.dropout)
        self.readers = [Bidirectional(design.cell, hidden // channels) for _ in range(channels)]
        if design.characters:
            normal = keras.initializers.RandomNormal(stddev=0.5)
            self.characters = layers.Embedding(sizes.characters, _CHARACTER_WIDTH, normal)
            self.spell = PooledConvolutions(_SPELLING_WIDTH)
        if design.first_state == "convolutions":
            self.convolve = PooledConvolutions(hidden)
        elif design.first_state == "dense":
            self.summarise = [NormalisedDense(hidden, name) for name in ("relu", "tanh")]
        if design.decoder:
            places = sizes.places if design.decoder == "attention" else 0
            self.decode = Decoder(hidden, sizes.tags, places)
        else:
            self.classify = layers.Dense(sizes.tags)
        self.crf = CRF() if design.crf else None

    def call(self, inputs: dict[str, Tensor], training: bool = False) -> Tensor:
        live, frozen = inputs["words"] > 0, _capped(inputs["vectors"], self.max_norm)
        words = _capped(inputs["vectors"] + self.changes(inputs["words"]), self.max_norm)
        if self.design.characters:
            words = ops.concatenate([words, self._spellings(inputs["characters"])], axis=-1)
        words = self.drop(words, training=training)
        first = self._first_state(words, frozen, live, training)
        states, last = self.readers[0](words, live, first)
        if self.design.two_channels:
            other, _ = self.readers[1](self.drop(frozen, training=training), live)
            states = ops.concatenate([states, other], axis=-1)
        states = self.drop(states, training=training)
        if self.design.decoder == "attention":
            scores = self.decode(words, live, states, last)
        elif self.design.decoder:  # it reads none of `states`, so its own get the dropout
            kept = self.drop(ops.ones_like(ops.transpose(states, (1, 0, 2))), training=training)
            scores = self.decode(words, live, states, last, kept)
        else:
            scores = self.classify(states)
        if training:
            return scores
        return ops.argmax(scores, axis=-1) if self.crf is None else self.crf(scores, mask=live)

    def compute_loss(self, x: Any, y: Tensor, y_pred: Tensor, *_: Any, **__: Any) -> Tensor:
        live = ops.cast(x["words"] > 0, "float32")
        if self.crf is None:
            total = ops.sum(ops.sparse_categorical_crossentropy(y, y_pred, from_logits=True) * live)
        else:
            total = -ops.sum(self.crf.log_likelihood(y_pred, y, live))
        return total / ops.cast(ops.shape(live)[0], "float32")

    def _spellings(self, characters: Tensor) -> Tensor:
        batch, words, length = ops.shape(characters)
        rows = ops.reshape(characters, (-1, length))
        spelled = self.spell(self.characters(rows), rows > 0)
        return ops.reshape(spelled, (batch, words, _SPELLING_WIDTH))

    def _first_state(self, words: Tensor, frozen: Tensor, live: Tensor, training: bool) -> Any:
        if self.design.first_state == "convolutions":
            return self.convolve(self.drop(frozen, training=training), live)
        if self.design.first_state == "dense":
            padded = to_length(words * ops.cast(live, "float32")[..., None], self.sizes.places)
            flat = ops.reshape(padded, (-1, self.sizes.places * self.sizes.width))
            return self.summarise[1](self.summarise[0](flat))
        return None


class NormalisedDense(layers.Layer):
    """Over a whole sentence's values, a plain dense layer saturates at a high learning rate."""

    def __init__(self, units: int, activation: str) -> None:
        super().__init__()
        self.dense, self.normalise = layers.Dense(units), layers.LayerNormalization()
        self.activation = keras.activations.get(activation)

    def call(self, rows: Tensor) -> Tensor:
        return self.activation(self.normalise(self.dense(rows)))


class PooledConvolutions(layers.Layer):
    """Convolutions of width 1, 2 and 3, max-pooled along a sequence and projected to `units`."""

    def __init__(self, units: int) -> None:
        super().__init__()
        self.convolutions = [
            layers.Conv1D(_FILTERS, width, padding="same", name=f"width{width}")
            for width in (1, 2, 3)
        ]
        self.project = layers.Dense(units, "tanh")

    def call(self, rows: Tensor, live: Tensor) -> Tensor:
        live = ops.cast(live, rows.dtype)[..., None]
        found = ops.concatenate([each(rows * live) for each in self.convolutions], axis=-1)
        return self.project(ops.max(ops.relu(found) * live, axis=1))


def _capped(vectors: Tensor, norm: float) -> Tensor:
    lengths = ops.sqrt(ops.maximum(ops.sum(ops.square(vectors), -1, keepdims=True), norm**2))
    return vectors * (norm / lengths)
