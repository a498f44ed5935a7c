"""WordPiece, for all of a batch's words at once."""

import tensorflow as tf

from keras_nlu.export.saved_model.graph.tensors import indices_of, table
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.network import PADDING
from keras_nlu.text.pieces import CONTINUATION, MAX_WORD_LENGTH, WordPiece


class PieceGraph(tf.Module):
    def __init__(self, pieces: WordPiece) -> None:
        super().__init__()
        self._ids = table(pieces.ids, tf.string, missing=PADDING)
        self._unknown_id = pieces.unknown_id
        self._longest = max(map(len, pieces.ids))

    def __call__(self, words: Tensor) -> Tensor:
        """The pieces of each folded word, as a padded row."""
        lengths = tf.strings.length(words, unit="UTF8_CHAR")
        lengths = tf.where(lengths > MAX_WORD_LENGTH, 0, lengths)
        width = tf.maximum(tf.reduce_max(lengths), 1)
        sizes = tf.range(1, tf.minimum(width, self._longest) + 1)

        def step(column: Tensor, active: Tensor, done: Tensor, ids: Tensor) -> tuple[Tensor, ...]:
            """Takes the longest piece off each active word, past its `done` characters."""
            rests = _slices(tf.gather(words, active), tf.gather(done, active), width)
            heads = _slices(rests[:, None], tf.zeros_like(sizes), sizes)  # (active, sizes)
            found = self._ids.lookup(tf.where(column > 0, CONTINUATION, "") + heads)
            size = tf.reduce_max(tf.where(found != PADDING, sizes, 0), axis=1)
            piece = tf.gather(found, tf.maximum(size - 1, 0), batch_dims=1)
            places = tf.stack([active, tf.zeros_like(active) + column], axis=1)
            ids = tf.tensor_scatter_nd_update(ids, places, piece)
            done = tf.tensor_scatter_nd_add(done, active[:, None], size)
            return column + 1, active[(size > 0) & tf.gather(done < lengths, active)], done, ids

        blank = tf.fill([tf.size(words), width], PADDING)
        _, _, done, ids = tf.while_loop(
            lambda _, active, *__: tf.size(active) > 0,
            step,
            (0, indices_of(lengths > 0), tf.zeros_like(lengths), blank),
        )
        unknown = tf.where(tf.range(width) == 0, self._unknown_id, PADDING)
        return tf.where(((lengths > 0) & (done >= lengths))[:, None], ids, unknown)


def _slices(texts: Tensor, starts: Tensor, sizes: Tensor) -> Tensor:
    return tf.strings.substr(texts, starts, sizes + tf.zeros_like(starts), unit="UTF8_CHAR")
