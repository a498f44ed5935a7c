"""Makes a slot pay for occurring again, where it never did in training."""

from collections.abc import Callable

import numpy as np
import tensorflow as tf

from keras_nlu.export.saved_model.graph.tensors import Rows, indices_of, later, table
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.constants import SlotCounts
from keras_nlu.runtime.decoding.decoder import MAX_BEGINNINGS, TIE

BestPaths = Callable[[Tensor, Tensor], tuple[Tensor, Tensor]]
"""From `(rows, words, tags)` scores and which words are real, each row's path and its score."""


class CountGraph(tf.Module):
    def __init__(self, counts: SlotCounts) -> None:
        super().__init__()
        self._costs = np.array(counts.costs, np.float32)
        self._joined_costs = np.array(counts.joined_costs, np.float32)
        self._joiners = table(dict.fromkeys(counts.joiners, 1), tf.string, missing=0)

    def joined(self, words: Tensor, rows: Rows) -> Tensor:
        """Whether a joiner is one of the two words before each word, as `(batch, words)`."""
        joiners = rows.padded(self._joiners.lookup(words))
        return later(joiners) + later(later(joiners)) > 0

    def with_fewer_repeats(
        self,
        best: BestPaths,
        path: Tensor,
        scores: Tensor,
        real: Tensor,
        joined: Tensor,
        seams: Tensor,
    ) -> Tensor:
        """For each slot that a row repeats, tries each beginning as the only one that is free."""
        slots = np.arange(len(self._costs), dtype=np.int32)
        tags, places = tf.range(scores.shape[2]), tf.range(tf.shape(path)[1])

        def next_repeated(path: Tensor, first: Tensor) -> Tensor:
            begins = (path[..., None] == 2 * slots + 1) & real[..., None]
            repeated = tf.reduce_any(tf.reduce_sum(tf.cast(begins, tf.int32), axis=1) > 1, axis=0)
            pays = repeated & (self._costs != 0) & (first <= slots)
            return tf.reduce_min(tf.where(pays, slots, len(slots)))

        def step(slot: Tensor, path: Tensor, scores: Tensor) -> tuple[Tensor, Tensor, Tensor]:
            begin = 2 * slot + 1
            begins = tf.cast((path == begin) & real, tf.int32)
            tried = (begins > 0) & (tf.cumsum(begins, axis=1) <= MAX_BEGINNINGS)
            tried &= tf.reduce_sum(begins, axis=1, keepdims=True) > 1
            rows, starts = tf.unstack(tf.cast(tf.where(tried), tf.int32), 2, axis=1)

            trials, free = tf.gather(scores, rows), tf.gather(seams, rows)
            first, inside = (tf.gather(trials, tag, axis=2) for tag in (begin, begin + 1))
            # Where the slot can't begin again, a beginning is evidence that it goes on.
            inside = tf.where((places > 0) & ~free, _log_add_exp(first, inside), inside)
            cost, joined_cost = (tf.gather(x, slot) for x in (self._costs, self._joined_costs))
            costs = tf.where(tf.gather(joined, rows), joined_cost, cost)
            first -= tf.where(free | (places == starts[:, None]), 0.0, costs)
            trials = tf.where(tags == begin, first[..., None], trials)
            trials = tf.where(tags == begin + 1, inside[..., None], trials)

            paths, totals = best(trials, tf.gather(real, rows))
            chosen = _first_of_the_best(totals, rows, tf.shape(path)[0])
            changed = tf.gather(rows, chosen)[:, None]
            path = tf.tensor_scatter_nd_update(path, changed, tf.gather(paths, chosen))
            scores = tf.tensor_scatter_nd_update(scores, changed, tf.gather(trials, chosen))
            return next_repeated(path, slot + 1), path, scores

        start = (next_repeated(path, tf.constant(0)), path, scores)
        return tf.while_loop(lambda slot, *_: slot < len(slots), step, start)[1]


def _log_add_exp(one: Tensor, other: Tensor) -> Tensor:
    return tf.maximum(one, other) + tf.math.log(1 + tf.exp(-tf.maximum(one - other, other - one)))


def _first_of_the_best(totals: Tensor, rows: Tensor, count: Tensor) -> Tensor:
    """For each row that has trials, the index of the earliest that ties with its best."""
    top = tf.gather(tf.math.unsorted_segment_max(totals, rows, count), rows)
    indices = tf.range(tf.size(rows))
    tied = tf.where(totals > top - TIE, indices, tf.size(rows))
    return indices_of(indices == tf.gather(tf.math.unsorted_segment_min(tied, rows, count), rows))
