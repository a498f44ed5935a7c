"""What each family of taggers provides."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from keras_nlu.taggers.sentences import Sentence

Arrays: TypeAlias = Mapping[str, NDArray[Any]]
"""All that a method learned. It is saved as it is, so it holds numbers and strings alone."""


class Task(NamedTuple):
    """What to train on."""

    sentences: Sequence[Sentence]
    tags: Sequence[Sequence[int]]
    num_tags: int
    seed: int
    vectors: str
    """A file of word vectors, or an encoder."""
    epochs: int | None


class Method(Protocol):
    """Is made from a tagger's name, the index of its settings and the arrays that `train` gave."""

    def __init__(self, name: str, settings: int, arrays: Arrays) -> None: ...

    @staticmethod
    def train(name: str, settings: int, task: Task) -> Arrays: ...

    @property
    def weights(self) -> int: ...

    def tag(self, sentences: Sequence[Sentence]) -> list[list[int]]:
        """Each sentence has at least one word."""


def byte_array(data: bytes) -> NDArray[np.uint8]:
    return np.frombuffer(data, np.uint8)


def index_of(strings: NDArray[np.str_], start: int = 0) -> dict[str, int]:
    return {string: index for index, string in enumerate(strings.tolist(), start)}
