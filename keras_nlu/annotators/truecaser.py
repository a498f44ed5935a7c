"""Restores capitals with a cased masked language model, in one pass over each utterance."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from keras_nlu.annotators.bert import Bert
from keras_nlu.annotators.classes import Utterances
from keras_nlu.annotators.masked_head import MaskedHead
from keras_nlu.annotators.rules import parts_of
from keras_nlu.errors import NLUError
from keras_nlu.runtime.network import Floats

_ABBREVIATION = re.compile("[a-z]{2,3}|[b-df-hj-np-tv-xz]+")  # if the vocabulary lacks it
_CLITICS = frozenset(("s", "t", "d", "m", "re", "ve", "ll"))
_SETTLED = {"a": "a", "i": "I"}
_SENTENCE_ENDS = (".", "?", "!")


class _Reading(NamedTuple):
    """A part of a word, as the model is to read it."""

    text: str
    pieces: list[int]
    choices: list[int]
    """The spellings of the first piece that the model chooses from. Empty if `text` is final."""


class Truecaser:
    """Gives lower-case words their true case. A word that has a capital stays as it is.

    Masking each word would take a pass a word, and would hide which word it is. So the row of
    `turkey` in the table of pieces becomes the mean of `turkey` and `Turkey`. The model then sees
    every word but not its case, and its pretraining head scores the spellings.
    """

    def __init__(self, name: str) -> None:
        self._bert = bert = Bert(name)
        self._head = MaskedHead(bert)
        self._id_of: dict[str, int] = bert.tokenizer.get_vocab()
        self._piece_of = {index: piece for piece, index in self._id_of.items()}
        spellings = defaultdict(list)
        for index, piece in sorted(self._piece_of.items()):
            if piece.isalpha():
                spellings[piece.lower()].append(index)
        self._spellings = dict(spellings)
        twins = [
            (self._id_of[word], self._id_of[word.capitalize()])
            for word in spellings
            if word in self._id_of and word != word.capitalize() in self._id_of
        ]
        if not twins:
            raise NLUError(f'"{name}" can\'t tell the case of a word; choose a cased BERT')
        lower, capital = np.array(twins).T
        table = self._head.table.copy()
        table[lower] = (table[lower] + table[capital]) / 2
        bert.encoder.table.assign(table)
        self.dictionary = frozenset(
            word.lower() for word in self._id_of if word.isalpha() and not word.isupper()
        )
        """The words that the model has as one piece, less abbreviations, in lower case."""

    def __call__(self, utterances: Utterances) -> list[list[str]]:
        readings = [self._readings([p for word in u for p in parts_of(word)]) for u in utterances]
        pieces, places = [], []
        for row in readings:
            starts = np.cumsum([0, *(len(reading.pieces) for reading in row)])
            places.append([starts[at] for at, reading in enumerate(row) if reading.choices])
            pieces.append([piece for reading in row for piece in reading.pieces])
            if row and row[-1].text not in _SENTENCE_ENDS:  # or it would be read as a headline
                pieces[-1] += self._bert.pieces(".")
        recased = []
        states = self._bert.states(pieces, places)
        for words, row, found in zip(utterances, readings, states, strict=True):
            queries = iter(self._head.queries(found))
            parts = iter(self._choose(r, next(queries)) if r.choices else r.text for r in row)
            recased.append([_respelled(word, parts) for word in words])
        return recased

    def _readings(self, parts: list[str]) -> list[_Reading]:
        readings = []
        for at, part in enumerate(parts):
            if not part.islower() or (part in _CLITICS and parts[at - 1 : at] in (["'"], ["’"])):
                text = part
            elif at == 0:
                text = self._spelled(part).text
                text = text.capitalize() if text.islower() else text
            elif part in _SETTLED:
                text = _SETTLED[part]
            else:
                readings.append(self._spelled(part))
                continue
            readings.append(_Reading(text, self._bert.pieces(text), []))
        return readings

    def _spelled(self, part: str) -> _Reading:
        """The likeliest spelling by the vocabulary alone, and the choice that it leaves open."""
        if part in self._spellings:
            pieces = self._spellings[part][:1]
            text = self._piece_of[pieces[0]]
        elif _ABBREVIATION.fullmatch(part):
            return _Reading(part.upper(), self._bert.pieces(part.upper()), [])
        else:
            spellings = {text: self._bert.pieces(text) for text in (part, part.capitalize())}
            text, pieces = min(spellings.items(), key=lambda s: (len(s[1]), _rarity(s[1]).sum()))
        first = self._piece_of[pieces[0]].lower()
        choices = self._spellings.get(first, [])
        if len(choices) < 2:
            return _Reading(text, pieces, [])
        return _Reading(text, [self._id_of.get(first, pieces[0]), *pieces[1:]], choices)

    def _choose(self, reading: _Reading, query: Floats) -> str:
        scores = self._head.logits(query, reading.choices) - _rarity(reading.choices)
        first: str = self._piece_of[reading.choices[scores.argmax()]]
        if len(reading.pieces) == 1:
            return first
        return reading.text.lower() if first.islower() else reading.text.capitalize()


def _rarity(pieces: list[int]) -> Floats:
    """Minus the log of each piece's frequency, by Zipf's law: BERT lists common pieces first."""
    return np.log1p(pieces, dtype=np.float32)


def _respelled(word: str, parts: Iterator[str]) -> str:
    spelled = "".join(next(parts) for _ in parts_of(word))
    return spelled if word.islower() else word
