"""Tells an amount that is a change (`by ten percent`) from a level, and which way it goes."""

from collections.abc import Container
from typing import NamedTuple

from keras_nlu.runtime.values.context.request import Request, SlotWords
from keras_nlu.runtime.values.tokens import is_count
from keras_nlu.runtime.values.vocabulary import vocabulary

_VERB_REACH = 7  # words from `raise` to the amount in `raise the heat in the hall two degrees`
_PARTICLE_REACH = 3  # words from `pick` to `up`
_PARTICLES = ("up", "down")
_PLUS, _MINUS = ("+", "plus"), ("-", "minus")


class Change(NamedTuple):
    amount: list[int]
    """The indices of the words that say how much."""
    directions: set[int]
    """1 for up and -1 for down, as the request has them: one, none or both."""


def change_in(request: Request, slot: SlotWords) -> Change | None:
    """None if the slot is a level."""
    tables, own = vocabulary(), request.words[slot.first : slot.last]
    if tables.change_cues.isdisjoint(request.words) or "or" in own or "than" in own:
        return None
    first, last = slot.first, slot.last
    while first < last - 1 and request.words[first] in tables.before_amount:
        first += 1
    while last > first + 1 and request.words[last - 1] in tables.after_amount:
        last -= 1
    inner = [i for i in range(first + 1, last) if request.words[i] in tables.degrees]
    amount = [index for index in range(first, last) if index not in inner]
    around = _Surroundings(request, slot)
    before = around.skip(first - 1, -1, tables.approximations)
    after = inner[0] if inner else around.skip(last, 1, tables.amount_units)
    directions = around.by_comparative(after)
    if directions is None:
        directions = around.by_word_before(before, after)
    if directions is None and around.has_sign(before, first):
        directions = around.directions() | (set() if request.words[first] in _MINUS else {1})
    if directions is None and around.follows_direction(before, last, after):
        directions = around.directions()
    return None if directions is None else Change(amount, directions)


class _Surroundings:
    """The words that may tell about one amount: those of its own slot, and the free ones."""

    def __init__(self, request: Request, slot: SlotWords) -> None:
        self._request, self._slot, self._tables = request, slot, vocabulary()
        # A slot of one word may be the direction itself: `turn it [down](direction) by two`.
        self._lone = {other.first for other in request.slots if other.last == other.first + 1}
        self._is_length = slot.kind == "duration"
        # In `dim the lights for another hour`, nothing gets shorter.
        self._signs = self._tables.length_signs if self._is_length else self._tables.level_signs

    def word(self, index: int) -> str | None:
        is_own = self._slot.first <= index < self._slot.last
        return self._request.words[index] if is_own else self._request.free_word(index)

    def skip(self, index: int, step: int, skipped: Container[str | None]) -> int:
        while self.word(index) in skipped:
            index += step
        return index

    def by_comparative(self, after: int) -> set[int] | None:
        """`ten degrees warmer`, `five more minutes`, `ten percent less bright`."""
        word, following = self.word(after) or "", self.word(after + 1) or ""
        if word in self._tables.comparatives and word in self._signs:
            return self.directions(may_inherit=False) | {self._signs[word]}
        degree = self._tables.degrees.get(word)
        if degree is None or following == "or":
            return None
        others = self.directions(may_inherit=False)
        if following in self._tables.adjective_signs:
            return others | {degree * self._tables.adjective_signs[following]}
        if degree < 0:
            return {1, -1} if others else {-1}  # `dim it ten percent less`
        return others or self._more_of_the_same()

    def by_word_before(self, before: int, after: int) -> set[int] | None:
        """`by ten percent`, `another five minutes`, `add five minutes to the timer`."""
        word = self.word(before)
        if word == "by":
            return self.directions()
        if word in self._tables.additions and self._stands_alone(after):
            return self.directions(may_inherit=False) or self._more_of_the_same()
        is_last = after == len(self._request.words) or self.word(after) in self._tables.closings
        sign = self._tables.adding.get(f"{word}" if is_last else f"{word} {self.word(after)}")
        # `add two to my basket` changes no level.
        return None if sign is None or self._slot.kind == "number" else {sign}

    def has_sign(self, before: int, first: int) -> bool:
        """`+2`, but not `to +18`. Only a percentage can't be a level below zero."""
        if self.word(before) in _PLUS:
            before = self.skip(before - 1, -1, self._tables.approximations)
        elif self._slot.kind != "percentage" or self.word(first) not in _MINUS:
            return False
        word = self._request.words[before] if before >= 0 else ""
        return not word or not (word in self._tables.level_markers or is_count(word))

    def follows_direction(self, before: int, last: int, after: int) -> bool:
        """`volume up ten`, `ten percent down`, `raise the heat two degrees`."""
        tables = self._tables
        if self.word(before) in tables.level_markers or not self._stands_alone(after):
            return False
        if any(self.word(i) in _PARTICLES and self._sign_at(i) for i in (before, after)):
            return True
        if self._slot.kind == "number" and self.word(last) not in tables.steps:
            return False
        for index in range(before, max(before - _VERB_REACH, -1), -1):
            if self.word(index) in tables.clause_breaks:
                break
            if self._sign_at(index):
                return True
        return False

    def directions(self, may_inherit: bool = True) -> set[int]:
        """Those of the amount's clause. One with no verb, `and the fan by ten`, inherits them."""
        first, last = self._clause(self._slot.first, self._slot.last)
        if first > 1 and self._sign_at(first) and self._sign_at(first - 2):  # up and down by ten
            first -= 2
        while True:
            found = {self._sign_at(index) for index in range(first, last)} - {0}
            opening = self._request.free_word(first)
            has_verb = opening is not None and opening not in self._tables.verbless_openings
            if found or has_verb or first == 0 or not may_inherit:
                return found
            first, last = self._clause(first - 1, first - 1)

    def _clause(self, first: int, last: int) -> tuple[int, int]:
        request, conjunctions = self._request, self._tables.conjunctions
        while first > 0 and request.free_word(first - 1) not in conjunctions:
            first -= 1
        while last < len(request.words) and request.free_word(last) not in conjunctions:
            last += 1
        return first, last

    def _sign_at(self, index: int) -> int:
        """0 for a word that gives no direction here, as in `too dim` and `pick up`."""
        request, tables = self._request, self._tables
        word = request.words[index] if index in self._lone else self.word(index)
        if word in _PARTICLES:
            if request.has_free(index - _PARTICLE_REACH, index, tables.phrasal_verbs):
                return 0
        elif self.word(index - 1) in tables.describing:
            return 0
        return self._signs.get(word or "", 0)

    def _more_of_the_same(self) -> set[int]:
        """`another five minutes` is upwards, unless they are taken off."""
        first, last = self._clause(self._slot.first, self._slot.last)
        return {-1 if self._request.has_free(first, last, ("off", "away")) else 1}

    def _stands_alone(self, after: int) -> bool:
        """False for a length that describes a thing, as in `another ten minute timer`."""
        word = self._request.free_word(after)
        tables = self._tables
        return (
            not self._is_length
            or word is None
            or word in tables.closings
            or word in tables.after_length
        )
