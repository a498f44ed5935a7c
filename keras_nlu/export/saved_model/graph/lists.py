"""Finding the entries of the slot lists, in utterances and in slots."""

from typing import NamedTuple

import tensorflow as tf

from keras_nlu.export.saved_model.graph.tensors import (
    Rows,
    joined,
    later,
    ranges,
    strings,
    swapped,
    table,
)
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.decoding.entries import stands_apart
from keras_nlu.runtime.network import match_width
from keras_nlu.text.lists import strength


class Matches(NamedTuple):
    """What each list matched at each word. Each field is `(batch, words, lists)`."""

    strength: Tensor
    """That of the entry over the word, or 0."""
    listed: Tensor
    """Whether the user listed that entry."""
    favoured: Tensor
    """Whether it is listed, and not a common word."""
    apart: Tensor
    """Whether it `stands_apart`."""
    start: Tensor
    """The entry's first word."""
    size: Tensor
    """How many words it has."""
    first: Tensor
    """Whether the word is the entry's first."""
    last: Tensor

    def marks(self) -> Tensor:
        """The network's `list_matches`."""
        begins = tf.where(self.first, self.strength, 0.0)
        return interleaved(begins, self.strength - begins)

    def boundaries(self) -> Tensor:
        """Where a listed entry follows straight on another of its list, as `(batch, words)`."""
        return tf.reduce_any(self.apart & self.first & later(self.apart & self.last), axis=2)


class Listed(NamedTuple):
    """An entry that the user listed, for each of several ranges of words."""

    found: Tensor
    firsts: Tensor
    lasts: Tensor
    values: Tensor


class ListGraph(tf.Module):
    """An entry is one phrase in one list. Entries are numbered from 1, the longest last."""

    def __init__(self, bundle: Bundle) -> None:
        super().__init__()
        lists = list(bundle.lists.entries.values())
        self._count = match_width(len(lists)) // 2
        entries = sorted(
            (phrase.count(" ") + 1, phrase, index, one.listed.get(phrase))
            for index, one in enumerate(lists)
            for phrase in {*one.listed, *one.seen}
        )
        sizes, phrases, holders, values = zip((0, "", 0, None), *entries, strict=True)
        ids = {phrase: n for n, phrase in enumerate(dict.fromkeys(phrases))}
        keys = (ids[p] * self._count + index for p, index in zip(phrases, holders, strict=True))
        self._phrase_ids = table({f"{p} ": n for p, n in ids.items()}, tf.string, missing=0)
        self._entries = table({key: n for n, key in enumerate(keys)}, tf.int32, missing=0)
        self._longest = max(1, sizes[-1])
        self._sizes = tf.constant(sizes)
        self._strengths = tf.constant([0.0, *map(strength, phrases[1:])])
        self._listed = tf.constant([value is not None for value in values])
        self._favoured = self._listed & [phrase not in bundle.common_words for phrase in phrases]
        apart = (stands_apart(bundle, index, phrase) for _, phrase, index, _ in entries)
        self._apart = tf.constant([False, *apart])
        self._values = strings("" if value is None else str(value) for value in values)
        # For each list, the common words that were never part of a training value.
        common = sorted(bundle.common_words)
        self._common_ids = table({w: n for n, w in enumerate(common, 1)}, tf.string, missing=0)
        carriers = [[False, *(word not in one.seen_words for word in common)] for one in lists]
        self._carriers = tf.constant(carriers or [[False]])

    def match(self, words: Tensor, rows: Rows) -> Matches:
        """For each list, its leftmost longest entries, none overlapping another."""
        _, firsts, _, ids = self._phrases(words, rows.starts, rows.ends)
        known = (ids > 0) & (tf.gather(words, firsts) != "")  # a word can fold to nothing
        entries = self._entries.lookup(ids[known][:, None] * self._count + tf.range(self._count))
        longest = tf.maximum(
            tf.math.unsorted_segment_max(entries, firsts[known], tf.size(words)), 0
        )
        longest = swapped(rows.padded(longest))

        def step(before: tuple[Tensor, Tensor], starting: Tensor) -> tuple[Tensor, Tensor]:
            """The entry over a word, and how many words it has from this one on."""
            entry, left = before
            size = tf.gather(self._sizes, starting)
            return tf.where(left > 1, entry, starting), tf.where(left > 1, left - 1, size)

        nothing = tf.zeros_like(longest[0])
        entry, left = map(swapped, tf.scan(step, longest, (nothing, nothing)))
        done = tf.gather(self._sizes, entry) - left
        return Matches(
            strength=tf.gather(self._strengths, entry),
            listed=tf.gather(self._listed, entry),
            favoured=tf.gather(self._favoured, entry),
            apart=tf.gather(self._apart, entry),
            start=tf.range(tf.shape(entry)[1])[:, None] - done,
            size=tf.gather(self._sizes, entry),
            first=done == 0,
            last=left == 1,
        )

    def longest_listed(self, words: Tensor, starts: Tensor, ends: Tensor, lists: Tensor) -> Listed:
        """In each range of words, the leftmost of the longest entries of its list in `lists`."""
        owners, firsts, lasts, ids = self._phrases(words, starts, ends)
        entries = self._entries.lookup(ids * self._count + tf.gather(lists, owners))
        sizes = tf.where(tf.gather(self._listed, entries), lasts - firsts, 0)
        size = tf.math.unsorted_segment_max(sizes, owners, tf.size(starts))
        order = tf.where(sizes == tf.gather(size, owners), tf.range(tf.size(ids)), tf.size(ids))
        best = tf.math.unsorted_segment_min(order, owners, tf.size(starts))
        values = tf.gather(self._values, tf.gather(entries, best))
        return Listed(size > 0, tf.gather(firsts, best), tf.gather(lasts, best), values)

    def is_carrier(self, words: Tensor, lists: Tensor) -> Tensor:
        """Whether each word, like `the`, can be cut from a slot of its list in `lists`."""
        return tf.gather_nd(
            self._carriers, tf.stack([lists, self._common_ids.lookup(words)], axis=1)
        )

    def is_common(self, words: Tensor) -> Tensor:
        return self._common_ids.lookup(words) > 0

    def _phrases(self, words: Tensor, starts: Tensor, ends: Tensor) -> tuple[Tensor, ...]:
        """Every run of words in the ranges that is short enough: its range, its bounds, its id."""
        owners, firsts = ranges(starts, ends)
        furthest = tf.minimum(firsts + self._longest, tf.gather(ends, owners))
        runs, lasts = ranges(firsts + 1, furthest + 1)
        owners, firsts = tf.gather(owners, runs), tf.gather(firsts, runs)
        return owners, firsts, lasts, self._phrase_ids.lookup(joined(words + " ", firsts, lasts))


def interleaved(begin: Tensor, inside: Tensor) -> Tensor:
    """From two `(batch, words, lists)` to one, in which list `k` has columns `2k` and `2k + 1`."""
    batch, words, _ = tf.unstack(tf.shape(begin))
    return tf.reshape(tf.stack([begin, inside], axis=-1), (batch, words, 2 * begin.shape[-1]))
