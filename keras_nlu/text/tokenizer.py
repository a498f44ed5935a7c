"""From an utterance to the network's input."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from keras_nlu.text.characters import Characters
from keras_nlu.text.pieces import LibraryPieces, WordPiece

CHARACTERS_PER_PIECE = 32
"""Text beyond this many characters for each piece of the limit is never looked at."""
_MAX_RECALLED = 16  # characters; a longer token seldom comes again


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
        def read_word(word: str) -> tuple[str, tuple[int, ...]]:
            folded = characters.fold(word)
            return folded, pieces(folded)

        def read_token(token: str) -> Iterator[tuple[int, int, str, tuple[int, ...]]]:
            """Each word's start, end, folding and pieces, in what lies between two spaces."""
            return ((a, b, *read_word(token[a:b])) for a, b in characters.words(token))

        self._read = read_token
        self._recall = lru_cache(maxsize=8192)(lambda token: tuple(read_token(token)))

    def limited(self, max_pieces: int) -> "Tokenizer":
        """The same tokenizer, reading at most this many pieces."""
        limit = min(max_pieces, self.max_pieces)
        return Tokenizer(self.characters, self.pieces, self.start_id, self.end_id, limit)

    def __call__(self, text: str) -> Utterance:
        spans: list[tuple[int, int]] = []
        words: list[str] = []
        first_pieces: list[int] = []
        piece_ids = [self.start_id]
        room, offset = self.max_pieces - 1, 0
        reach = self.max_pieces * CHARACTERS_PER_PIECE
        for token in text[: reach + 1].split(" "):  # no word holds a space
            size = len(token)
            found = self._recall(token) if size <= _MAX_RECALLED else self._read(token)
            for start, end, word, pieces in found:
                position = len(piece_ids)
                if position + len(pieces) > room or offset + end > reach:
                    piece_ids.append(self.end_id)
                    return Utterance(spans, words, piece_ids, first_pieces, True, text)
                spans.append((offset + start, offset + end))
                words.append(word)
                first_pieces.append(position)
                piece_ids += pieces
            offset += size + 1
        piece_ids.append(self.end_id)
        return Utterance(spans, words, piece_ids, first_pieces, len(text) > reach, text)
