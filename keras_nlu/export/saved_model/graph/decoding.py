"""From tag probabilities to the most probable valid tags, for a batch."""

import numpy as np
import tensorflow as tf

from keras_nlu.export.saved_model.graph.tensors import swapped
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.decoding import TINY, UNSEEN_PENALTY, constrain
from keras_nlu.runtime.labels import Labels
from keras_nlu.runtime.network import Floats


class DecoderGraph:
    def __init__(self, labels: Labels, transitions: Floats | None, argmax: bool = False) -> None:
        self._argmax = argmax
        tags = np.arange(labels.num_tags)
        seen = [(tags == 0) | np.isin((tags - 1) // 2, slots) for slots in labels.intent_slots]
        self._penalties = np.where(seen, 0, UNSEEN_PENALTY).astype(np.float32)
        self._inside = (tags > 0) & (tags % 2 == 0)
        self._crf = transitions is not None
        free = np.zeros((len(tags), len(tags)), np.float32)
        self._moves = constrain(free if transitions is None else transitions)

    def __call__(self, tags: Tensor, lengths: Tensor, intents: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's tag and its probability, from `(batch, words, tags)` probabilities."""
        if self._argmax:
            return self._best_tags(tags), tf.reduce_max(tags, axis=2)
        tags = swapped(tags)
        places = tf.range(tf.shape(tags)[0])[:, None]
        scores = tf.math.log(tf.maximum(tags, TINY)) - tf.gather(self._penalties, intents)
        scores = tf.where((places[..., None] == 0) & self._inside, -np.inf, scores)
        linked = (places + 1 < lengths)[..., None]  # whether another word follows
        path = self._viterbi(scores, linked)
        if self._crf:
            tags = self._marginals(scores, linked)
        return swapped(path), swapped(tf.gather(tags, path, batch_dims=2))

    def _best_tags(self, tags: Tensor) -> Tensor:
        """An inside tag that continues nothing becomes its slot's first tag."""
        path = tf.argmax(tags, axis=2, output_type=tf.int32)
        previous = tf.pad(path, [[0, 0], [1, 0]])[:, :-1]
        stray = tf.gather(self._inside, path) & (previous != path) & (previous != path - 1)
        return tf.where(stray, path - 1, path)

    def _viterbi(self, scores: Tensor, linked: Tensor) -> Tensor:
        def forward(before: Tensor, here: Tensor) -> Tensor:
            if self._crf:
                return here + tf.reduce_max(before[:, :, None] + self._moves, axis=1)
            # With no learned transitions, an inside tag has two ways in; any other takes the best.
            before -= tf.reduce_max(before, axis=1, keepdims=True)
            return here + tf.where(self._inside, tf.maximum(before, tf.roll(before, 1, 1)), 0.0)

        def backward(following: Tensor, word: tuple[Tensor, Tensor]) -> Tensor:
            best, link = word
            moves = tf.where(link, tf.gather(self._moves.T, following), 0.0)
            return tf.argmax(best + moves, axis=1, output_type=tf.int32)

        outside = tf.zeros(tf.shape(scores)[1:2], tf.int32)
        return tf.scan(backward, (tf.scan(forward, scores), linked), outside, reverse=True)

    def _marginals(self, scores: Tensor, linked: Tensor) -> Tensor:
        factors = np.exp(self._moves, dtype=np.float64)
        emitted = tf.exp(tf.cast(scores, tf.float64))

        def forward(before: Tensor, here: Tensor) -> Tensor:
            return here * tf.matmul(normalised(before), factors)

        def backward(after: Tensor, word: tuple[Tensor, Tensor]) -> Tensor:
            following, link = word
            return tf.where(link, tf.matmul(normalised(following * after), factors.T), ones)

        ones = tf.ones_like(emitted[0])
        rest = tf.scan(backward, (tf.roll(emitted, -1, 0), linked), ones, reverse=True)
        return tf.cast(normalised(tf.scan(forward, emitted) * rest), tf.float32)


def normalised(weights: Tensor) -> Tensor:
    return weights / tf.reduce_sum(weights, axis=-1, keepdims=True)
