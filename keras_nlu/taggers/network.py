"""The one Keras model of which each neural tagger is a `Design`."""

from typing import Any, NamedTuple

import keras
from keras import layers, ops

from keras_nlu.layers import CRF
from keras_nlu.layers.types import Tensor
from keras_nlu.taggers.catalogue import Design, Training
from keras_nlu.taggers.parts import (
    DecoderCell,
    PooledConvolutions,
    bidirectional,
    capped,
    flattened,
)

_CHARACTER_WIDTH, _SPELLING_WIDTH = 20, 50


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
        self.drop = layers.Dropout(training.dropout)
        self.readers = [bidirectional(design.cell, hidden // channels) for _ in range(channels)]
        if design.characters:
            normal = keras.initializers.RandomNormal(stddev=0.5)
            self.characters = layers.Embedding(sizes.characters, _CHARACTER_WIDTH, normal)
            self.spell = PooledConvolutions(_SPELLING_WIDTH)
        if design.first_state == "convolutions":
            self.convolve = PooledConvolutions(hidden)
        elif design.first_state == "dense":
            self.summarise = [layers.Dense(hidden, "relu"), layers.Dense(hidden, "tanh")]
        if design.decoder:
            places = sizes.places if design.decoder == "attention" else 0
            self.decode = layers.RNN(DecoderCell(hidden, sizes.tags, places), return_sequences=True)
        else:
            self.classify = layers.Dense(sizes.tags)
        self.crf = CRF() if design.crf else None

    def call(self, inputs: dict[str, Tensor], training: bool = False) -> Tensor:
        live, frozen = inputs["words"] > 0, capped(inputs["vectors"], self.max_norm)
        words = capped(inputs["vectors"] + self.changes(inputs["words"]), self.max_norm)
        if self.design.characters:
            words = ops.concatenate([words, self._spellings(inputs["characters"])], axis=-1)
        words = self.drop(words, training=training)
        first = self._first_state(words, frozen, live, training)
        states, *last = self.readers[0](words, initial_state=first, mask=live)
        if self.design.two_channels:
            other, *_ = self.readers[1](self.drop(frozen, training=training), mask=live)
            states = ops.concatenate([states, other], axis=-1)
        states = self.drop(states, training=training)
        if self.design.decoder:
            scores = self._decoded(words, states, ops.concatenate(last, axis=-1), live)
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
            state = self.convolve(self.drop(frozen, training=training), live)
        elif self.design.first_state == "dense":
            state = flattened(words * ops.cast(live, "float32")[..., None], self.sizes.places)
            for layer in self.summarise:
                state = layer(state)
        else:
            return None
        return ops.split(state, 2, axis=-1)

    def _decoded(self, words: Tensor, states: Tensor, last: Tensor, live: Tensor) -> Tensor:
        first = [last, ops.zeros((ops.shape(last)[0], self.sizes.tags))]
        if self.design.decoder == "attention":
            memory = (states, ops.cast(live, "float32")[..., None])
            first += [flattened(part, self.sizes.places) for part in memory]
        return self.decode(words, initial_state=first)
