"""From an utterance to the network's input."""

from functools import lru_cache
from typing import NamedTuple

from keras_nlu.text.characters import Characters
from keras_nlu.text.pieces import LibraryPieces, WordPiece

CHARACTERS_PER_PIECE = 32
"""Text beyond this many characters for each piece of the limit is never looked at."""


class Utterance(NamedTuple):
    """A text as words and pieces."""

    spans: list[tuple[int, int]]
    """Each word's start and end in the text."""
    words: list[str]
    """Each word, folded."""
    piece_ids: list[int]
    """The pieces of all words, between the start piece and the end piece."""
    first_pieces: list[int]
    """The position of each word's first piece."""
    truncated: bool
    """Whether words past the limit were left out."""
    text: str


class Tokenizer:
    """Finds words by our own rule, then pieces word by word, so offsets never rest on a library."""

    def __init__(
        self,
        characters: Characters,
        pieces: WordPiece | LibraryPieces,
        start_id: int,
        end_id: int,
        max_pieces: int,
    ) -> None:
        self.characters = characters
        self.pieces = pieces
        self.start_id = start_id
        self.end_id = end_id
        self.max_pieces = max_pieces

        @lru_cache(maxsize=8192)
        def read(word: str) -> tuple[str, tuple[int, ...]]:
            folded = characters.fold(word)
            return folded, pieces(folded)

        self._read = read

    def __call__(self, text: str) -> Utterance:
        spans, words, piece_ids, first_pieces = [], [], [self.start_id], []
        room, read = self.max_pieces - 1, self._read
        reach = self.max_pieces * CHARACTERS_PER_PIECE
        truncated = len(text) > reach
        for span in self.characters.words(text[: reach + 1]):
            start, end = span
            word, pieces = read(text[start:end])
            position = len(piece_ids)
            if position + len(pieces) > room or end > reach:
                truncated = True
                break
            spans.append(span)
            words.append(word)
            first_pieces.append(position)
            piece_ids += pieces
        piece_ids.append(self.end_id)
        return Utterance(spans, words, piece_ids, first_pieces, truncated, text)
