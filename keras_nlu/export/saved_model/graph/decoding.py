"""From tag probabilities to the most probable valid tags, for a batch."""

import numpy as np
import tensorflow as tf

from keras_nlu.export.saved_model.graph.counts import CountGraph
from keras_nlu.export.saved_model.graph.tensors import later, swapped
from keras_nlu.export.saved_model.graph.tokenizer import Utterances
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.decoding import TINY, constrain


class DecoderGraph(tf.Module):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__()
        labels, transitions, counts = bundle.labels, bundle.transitions, bundle.slot_counts
        self._argmax = bundle.argmax
        tags = np.arange(labels.num_tags)
        seen = [(tags == 0) | np.isin((tags - 1) // 2, slots) for slots in labels.intent_slots]
        self._penalties = np.where(seen, 0, bundle.constants.unseen_penalty).astype(np.float32)
        self._inside = (tags > 0) & (tags % 2 == 0)
        self._crf = transitions is not None
        free = np.zeros((len(tags), len(tags)), np.float32)
        self._moves = constrain(free if transitions is None else transitions)
        self._counts = CountGraph(counts) if counts is not None and any(counts.costs) else None

    def __call__(
        self, tags: Tensor, utterances: Utterances, intents: Tensor, seams: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Each word's tag and its probability, from `(batch, words, tags)` probabilities."""
        if self._argmax:
            return self._best_tags(tags), tf.reduce_max(tags, axis=2)
        places = tf.range(tf.shape(tags)[1])
        real = places < utterances.rows.lengths[:, None]
        scores = tf.math.log(tf.maximum(tags, TINY)) - tf.gather(self._penalties, intents)[:, None]
        scores = tf.where((places[:, None] == 0) & self._inside, -np.inf, scores)
        first = path = swapped(self._viterbi(swapped(scores), _linked(real)))
        if self._crf:
            tags = swapped(self._marginals(swapped(scores), _linked(real)))
        if self._counts is None:
            return path, tf.gather(tags, path, batch_dims=2)
        joined = self._counts.joined(utterances.words, utterances.rows)
        path = self._counts.with_fewer_repeats(self._best_paths, path, scores, real, joined, seams)
        merged = (first % 2 == 1) & (path == first + 1)  # two slots, so either tag is right
        chance, other = (tf.gather(tags, one, batch_dims=2) for one in (path, first))
        return path, chance + tf.where(merged, other, 0.0)

    def _best_paths(self, scores: Tensor, real: Tensor) -> tuple[Tensor, Tensor]:
        path = swapped(self._viterbi(swapped(scores), _linked(real)))
        moves = tf.gather_nd(self._moves, tf.stack([later(path), path], axis=2))
        moves = tf.where(tf.range(tf.shape(path)[1]) > 0, moves, 0.0)
        each = tf.where(real, tf.gather(scores, path, batch_dims=2) + moves, 0.0)
        return path, tf.reduce_sum(tf.cast(each, tf.float64), axis=1)

    def _best_tags(self, tags: Tensor) -> Tensor:
        """An inside tag that continues nothing becomes its slot's first tag."""
        path = tf.argmax(tags, axis=2, output_type=tf.int32)
        previous = later(path)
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


def _linked(real: Tensor) -> Tensor:
    """Whether another word follows each word, as `(words, batch, 1)`."""
    return swapped(tf.pad(real[:, 1:], [[0, 0], [0, 1]]))[..., None]


def normalised(weights: Tensor) -> Tensor:
    return weights / tf.reduce_sum(weights, axis=-1, keepdims=True)
