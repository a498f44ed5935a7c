"""The words of a request, and which of them are in slots."""

from collections.abc import Container, Sequence
from itertools import compress
from typing import NamedTuple

from keras_nlu.runtime.values.tokens import tokenize

Spans = Sequence[tuple[int, int]]


class SlotWords(NamedTuple):
    """Where a slot lies among the words of its request."""

    kind: str | None
    """Its type. The words of a slot that has none say nothing about the other slots."""
    first: int
    last: int
    """One past its last word."""
    role: str | None = None
    group: str | None = None
    canonical: tuple[Sequence[str], Spans] | None = None
    """The words and spans of a list's canonical value, to be read in place of its own."""


class Request:
    """A word is free if it is in no slot."""

    def __init__(self, slots: Sequence[SlotWords], words: Sequence[str], spans: Spans) -> None:
        self.slots, self.words, self.spans = list(slots), words, spans
        self._is_free = [True] * len(words)
        for slot in slots:
            self._is_free[slot.first : slot.last] = [False] * (slot.last - slot.first)

    def place(self, index: int, first: int, last: int) -> None:
        """Gives a slot these bounds, which hold its present ones."""
        self.slots[index] = self.slots[index]._replace(first=first, last=last)
        self._is_free[first:last] = [False] * (last - first)

    def free_word(self, index: int) -> str | None:
        return self.words[index] if 0 <= index < len(self.words) and self._is_free[index] else None

    def has_free(self, first: int, last: int, wanted: Container[str]) -> bool:
        first = max(first, 0)
        free = compress(self.words[first : max(last, 0)], self._is_free[first:])
        return any(map(wanted.__contains__, free))

    def free_before(self, index: int, most: int) -> int:
        """Where the free words that end at `index` start, if there are at most `most`."""
        first = index
        while index - first < most and self.free_word(first - 1) is not None:
            first -= 1
        return first

    def free_after(self, index: int, most: int) -> int:
        last = index
        while last - index < most and self.free_word(last) is not None:
            last += 1
        return last

    def tokens(self, first: int, last: int) -> list[str]:
        return tokenize(self.words[first:last], self.spans[first:last])

    def said(self, slot: SlotWords) -> tuple[Sequence[str], Spans]:
        """The words to read for a slot, with their spans."""
        own = slice(slot.first, slot.last)
        return slot.canonical or (self.words[own], self.spans[own])
