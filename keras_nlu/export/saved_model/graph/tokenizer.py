"""From a batch of texts to the network's input."""

from typing import NamedTuple

import tensorflow as tf

from keras_nlu.export.saved_model.graph.characters import CharacterGraph, Text
from keras_nlu.export.saved_model.graph.pieces import PieceGraph
from keras_nlu.export.saved_model.graph.tensors import Rows, indices_of
from keras_nlu.layers.types import Tensor
from keras_nlu.runtime.network import PADDING
from keras_nlu.text.pieces import WordPiece
from keras_nlu.text.tokenizer import CHARACTERS_PER_PIECE, Tokenizer


class Utterances(NamedTuple):
    text: Text
    rows: Rows
    """The utterance of each word."""
    spans: Tensor
    """Each word's start and end in `text`."""
    words: Tensor
    """Each word, folded."""
    piece_ids: Tensor
    """`(batch, pieces)`, with the start and end pieces."""
    first_pieces: Tensor
    """`(batch, words)`."""
    truncated: Tensor


class TokenizerGraph(tf.Module):
    def __init__(self, tokenizer: Tokenizer) -> None:
        super().__init__()
        assert isinstance(tokenizer.pieces, WordPiece)
        self._characters = CharacterGraph(tokenizer.characters)
        self._pieces = PieceGraph(tokenizer.pieces)
        self._tokenizer = tokenizer

    def __call__(self, texts: Tensor) -> Utterances:
        limit = self._tokenizer.max_pieces
        room, reach = limit - 1, limit * CHARACTERS_PER_PIECE
        text = self._characters.read(texts, reach + 1)
        written, spans = text.words()
        near = written.places < room  # a later word can't fit, so its pieces aren't looked for
        rows, spans = written.only(near), spans[near]
        words = self._characters.fold(text, spans)
        pieces = self._pieces(words)

        sizes = tf.reduce_sum(tf.cast(pieces != PADDING, tf.int32), axis=1)
        firsts = 1 + rows.flat(tf.cumsum(rows.padded(sizes), axis=1, exclusive=True))
        whole = spans[:, 1] - tf.gather(text.starts, rows.owners) <= reach
        fits = (firsts + sizes <= room) & whole
        rows = rows.only(fits)
        return Utterances(
            text,
            rows,
            spans[fits],
            words[fits],
            self._piece_ids(rows, pieces[fits]),
            rows.padded(firsts[fits]),
            (text.ends - text.starts > reach) | (rows.lengths < written.lengths),
        )

    def _piece_ids(self, words: Rows, pieces: Tensor) -> Tensor:
        """From a row for each word to a row for each utterance."""
        real = pieces != PADDING
        rows = Rows(tf.gather(words.owners, indices_of(real)), words.count)
        places, lengths = tf.range(rows.width + 1), rows.lengths[:, None]
        after = tf.where(places == lengths, self._tokenizer.end_id, PADDING)
        ids = tf.where(places < lengths, rows.padded(pieces[real], rows.width + 1), after)
        return tf.pad(ids, [[0, 0], [1, 0]], constant_values=self._tokenizer.start_id)
