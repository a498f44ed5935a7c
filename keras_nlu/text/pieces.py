"""Turns one folded word into piece ids."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property

from keras_nlu.errors import NLUError

CONTINUATION = "##"
MAX_WORD_LENGTH = 100  # BERT's limit; a longer word is one unknown piece


class WordPiece:
    """BERT's greedy longest-match rule, which every runtime can run."""

    def __init__(self, vocabulary: Sequence[str], unknown_id: int) -> None:
        self.vocabulary = vocabulary
        self.unknown_id = unknown_id
        self.ids = dict(zip(vocabulary, range(len(vocabulary)), strict=True))

    def __call__(self, word: str) -> tuple[int, ...]:
        if not 0 < len(word) <= MAX_WORD_LENGTH:
            return (self.unknown_id,)
        pieces, start, prefix = [], 0, ""
        while start < len(word):
            for end in range(len(word), start, -1):
                if (piece := self.ids.get(prefix + word[start:end])) is not None:
                    break
            else:
                return (self.unknown_id,)
            pieces.append(piece)
            start, prefix = end, CONTINUATION
        return tuple(pieces)


class LibraryPieces:
    """Any other Hugging Face tokenizer (BPE, Unigram), from its JSON. It runs in Python only."""

    def __init__(self, definition: str, unknown_id: int) -> None:
        try:
            import tokenizers
        except ImportError:
            raise NLUError(
                "this model's tokenizer needs the tokenizers package: pip install tokenizers, "
                'or distil the model with preset="edge", which needs none'
            ) from None
        self.definition = definition
        self.unknown_id = unknown_id
        try:
            self._tokenizer = tokenizers.Tokenizer.from_str(definition)
        except Exception as error:  # the library raises no narrower class
            raise ValueError("the tokenizer's definition is malformed") from error
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._bare_spaces = {self._tokenizer.token_to_id(space) for space in "▁Ġ"}

    def __call__(self, word: str) -> tuple[int, ...]:
        if len(word) > MAX_WORD_LENGTH:
            return (self.unknown_id,)
        composed = " " + unicodedata.normalize("NFC", word)
        ids = self._tokenizer.encode(composed, add_special_tokens=False).ids
        # A word's first piece carries its tag, so it must be more than the mark for a space.
        return tuple(piece for piece in ids if piece not in self._bare_spaces) or (self.unknown_id,)

    @cached_property
    def ids(self) -> dict[str, int]:
        """Each piece as WordPiece would spell it, with its id, in order of id."""
        decode, anchor = self._tokenizer.decode, self("a")[0]
        ids: dict[str, int] = {}
        for index in range(self._tokenizer.get_vocab_size()):
            text = unicodedata.normalize("NFKD", decode([anchor, index]).lstrip()[1:])
            if text.strip():
                ids.setdefault(text[1:] if text[0] == " " else CONTINUATION + text, index)
        return ids
