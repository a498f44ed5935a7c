"""Words that the encoder knows, to put in the place of others."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from keras_nlu.runtime.network import Floats
from keras_nlu.text.pieces import CONTINUATION
from keras_nlu.text.tokenizer import Tokenizer

_MAX_WORDS = 30_000
_NEIGHBOURS = 40
_MINOR_SCRIPT = 0.005


def script_of(character: str) -> str:
    """The first word of a letter's Unicode name, such as LATIN or CJK; empty for the rest."""
    return unicodedata.name(character, "").partition(" ")[0] if character.isalpha() else ""


def scripts_of(words: Iterable[str]) -> set[str]:
    """The scripts that make up more than a trace of `words`."""
    counts: Counter[str] = Counter()
    for character, count in Counter("".join(words)).items():
        counts[script_of(character)] += count
    del counts[""]
    return {script for script, count in counts.items() if count >= _MINOR_SCRIPT * counts.total()}


class Lexicon:
    """The encoder's whole words in the data's scripts, with their nearest neighbours."""

    def __init__(self, tokenizer: Tokenizer, table: Floats, data_words: Iterable[str]) -> None:
        self._tokenizer, self._table = tokenizer, table
        scripts = scripts_of(map(tokenizer.characters.fold, data_words))
        unspaced = tokenizer.characters.classify
        words = {
            piece: None
            for piece in tokenizer.pieces.ids
            if not piece.startswith(CONTINUATION)
            and piece == tokenizer.characters.fold(piece)
            and script_of(piece[0]) in scripts
            and (unspaced(piece) == "U" or (len(piece) > 1 and set(unspaced(piece)) <= set("LM")))
        }
        self.words = list(words)[:_MAX_WORDS] or ["x"]
        self._centre = table[: 10 * _MAX_WORDS].mean(axis=0)
        rows = table[[tokenizer.pieces.ids.get(word, 0) for word in self.words]] - self._centre
        self._vectors = rows / (np.linalg.norm(rows, axis=1, keepdims=True) + np.float32(1e-9))
        self._neighbours: dict[str, list[str]] = {}

    def prepare(self, words: Iterable[str]) -> None:
        """Finds the neighbours of `words` in bulk."""
        fresh = [word for word in dict.fromkeys(words) if word not in self._neighbours]
        count = min(_NEIGHBOURS, len(self.words))
        for start in range(0, len(fresh), 512):
            chunk = fresh[start : start + 512]
            distances = -np.stack([self._vector(word) for word in chunk]) @ self._vectors.T
            nearest = np.sort(np.argpartition(distances, count - 1)[:, :count])
            ranks = np.argsort(np.take_along_axis(distances, nearest, 1), kind="stable")
            nearest = np.take_along_axis(nearest, ranks, 1)
            for word, row in zip(chunk, nearest.tolist(), strict=True):
                self._neighbours[word] = [self.words[index] for index in row]

    def neighbours(self, word: str) -> list[str]:
        """Words of like meaning, the nearest first. It is `word` alone unless that was prepared."""
        return self._neighbours.get(word) or [word]

    def near(self, word: str, random: Random) -> str:
        return random.choice(self.neighbours(word))

    def of_a_kind(self, words: Iterable[str], count: int) -> list[str]:
        """The `count` words that are most like all of `words` at once."""
        distances = -self._vectors @ np.mean(list(map(self._vector, words)), axis=0)
        return [self.words[index] for index in np.argsort(distances, kind="stable")[:count]]

    def ranked(self, word: str, others: Sequence[str]) -> list[int]:
        """The places of `others`, from the most like `word` to the least."""
        distances = -np.stack(list(map(self._vector, others))) @ self._vector(word)
        return list(np.argsort(distances, kind="stable").tolist())

    def any(self, random: Random) -> str:
        """A random word; common ones are likelier."""
        return self.words[int(len(self.words) * random.random() ** 2)]

    def coined(self, random: Random) -> str:
        """A word of several pieces, which else only a typo would have."""
        start, *ends = (self.any(random) for _ in range(random.choice((2, 2, 3))))
        return start[: random.randint(2, 5)] + "".join(e[-random.randint(2, 5) :] for e in ends)

    def _vector(self, word: str) -> Floats:
        pieces = self._tokenizer.pieces(self._tokenizer.characters.fold(word))
        vector: Floats = self._table[list(pieces)].mean(axis=0) - self._centre
        return vector / (np.linalg.norm(vector) + np.float32(1e-9))
