"""Scores for each intent and each slot, with what it is confused with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from keras_nlu.data import Span
from keras_nlu.evaluation.outcome import Outcome
from keras_nlu.runtime.labels import full_name
from keras_nlu.runtime.result import Slot


@dataclass(frozen=True, slots=True)
class LabelScore:
    """How one intent or slot fared."""

    expected: int
    predicted: int
    confused_with: Mapping[str | None, int]
    """What was predicted in its place, the commonest first. `None` means that nothing was found.
    For a slot, its own name means wrong bounds."""

    @property
    def missed(self) -> int:
        return sum(self.confused_with.values())

    @property
    def right(self) -> int:
        return self.expected - self.missed

    @property
    def false_finds(self) -> int:
        """How often it was predicted where it wasn't expected."""
        return self.predicted - self.right

    @property
    def errors(self) -> int:
        return self.missed + self.false_finds

    @property
    def precision(self) -> float | None:
        """`None` for a label that was never predicted."""
        return self.right / self.predicted if self.predicted else None

    @property
    def recall(self) -> float | None:
        """`None` for a label that no example has."""
        return self.right / self.expected if self.expected else None

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.expected + self.predicted)


def by_intent(outcomes: Sequence[Outcome]) -> dict[str, LabelScore]:
    pairs = [pair for outcome in outcomes for pair in outcome.intent_pairs]
    return _scores(
        Counter(expected for expected, _ in pairs if expected),
        Counter(predicted for _, predicted in pairs if predicted),
        ((expected, other) for expected, other in pairs if expected and expected != other),
    )


def by_slot(outcomes: Sequence[Outcome]) -> dict[str, LabelScore]:
    return _scores(
        Counter(full_name(span) for one in outcomes for span in one.example.slots),
        Counter(full_name(slot) for one in outcomes for slot in one.result.slots),
        (
            (full_name(span), _in_place_of(span, one.result.slots))
            for one in outcomes
            for span in one.missed_slots
        ),
    )


def _in_place_of(span: Span, slots: Sequence[Slot]) -> str | None:
    """The name of the predicted slot that covers most of `span`."""

    def overlap(slot: Slot) -> int:
        return min(slot.end, span.end) - max(slot.start, span.start)

    nearest = max(slots, key=overlap, default=None)
    return full_name(nearest) if nearest and overlap(nearest) > 0 else None


def _scores(
    expected: Counter[str], predicted: Counter[str], mistakes: Iterable[tuple[str, str | None]]
) -> dict[str, LabelScore]:
    confused: dict[str, dict[str | None, int]] = defaultdict(dict)
    for (name, other), count in Counter(mistakes).most_common():
        confused[name][other] = count
    scores = {
        name: LabelScore(expected[name], predicted[name], confused[name])
        for name in sorted(expected | predicted)
    }
    return dict(sorted(scores.items(), key=lambda item: (-item[1].errors, item[1].f1)))
