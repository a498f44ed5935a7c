"""What makes one parse right, and how it went wrong."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from keras_nlu.data import Example, Span
from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.runtime.labels import full_name, is_out_of_scope
from keras_nlu.runtime.result import Result, Slot, is_rejection


class SlotCounts(NamedTuple):
    right: int
    expected: int
    predicted: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """One example with its parse."""

    example: Example
    result: Result
    unrejected: Result
    """The parse with rejection off."""

    @property
    def expected_intent(self) -> str | None:
        """Every name for what should be rejected becomes `out_of_scope`."""
        intent = self.example.intent
        return OUT_OF_SCOPE if is_out_of_scope(intent) else intent

    @property
    def predicted_intent(self) -> str:
        """`out_of_scope` for a rejection."""
        return self.result.intent or OUT_OF_SCOPE

    @property
    def rejected(self) -> bool:
        return is_rejection(self.result)

    @property
    def intent_is_right(self) -> bool:
        """An example with no intent has none to get wrong."""
        return self.expected_intent in (None, self.predicted_intent)

    @property
    def is_right(self) -> bool:
        return self.intent_is_right and (
            slot_keys(self.example.slots) == slot_keys(self.result.slots)
        )

    @property
    def slot_counts(self) -> SlotCounts:
        expected, predicted = self.example.slots, self.result.slots
        right = len(slot_keys(expected) & slot_keys(predicted))
        return SlotCounts(right, len(expected), len(predicted))

    @property
    def missed_slots(self) -> list[Span]:
        """The example's slots that the parse lacks."""
        predicted = slot_keys(self.result.slots)
        return [span for span in self.example.slots if _key(span) not in predicted]

    @property
    def wrong_slots(self) -> list[Slot]:
        """The parse's slots that the example lacks."""
        expected = slot_keys(self.example.slots)
        return [slot for slot in self.result.slots if _key(slot) not in expected]

    @property
    def mistaken_labels(self) -> list[str]:
        """What was missed or falsely found, as in `Intent: Play` and `Slot: city.from`."""
        intents = [] if self.intent_is_right else [self.expected_intent, self.predicted_intent]
        slots = [*map(full_name, self.missed_slots), *map(full_name, self.wrong_slots)]
        return [*(f"Intent: {name}" for name in intents), *(f"Slot: {name}" for name in slots)]


def is_right(example: Example, result: Result) -> bool:
    return Outcome(example, result, result).is_right


def slot_keys(slots: Iterable[Span | Slot]) -> set[tuple[object, ...]]:
    return set(map(_key, slots))


def slot_f1(right: int, expected: int, predicted: int) -> float:
    """With no slots expected and none predicted, the score is perfect."""
    return 2 * right / (expected + predicted) if expected + predicted else 1.0


def _key(slot: Span | Slot) -> tuple[object, ...]:
    return slot.name, slot.role, slot.group, slot.start, slot.end
