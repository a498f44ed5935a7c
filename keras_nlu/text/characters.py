"""The one rule for words, driven by the tables that a model carries."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

LETTER, MARK, DIGIT, SYMBOL, UNSPACED, INVISIBLE, SPACE = "LMDSUI "

# Invisible characters (soft hyphens, joiners) belong to a word only between two of its letters.
WORD = re.compile("L[LM]*(?:I+[LM]+)*|D+M*|[SU]M*")
_MAX_REMEMBERED = 20_000


class Characters:
    """Splits and folds text by table, so that the result doesn't depend on a Unicode version.

    Args:
        starts: The first code point of each run of one class, ascending from 0.
        classes: The class of each run, one character each.
        foldings: What each character that changes becomes.
    """

    def __init__(self, starts: Sequence[int], classes: str, foldings: Mapping[str, str]) -> None:
        self.starts = starts
        self.classes = classes
        self.foldings = foldings
        self._classes = _ClassOf(starts, classes)
        self._foldings = str.maketrans(dict(foldings))

    def classify(self, text: str) -> str:
        """The class of each character."""
        return text.translate(self._classes)

    def words(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and end of each word."""
        return map(re.Match.span, WORD.finditer(text.translate(self._classes)))

    def fold(self, word: str) -> str:
        return word.translate(self._foldings)

    def folded_words(self, text: str) -> list[str]:
        return [self.fold(text[start:end]) for start, end in self.words(text)]

    def visible(self, text: str) -> str:
        """`text` without invisible characters, and with one space for each run of spaces."""
        if text.isascii() and text.isprintable() and "  " not in text:
            return text
        classes = text.translate(self._classes)
        if text.isprintable() and INVISIBLE not in classes and SPACE * 2 not in classes:
            return text
        kept = (
            " " if kind == SPACE else character
            for character, kind in zip(text, classes, strict=True)
            if kind != INVISIBLE
        )
        return " ".join("".join(kept).split())


class _ClassOf(dict[int, str]):
    """A table for `str.translate` that looks each code point up when it first meets it."""

    def __init__(self, starts: Sequence[int], classes: str) -> None:
        self._starts, self._classes = starts, classes

    def __missing__(self, code: int) -> str:
        kind = self._classes[bisect_right(self._starts, code) - 1]
        if len(self) < _MAX_REMEMBERED:
            self[code] = kind
        return kind
