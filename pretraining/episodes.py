"""Episodes: a few examples of each intent of one assistant, and other lines to sort among them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.assistants import Kind, Line
from keras_nlu import Example
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.augmentation.speech_noise import mistyped
from keras_nlu.training.loop.batches import Arrays, Layout, pack

LAYOUT = Layout(rows=24, length=44, utterances=7)
INTENTS = 9
DRAWS = 6
"""Encoding the lines is what costs, so each episode is scored with several choices of examples."""
_PLAIN, _OTHERS, _OUTSIDERS = 3, 4, 26
_PUBLIC_SHARE = 0.15
_MISTYPED = 0.02


class Assistant(NamedTuple):
    plain: list[list[str]]
    """Each intent's lines as its maker would write them."""
    others: list[list[str]]
    outside: list[str]

    @classmethod
    def written(cls, lines: Iterable[Line]) -> "Assistant":
        texts: dict[tuple[str | None, bool], list[str]] = defaultdict(list)
        for kind, example in lines:
            texts[example.intent, kind == Kind.PLAIN].append(example.text)
        names = sorted({name for name, _ in texts if name})
        plain, others = ([texts[name, is_plain] for name in names] for is_plain in (True, False))
        return cls(plain, others, texts[None, False])

    @classmethod
    def public(cls, examples: Iterable[Example]) -> "Assistant":
        texts = defaultdict(list)
        for example in examples:
            texts[example.intent or ""].append(example.text)
        intents = [texts[name] for name in sorted(texts) if len(texts[name]) >= 20]
        return cls(intents, intents, [])


class _Item(NamedTuple):
    piece_ids: list[int]
    intent: int
    """`INTENTS` for a line that is out of scope."""
    is_plain: bool


def episodes(
    written: Sequence[Assistant], public: Sequence[Assistant], tokenizer: Tokenizer, random: Random
) -> Iterator[tuple[Arrays, Arrays]]:
    def piece_ids(text: str) -> list[int]:
        words = (mistyped(w, random) if random.random() < _MISTYPED else w for w in text.split())
        return tokenizer(" ".join(words)).piece_ids

    filler = _Item([0] * LAYOUT.length, -1, False)
    while True:
        for assistant in random.sample(written, len(written)):
            both = [assistant, random.choice(public)][: 1 + (random.random() < _PUBLIC_SHARE)]
            for one in both:
                items = [_Item(piece_ids(text), n, plain) for text, n, plain in _lines(one, random)]
                packed = pack(chain(items, repeat(filler)), LAYOUT, lambda x: len(x.piece_ids))
                yield _arrays(next(packed), random)


def _lines(assistant: Assistant, random: Random) -> list[tuple[str, int, bool]]:
    """The plain lines come first, since the last may find no room."""

    def some(texts: list[str], count: int) -> list[str]:
        return random.sample(texts, min(count, len(texts)))

    # Intents that stand together in a file, or by name, are the ones that are alike.
    count, first = len(assistant.plain), random.randrange(len(assistant.plain))
    near = [(first + step) % count for step in range(min(count, INTENTS + 5))]
    kept, left = near[:INTENTS], near[INTENTS:]
    outside = assistant.outside + [text for i in left for text in some(assistant.others[i], 5)]
    plain, rest = [], [(text, INTENTS, False) for text in some(outside, _OUTSIDERS)]
    for label, index in enumerate(kept):
        plain += [(text, label, True) for text in some(assistant.plain[index], _PLAIN)]
        rest += [(text, label, False) for text in some(assistant.others[index], _OTHERS)]
    return plain + random.sample(rest, len(rest))


def _arrays(rows: list[list[_Item]], random: Random) -> tuple[Arrays, Arrays]:
    places = LAYOUT.rows * LAYOUT.utterances
    piece_ids = np.zeros((LAYOUT.rows, LAYOUT.length), np.int32)
    utterances = np.zeros((LAYOUT.rows, LAYOUT.utterances, LAYOUT.length), np.float32)
    intents, plain = np.full(places, -1), np.zeros(places, bool)
    for row, items in enumerate(rows):
        start = 0
        for index, item in enumerate(items):
            pieces = slice(start, start := start + len(item.piece_ids))
            piece_ids[row, pieces], utterances[row, index, pieces] = item.piece_ids, 1
            place = row * LAYOUT.utterances + index
            intents[place], plain[place] = item.intent, item.is_plain
    examples = np.zeros((DRAWS, INTENTS, places), np.float32)
    targets = np.tile(intents, (DRAWS, 1))
    for draw in range(DRAWS):
        dropped = random.sample(range(INTENTS), random.randint(0, 2))
        for intent in range(INTENTS):
            own = np.flatnonzero(intents == intent)
            if intent in dropped or len(own) < 2:
                targets[draw, own] = INTENTS
                continue
            chosen = [place for place in own if random.random() < (0.85 if plain[place] else 0.1)]
            chosen = chosen or [own[0]]
            examples[draw, intent, chosen], targets[draw, chosen] = 1, -1
    inputs = {"piece_ids": piece_ids, "utterances": utterances, "examples": examples}
    chances = (targets[..., None] == np.arange(INTENTS + 1)).astype(np.float32)
    # An episode is one example to Keras, so it has a batch axis of one.
    return {n: x[None] for n, x in inputs.items()}, {"intent": chances[None] / chances.sum()}
