"""Moves the bounds of typed slots to where they resolve: `in 20 minutes`, not `20 minutes`."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import product
from math import exp, log

from keras_nlu.runtime import values
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.constants import TypedBounds
from keras_nlu.runtime.decoding.paths import TINY, Found
from keras_nlu.runtime.network import Floats
from keras_nlu.runtime.result import Slot
from keras_nlu.text.lists import Value
from keras_nlu.text.tokenizer import Utterance


def in_doubt(bundle: Bundle, tags: Floats, found: Sequence[Found], slots: Sequence[Slot]) -> bool:
    """Whether a typed slot has no value, or the tagger nearly took one of its neighbours too."""
    assert bundle.typed_bounds is not None
    for_changing = bundle.typed_bounds.for_changing
    for index, start, end in found:
        if index in bundle.resolved_slots:
            name = bundle.labels.slots[index].name
            for slot in slots:
                if slot.name == name and slot.value == slot.text:
                    return True
            for word in (start - 1, end):
                if 0 <= word < len(tags) and _odds(tags, word, None, index) < for_changing:
                    return True
    return False


class Bounds:
    """The search in one utterance, whose tags have the probabilities `tags`."""

    def __init__(
        self, bundle: Bundle, rules: TypedBounds, utterance: Utterance, tags: Floats, now: datetime
    ) -> None:
        self._bundle, self._rules, self._utterance = bundle, rules, utterance
        self._kinds, self._tags, self._now = bundle.resolved_slots, tags, now
        self._values: dict[Found, Value | None] = {}

    def mended(self, found: list[Found], chances: list[float]) -> list[Found]:
        """`found`, with each typed slot at its best bounds. A move lowers its word's chance."""
        for own in found:
            if own.slot in self._kinds and own in found and (move := self._best_move(own, found)):
                gain, moved = move
                chances[moved.start] /= 1 + exp(-gain)
                kept = [one for one in found if one != own and not _overlap(one, moved)]
                found = sorted([*kept, moved], key=lambda one: one.start)
        return found

    def _best_move(self, own: Found, found: Sequence[Found]) -> tuple[float, Found] | None:
        rules, others = self._rules, [one for one in found if one != own]
        starts, ends = (list(self._edges(own, others, step)) for step in (-1, 1))
        best = None
        for (start, before), (end, after) in product(starts, ends):
            moved = Found(own.slot, start, end)
            if moved == own or start >= end:
                continue
            value, joins = self._value(own), any(_overlap(one, moved) for one in others)
            mends = _holds(moved, own) and (value is None or joins)
            gain = (rules.for_resolving if mends else rules.for_changing) - before - after
            if gain <= 0 or (new := self._value(moved)) is None:
                continue
            # A word that adds nothing to the value stays where the user's labels put it.
            if new == value and not joins:
                continue
            # "June twenty" resolves too, but "June twenty first" is what was said.
            completes = best and _holds(moved, best[1]) and new != self._value(best[1])
            if best is None or gain > best[0] + 1e-3 or (mends and completes):
                best = gain, moved
        return best

    def _edges(self, own: Found, others: Sequence[Found], step: int) -> Iterator[tuple[int, float]]:
        """Where the slot's start (`step` is -1) or end (1) could be, each with its cost."""
        edge, offset = (own.start, -1) if step < 0 else (own.end, 0)
        yield edge, 0.0
        at, cost, alone = edge, 0.0, True
        for _ in range(self._rules.reach):
            word = at + offset
            if not 0 <= word < len(self._tags):
                break
            other = next((one for one in others if one.start <= word < one.end), None)
            if other is not None and not self._may_join(own, other, alone):
                break
            words = range(word, word + 1) if other is None else range(other.start, other.end)
            slot = None if other is None else other.slot
            cost += sum(_odds(self._tags, index, slot, own.slot) for index in words)
            if cost >= self._rules.for_resolving:
                break
            at, alone = at + step * len(words), alone and slot in (None, own.slot)
            if not self._parts_a_word(at):
                yield at, cost
        if self._value(own) is None:
            at, cost = edge, 0.0
            for _ in range(min(self._rules.reach, own.end - own.start - 1)):
                at -= step
                cost += _odds(self._tags, at + offset, own.slot, None)
                if not self._parts_a_word(at):
                    yield at, cost

    def _parts_a_word(self, at: int) -> bool:
        """Whether a bound here would fall between digits and their suffix, as in `2nd`."""
        spans, words = self._utterance.spans, self._utterance.words
        touches = 0 < at < len(words) and spans[at - 1][1] == spans[at][0]
        return touches and "0" <= words[at - 1][:1] <= "9" and "a" <= words[at][:1] <= "z"

    def _may_join(self, own: Found, other: Found, alone: bool) -> bool:
        """`alone` says that no slot of another kind lies between the two."""
        if other.slot in self._bundle.text_slots:
            return False
        if other.slot not in self._kinds:
            return self._value(own) is None
        if self._value(other) is None:
            return True
        return alone and other.slot == own.slot and self._value(own) is None

    def _value(self, one: Found) -> Value | None:
        if one not in self._values:
            words = self._utterance.words[one.start : one.end]
            name = self._bundle.labels.slots[one.slot].name
            value = self._bundle.lists.entries[name].listed.get(" ".join(words))
            if value is None:
                spans = self._utterance.spans[one.start : one.end]
                lower = [word.lower() for word in words]  # a cased model's words keep capitals
                value = values.resolve(self._kinds[one.slot], lower, spans, self._now)
            self._values[one] = value
        return self._values[one]


def _holds(one: Found, other: Found) -> bool:
    return one.start <= other.start and other.end <= one.end


def _overlap(one: Found, other: Found) -> bool:
    return one.start < other.end and other.start < one.end


def _odds(tags: Floats, word: int, slot: int | None, instead: int | None) -> float:
    """How much likelier the word is to be in `slot` than in `instead`; `None` is outside."""
    return max(0.0, log(_chance(tags, word, slot) / _chance(tags, word, instead)))


def _chance(tags: Floats, word: int, slot: int | None) -> float:
    if slot is None:
        return max(TINY, tags.item(word, 0))
    return max(TINY, tags.item(word, 2 * slot + 1) + tags.item(word, 2 * slot + 2))
