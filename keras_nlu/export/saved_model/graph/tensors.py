"""Flat tensors, ranges of them, and constant tables."""

from collections.abc import Iterable, Mapping
from typing import Any

import tensorflow as tf

from keras_nlu.layers.types import Tensor


class Rows:
    """Lays the items of a flat tensor out in `count` rows, given each one's row in `owners`."""

    def __init__(self, owners: Tensor, count: Tensor) -> None:
        self.owners, self.count = owners, count
        self.lengths = tf.math.unsorted_segment_sum(tf.ones_like(owners), owners, count)
        self.ends = tf.cumsum(self.lengths)
        self.starts = self.ends - self.lengths
        self.places = tf.range(tf.size(owners)) - tf.gather(self.starts, owners)
        self.width = tf.maximum(tf.reduce_max(self.lengths), 1)
        self._indices = tf.stack([owners, self.places], axis=1)

    def only(self, mask: Tensor) -> "Rows":
        return Rows(self.owners[mask], self.count)

    def padded(self, items: Tensor, width: Tensor = None) -> Tensor:
        """From `(items, ...)` to `(rows, width, ...)`, padded with zeros or empty strings."""
        shape = [self.count, self.width if width is None else width, *items.shape[1:]]
        return tf.scatter_nd(self._indices, items, shape)

    def flat(self, rows: Tensor) -> Tensor:
        """The inverse of `padded`."""
        return tf.gather_nd(rows, self._indices)


def indices_of(mask: Tensor) -> Tensor:
    return tf.cast(tf.where(mask)[:, 0], tf.int32)


def ranges(starts: Tensor, ends: Tensor) -> tuple[Tensor, Tensor]:
    """The numbers of all the ranges in turn: which range each is from, and the number."""
    numbers = tf.ragged.range(starts, ends, row_splits_dtype=tf.int32)
    return run_of(numbers.row_starts(), tf.range(tf.size(numbers.values))), numbers.values


def run_of(starts: Tensor, numbers: Tensor) -> Tensor:
    """For each number, the index of the last of the ascending `starts` that isn't past it."""
    return tf.raw_ops.UpperBound(sorted_inputs=starts[None], values=numbers[None])[0] - 1


def joined(parts: Tensor, starts: Tensor, ends: Tensor) -> Tensor:
    """`"".join(parts[start:end])` for each range."""
    owners, indices = ranges(starts, ends)
    return tf.strings.unsorted_segment_join(tf.gather(parts, indices), owners, tf.size(starts))


def swapped(rows: Tensor) -> Tensor:
    """Between `(batch, words, ...)` and `(words, batch, ...)`, which is what `tf.scan` takes."""
    return tf.transpose(rows, [1, 0, *range(2, rows.shape.rank)])


def later(rows: Tensor) -> Tensor:
    """Moves `(batch, words, ...)` on by one word, so that each word has the previous one's item."""
    return tf.pad(rows, [[0, 0], [1, 0], *[[0, 0]] * (rows.shape.rank - 2)])[:, :-1]


def strings(texts: Iterable[str]) -> Tensor:
    return tf.constant([text.encode(errors="replace") for text in texts], tf.string)


def table(numbers: Mapping[str, int] | Mapping[int, int], key_type: Any, missing: int) -> Any:
    """A hash table that gives `missing` for any other key."""
    # TensorFlow refuses an empty table, so each has a key that no valid text or number equals.
    if key_type == tf.string:
        keys = tf.concat([[b"\xff"], strings(map(str, numbers))], 0)
    else:
        keys = tf.constant([-1, *numbers], key_type)
    values = tf.constant([missing, *numbers.values()], tf.int32)
    return tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(keys, values), missing)
