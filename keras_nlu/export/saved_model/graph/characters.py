"""From bytes to characters and words, by the model's own tables."""

from typing import NamedTuple

import tensorflow as tf

from keras_nlu.export.saved_model.graph.tensors import (
    Rows,
    indices_of,
    joined,
    run_of,
    strings,
    table,
)
from keras_nlu.layers.types import Tensor
from keras_nlu.text.characters import INVISIBLE, SPACE, WORD, Characters

_MAX_BYTES = 4  # in one character


class Text(NamedTuple):
    """A batch's characters, end to end. Every start and end counts from the first of them."""

    characters: Tensor
    classes: Tensor
    starts: Tensor
    """Where each text starts."""
    ends: Tensor

    def words(self) -> tuple[Rows, Tensor]:
        """Each word's row, and its start and end as `(words, 2)`."""
        # No op gives the places of a pattern's matches, so put a bar on each side and find those.
        classes = joined(self.classes, self.starts, self.ends)
        barred = tf.strings.reduce_join(tf.strings.regex_replace(classes, WORD.pattern, r"|\0|"))
        bars = indices_of(tf.io.decode_raw(barred, tf.uint8) == ord("|"))
        spans = tf.reshape(bars - tf.range(tf.size(bars)), (-1, 2))
        return Rows(run_of(self.starts, spans[:, 0]), tf.size(self.starts)), spans

    def visible(self, starts: Tensor, ends: Tensor) -> Tensor:
        """Each range without invisible characters, and with one space for each run of spaces."""
        shown = tf.where(self.classes == INVISIBLE, "", self.characters)
        shown = tf.where(self.classes == SPACE, " ", shown)
        return tf.strings.regex_replace(joined(shown, starts, ends), "  +", " ")


class CharacterGraph(tf.Module):
    def __init__(self, characters: Characters) -> None:
        super().__init__()
        self._starts = tf.constant(characters.starts, tf.int32)
        self._classes = strings(characters.classes)
        numbers = {character: n for n, character in enumerate(characters.foldings, 1)}
        self._folding_of = table(numbers, tf.string, missing=0)
        self._foldings = strings(["", *characters.foldings.values()])

    def read(self, texts: Tensor, limit: int) -> Text:
        """The first `limit` characters of each text, with U+FFFD for bytes that aren't UTF-8."""
        texts = tf.strings.substr(texts, 0, _MAX_BYTES * limit)
        texts = tf.strings.unicode_transcode(texts, "UTF-8", "UTF-8", errors="replace")
        texts = tf.strings.substr(texts, 0, limit, unit="UTF8_CHAR")
        codes = tf.strings.unicode_decode(texts, "UTF-8").with_row_splits_dtype(tf.int32)
        characters = tf.raw_ops.UnicodeEncode(
            input_values=codes.values,
            input_splits=tf.range(tf.size(codes.values) + 1),
            output_encoding="UTF-8",
        )
        classes = tf.gather(self._classes, run_of(self._starts, codes.values))
        return Text(characters, classes, codes.row_starts(), codes.row_limits())

    def fold(self, text: Text, spans: Tensor) -> Tensor:
        folding = self._folding_of.lookup(text.characters)
        folded = tf.where(folding > 0, tf.gather(self._foldings, folding), text.characters)
        return joined(folded, spans[:, 0], spans[:, 1])
