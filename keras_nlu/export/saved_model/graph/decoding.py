"""From the network's tags to the spans of a batch."""

import numpy as np
import tensorflow as tf

from keras_nlu.export.saved_model.graph.lattice import LatticeGraph
from keras_nlu.export.saved_model.graph.lists import Matches
from keras_nlu.export.saved_model.graph.search import NONE, Path, best_path
from keras_nlu.export.saved_model.graph.tensors import (
    Rows,
    indices_of,
    later,
    ranges,
    swapped,
    table,
)
from keras_nlu.export.saved_model.graph.tokenizer import Utterances
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.constants import SlotCounts
from keras_nlu.runtime.crf import POWER, transition_factors
from keras_nlu.runtime.decoding.entries import FOR_CLOSED
from keras_nlu.runtime.labels import own_tags, tag_weights
from keras_nlu.runtime.network import LIKELY, TINY


class DecoderGraph(tf.Module):
    def __init__(self, bundle: Bundle) -> None:
        super().__init__()
        labels, free = bundle.labels, [0.0] * len(bundle.labels.slots)
        self._bundle, self._counts = bundle, bundle.slot_counts or SlotCounts(free, free, [])
        self._joiners = table(dict.fromkeys(self._counts.joiners, 1), tf.string, missing=0)
        self._list_of = [labels.list_names.index(slot.name) for slot in labels.slots]
        self._closed = np.array([bundle.lists.entries[s.name].closed for s in labels.slots], float)
        penalty, allowed = bundle.constants.unseen_penalty, labels.slots_by_intent.values()
        self._weights = np.stack([tag_weights(labels.num_tags, own, penalty) for own in allowed])
        self._own = np.stack([own_tags(labels.num_tags, own) for own in allowed])
        # From the inside tag of each slot that repeats to the tag that begins it.
        begins = 2 * np.flatnonzero(np.equal(self._counts.costs, 0)) + 1
        self._restarts = np.zeros((labels.num_tags, labels.num_tags))
        self._restarts[begins + 1, begins] = bundle.constants.next_item

    def __call__(
        self,
        raw: Tensor,
        utterances: Utterances,
        matches: Matches,
        intents: Tensor,
        retracted: Tensor,
        conditions: Tensor,
    ) -> tuple[Path, Tensor]:
        """The chosen spans, and each word's chance of being outside, given the intent."""
        words, bundle = utterances.rows, self._bundle
        tags = tf.maximum(tf.cast(raw, tf.float64), TINY)
        if not bundle.labels.slots:
            return _likeliest_tags(tags, words), tags[..., 0]
        # Lists have no say in a message, a condition or what was taken back.
        ignored = retracted | conditions
        for slot in bundle.text_slots:
            ignored |= raw[..., 2 * slot + 2] > LIKELY
        counted = matches.listed & ~tf.gather(ignored, matches.start, batch_dims=1)
        weight = tf.cast(tf.where(counted & matches.favoured, matches.strength, 0), tf.float64)
        counted, weight, starts, sizes, last = (
            tf.gather(one, self._list_of, axis=2)
            for one in (counted, weight**1.5, matches.start, matches.size, matches.last)
        )
        for_slot, for_bounds = bundle.constants.for_slot, bundle.constants.for_bounds
        lift = weight * (for_slot - for_bounds / tf.cast(tf.maximum(sizes, 1), tf.float64))
        lift = tf.gather(lift, np.arange(2 * len(self._list_of)) // 2, axis=2)
        if not bundle.argmax:
            own = tf.gather(self._own, intents)[:, None]
            lifts = tf.reduce_sum(tags[..., 1:], 2) / (tf.reduce_sum(tags * own, 2) + TINY)
            lifts = tf.clip_by_value(lifts, 1, bundle.constants.max_own_lift)[..., None]
            tags *= (lifts - 1) * own + tf.gather(self._weights, intents)[:, None]
        joiners = words.padded(self._joiners.lookup(utterances.words))
        tags += tf.cast(later(joiners), tf.float64)[..., None] * (tags @ self._restarts)
        slots = tf.where(retracted[..., None], TINY * tags[..., :1], tags[..., 1:] * tf.exp(lift))
        tags = tf.concat([tags[..., :1], slots], axis=2)
        real = tf.range(words.width) < words.lengths[:, None]
        if bundle.transitions is not None:
            factors = transition_factors(bundle.transitions) ** POWER
            tags = _marginals(tags**POWER, real, factors) ** (1 / POWER)
        tags = tf.maximum(_normalised(tags), TINY)
        if bundle.argmax:
            return _likeliest_tags(tags, words), tags[..., 0]

        lattice = LatticeGraph(tags, real, matches.boundaries(), self._counts)
        bonuses = tf.where(counted & last, for_bounds * weight + FOR_CLOSED * self._closed, NONE)
        spans = lattice.with_entries(lattice.network_spans(), starts, bonuses)
        return best_path(lattice.with_repeats_charged(spans, joiners), words), tags[..., 0]


def _likeliest_tags(tags: Tensor, words: Rows) -> Path:
    """An inside tag that continues nothing begins a slot."""
    path = tf.argmax(tags, axis=2, output_type=tf.int32)
    slots = (path - 1) // 2
    begins = words.flat((path % 2 == 1) | ((path > 0) & (later(slots + 1) != slots + 1)))
    firsts, slots = indices_of(begins), words.flat(slots)
    owners = tf.where(slots >= 0, tf.cumsum(tf.cast(begins, tf.int32)) - 1, -1)
    lasts = firsts + tf.math.unsorted_segment_sum(tf.ones_like(slots), owners, tf.size(firsts))
    tops = words.flat(tf.reduce_max(tags, axis=2))
    # The next word counts too: its tag says that the slot ends here.
    ends = tf.gather(words.ends, tf.gather(words.owners, firsts))
    span, word = ranges(firsts, tf.minimum(lasts + 1, ends))
    chances = tf.math.unsorted_segment_prod(tf.gather(tops, word), span, tf.size(firsts))
    chance = tf.math.unsorted_segment_prod(tops, words.owners, words.count)
    return Path(firsts, lasts, tf.gather(slots, firsts), chances, chance)


def _marginals(tags: Tensor, real: Tensor, factors: Tensor) -> Tensor:
    """Each tag's weight over all valid paths, up to a factor for each word."""

    def forward(before: Tensor, here: Tensor) -> Tensor:
        return here * tf.matmul(_normalised(before), factors)

    def backward(after: Tensor, word: tuple[Tensor, Tensor]) -> Tensor:
        following, is_followed = word
        return tf.where(is_followed, tf.matmul(_normalised(following * after), factors.T), ones)

    is_inside = (np.arange(len(factors)) % 2 == 0) & (np.arange(len(factors)) > 0)
    is_first = tf.range(tf.shape(tags)[1])[:, None] == 0
    emitted = swapped(tf.where(is_first & is_inside, np.float64(0), tags))
    ones, followed = tf.ones_like(emitted[0]), swapped(tf.pad(real[:, 1:], [[0, 0], [0, 1]]))
    rest = tf.scan(backward, (tf.roll(emitted, -1, 0), followed[..., None]), ones, reverse=True)
    return swapped(tf.scan(forward, emitted) * rest)


def _normalised(weights: Tensor) -> Tensor:
    return weights / tf.reduce_sum(weights, axis=-1, keepdims=True)
