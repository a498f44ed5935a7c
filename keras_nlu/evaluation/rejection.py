"""What each rejection threshold gains and costs."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.evaluation.outcome import Outcome, is_right


class OperatingPoint(NamedTuple):
    """Shares from 0 to 1 at one threshold. Each is `None` if it would be a share of nothing."""

    threshold: float
    valid_rejected: float | None
    out_of_scope_rejected: float | None
    accepted_right: float | None
    """Of the parses that are not rejected, those that are wholly right."""
    sentence_accuracy: float


def operating_points(
    outcomes: Sequence[Outcome], thresholds: Iterable[float]
) -> tuple[OperatingPoint, ...]:
    ordered = sorted(outcomes, key=lambda one: one.result.in_scope)
    scores, size = [one.result.in_scope for one in ordered], len(ordered)
    # Running totals: at index n, over the n examples that are rejected first.
    outside = [0, *accumulate(one.expected_intent == OUT_OF_SCOPE for one in ordered)]
    right = [0, *accumulate(is_right(one.example, one.unrejected) for one in ordered)]
    right_if_rejected = [0, *accumulate(map(_is_right_if_rejected, ordered))]

    def at(threshold: float) -> OperatingPoint:
        rejected = bisect_left(scores, threshold)
        kept_right = right[-1] - right[rejected]
        return OperatingPoint(
            threshold,
            _share(rejected - outside[rejected], size - outside[-1]),
            _share(outside[rejected], outside[-1]),
            _share(kept_right, size - rejected),
            (kept_right + right_if_rejected[rejected]) / size,
        )

    return tuple(map(at, sorted(thresholds)))


def _is_right_if_rejected(outcome: Outcome) -> bool:
    return is_right(outcome.example, replace(outcome.result, intent=None, slots=()))


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None
