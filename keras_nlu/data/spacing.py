"""Examples whose text has single spaces, whatever their file had."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from keras_nlu.data.example import Example, Span
from keras_nlu.data.notes import Notes
from keras_nlu.data.validation import valid_example

_VISIBLE = re.compile(r"\S")


class Chunk(NamedTuple):
    """A stretch of an utterance: plain text, or the text of a slot."""

    text: str
    slot: str | None = None
    value: str | int | float | None = None
    role: str | None = None


def join_chunks(chunks: Iterable[Chunk], intent: str | None, origin: str, notes: Notes) -> Example:
    texts, spans, start = [], [], 0
    for text, slot, value, role in chunks:
        if slot is not None and text.strip():
            spans.append(Span(slot, start, start + len(text), value, role))
        texts.append(text)
        start += len(text)
    return single_spaced(valid_example("".join(texts), intent, spans, origin, notes))


def single_spaced(example: Example) -> Example:
    return respaced(example, " ".join(example.text.split()))


def respaced(example: Example, text: str) -> Example:
    """A checked example, moved to a `text` that differs from its own only in whitespace."""
    if text == example.text:
        return example
    old, new = ([match.start() for match in _VISIBLE.finditer(t)] for t in (example.text, text))
    moved = dict(zip(old, new, strict=True))
    slots = (replace(s, start=moved[s.start], end=moved[s.end - 1] + 1) for s in example.slots)
    return replace(example, text=text, slots=tuple(slots))
