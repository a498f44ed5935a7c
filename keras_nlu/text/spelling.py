"""Finds the training word that a misspelt word was meant to be."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from keras_nlu.text.pieces import MAX_WORD_LENGTH


class Spelling(NamedTuple):
    words: Sequence[str]
    """Folded words of the training data, the commonest first."""
    min_length: int
    """A shorter word is never repaired: too many others are as near."""
    loose_length: int
    """From this length on, a word may have lost its first letter, or be two edits away."""


class Speller:
    """Two words are near if deleting at most one character from each makes them equal."""

    def __init__(self, spelling: Spelling) -> None:
        self._spelling = spelling
        self.known = frozenset(spelling.words)
        self._ranks: dict[str, list[int]] = {}
        for rank, word in enumerate(spelling.words):
            for variant in variants(word):
                self._ranks.setdefault(variant, []).append(rank)
        self.repaired = lru_cache(maxsize=8192)(self._repaired)

    def _repaired(self, word: str) -> str:
        """The commonest of the nearest training words, or else `word`."""
        words, min_length, loose_length = self._spelling
        if not min_length <= len(word) <= MAX_WORD_LENGTH or word in self.known:
            return word
        ranks = {rank for variant in variants(word) for rank in self._ranks.get(variant, ())}
        near = [words[rank] for rank in sorted(ranks)]
        close = [other for other in near if _is_one_edit(word, other)]
        if len(word) >= loose_length:
            return [*close, *near, word][0]
        return next((other for other in close if other[0] == word[0]), word)


def variants(word: str) -> set[str]:
    return {word, *(word[:index] + word[index + 1 :] for index in range(len(word)))}


def _is_one_edit(word: str, near: str) -> bool:
    """Whether a near word has one character more, less or changed, or two neighbours swapped."""
    if len(word) != len(near):
        return True
    places = [index for index in range(len(word)) if word[index] != near[index]]
    first, last = places[0], places[-1]
    return first == last or (
        last == first + 1 and word[first] + word[last] == near[last] + near[first]
    )
