"""What the parser gives to a network and gets back, whichever library runs it."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keras_nlu.text.lists import Match, strength
from keras_nlu.text.tokenizer import Utterance

PADDING = -1
"""The piece id that fills a row."""

Floats: TypeAlias = NDArray[np.float32]
Query: TypeAlias = tuple[Utterance, Sequence[Match]]


class Scores(NamedTuple):
    intents: list[float]
    """Each intent's probability."""
    tags: Floats
    """Each tag's probability, `(words, tags)`."""
    in_scope: float


class Network(Protocol):
    def score(self, query: Query) -> Scores: ...

    def score_batch(self, queries: Sequence[Query]) -> list[Scores]: ...

    def attention(self, query: Query) -> list[float]:
        """The pooling weight of each piece."""


def match_width(num_lists: int) -> int:
    """List `k` has column `2k` for a word that begins an entry and `2k + 1` for a later word."""
    return 2 * max(num_lists, 1)


def mark_matches(rows: Floats, matches: Sequence[Match], row_of: Sequence[int]) -> None:
    """Writes the strengths of `matches`, where word `w` has the row `row_of[w]`."""
    for index, start, end, phrase in matches:
        weight = strength(phrase)
        rows[row_of[start], 2 * index] = weight
        for word in range(start + 1, end):
            rows[row_of[word], 2 * index + 1] = weight
