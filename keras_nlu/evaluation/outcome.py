"""What makes one parse right, and how it went wrong."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from keras_nlu.data import Example, Span
from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.evaluation.compounds import (
    IntentPair,
    joint_label,
    pair_intents,
    split_label,
    whole_line,
)
from keras_nlu.runtime.labels import full_name, is_out_of_scope
from keras_nlu.runtime.result import Result, Slot, is_rejection

_SLOTS_ONLY = "slots only"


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
    requests: tuple[Result, ...] = ()
    """With `parse_all`, the requests that the line was cut into. `result` joins them."""
    unrejected_requests: tuple[Result, ...] = ()

    @classmethod
    def of_requests(
        cls, example: Example, requests: Sequence[Result], unrejected: Sequence[Result]
    ) -> "Outcome":
        lines = whole_line(requests), whole_line(unrejected)
        return cls(example, *lines, tuple(requests), tuple(unrejected))

    def at(self, threshold: float) -> "Outcome":
        """What another threshold would give. It rejects each request by itself."""
        if not self.requests:
            return replace(self, result=_at(self.unrejected, threshold))
        requests = tuple(_at(request, threshold) for request in self.unrejected_requests)
        return replace(self, result=whole_line(requests), requests=requests)

    @property
    def in_scope_scores(self) -> list[float]:
        """The thresholds past which this outcome changes, from the lowest."""
        return sorted({one.in_scope for one in self.unrejected_requests or [self.unrejected]})

    @property
    def expected_intent(self) -> str | None:
        """Every name for what should be rejected becomes `out_of_scope`."""
        intent = self.example.intent
        if intent is not None and self.requests:
            return joint_label([intent])
        return OUT_OF_SCOPE if is_out_of_scope(intent) else intent

    @property
    def predicted_intent(self) -> str:
        """`out_of_scope` for a rejection."""
        return _intent_of(self.result)

    @property
    def intent_pairs(self) -> list[IntentPair]:
        """The expected and the predicted intent of each request."""
        if self.example.intent is None:
            return [(None, OUT_OF_SCOPE)] if self.rejected else []
        if not self.requests:
            return [(self.expected_intent, self.predicted_intent)]
        predicted = [name for one in self.requests for name in split_label(_intent_of(one))]
        return pair_intents(split_label(self.example.intent), predicted)

    @property
    def rejected(self) -> bool:
        return is_rejection(self.result)

    @property
    def is_judged(self) -> bool:
        """False where the model gives an intent and the example has none to compare it with."""
        return self.example.intent is not None or self.unrejected.intent is None

    @property
    def intent_is_right(self) -> bool:
        """An example with no intent must only be accepted."""
        if self.example.intent is None:
            return not self.rejected
        return self.expected_intent == self.predicted_intent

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
        wrong = (pair for pair in self.intent_pairs if pair[0] != pair[1])
        intents = [name for pair in wrong for name in pair if name]
        slots = [*map(full_name, self.missed_slots), *map(full_name, self.wrong_slots)]
        return [*(f"Intent: {name}" for name in intents), *(f"Slot: {name}" for name in slots)]


def is_right(example: Example, result: Result) -> bool:
    return Outcome(example, result, result).is_right


def slot_keys(slots: Iterable[Span | Slot]) -> set[tuple[object, ...]]:
    return set(map(_key, slots))


def slot_f1(right: int, expected: int, predicted: int) -> float:
    """With no slots expected and none predicted, the score is perfect."""
    return 2 * right / (expected + predicted) if expected + predicted else 1.0


def judged(outcomes: Sequence[Outcome]) -> Sequence[Outcome]:
    """Those that the accuracies are taken over. Training may validate on slots alone: then, all."""
    return [outcome for outcome in outcomes if outcome.is_judged] or outcomes


def _intent_of(result: Result) -> str:
    return OUT_OF_SCOPE if is_rejection(result) else result.intent or _SLOTS_ONLY


def _at(result: Result, threshold: float) -> Result:
    if result.in_scope >= threshold:
        return result
    return replace(result, intent=None, confidence=0.0, slots=(), unlisted=())


def _key(slot: Span | Slot) -> tuple[object, ...]:
    return slot.name, slot.role, slot.group, slot.start, slot.end
