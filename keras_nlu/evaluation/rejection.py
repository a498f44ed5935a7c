"""What each rejection threshold gains and costs."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.evaluation.outcome import Outcome


class OperatingPoint(NamedTuple):
    """Shares from 0 to 1 at one threshold. Each is `None` if it would be a share of nothing."""

    threshold: float
    valid_rejected: float | None
    out_of_scope_rejected: float | None
    accepted_right: float | None
    """Of the parses that are not rejected, those that are wholly right."""
    sentence_accuracy: float


def operating_point(outcomes: Sequence[Outcome], threshold: float) -> OperatingPoint:
    """The figures of the parses as they were made."""
    return _point(threshold, np.sum([_counts(one) for one in outcomes], axis=0).tolist())


def operating_points(
    outcomes: Sequence[Outcome], thresholds: Iterable[float]
) -> tuple[OperatingPoint, ...]:
    """The figures that `evaluate` would give with each threshold."""
    totals, changes = np.zeros((4, 2), int), []
    for outcome in outcomes:
        before = np.array(_counts(outcome.at(0.0)))
        totals += before
        for score in outcome.in_scope_scores:
            after = np.array(_counts(outcome.at(np.nextafter(score, np.inf))))
            changes.append((score, after - before))
            before = after
    changes.sort(key=lambda change: change[0])
    scores = [score for score, _ in changes]
    # At index n, the counts once the n lowest scores are rejected.
    running = np.cumsum([totals, *(change for _, change in changes)], axis=0)
    return tuple(
        _point(one, running[bisect_left(scores, one)].tolist()) for one in sorted(thresholds)
    )


def _counts(outcome: Outcome) -> list[tuple[int, int]]:
    """The part and the whole that one example adds to each share of an `OperatingPoint`."""
    pairs = outcome.intent_pairs
    valid = [found for meant, found in pairs if meant not in (None, OUT_OF_SCOPE)]
    outside = [found for meant, found in pairs if meant == OUT_OF_SCOPE]
    if outcome.example.intent is None:
        valid = [outcome.predicted_intent]
    judged = outcome.is_judged
    right, accepted = judged and outcome.is_right, judged and not outcome.rejected
    return [
        (valid.count(OUT_OF_SCOPE), len(valid)),
        (outside.count(OUT_OF_SCOPE), len(outside)),
        (right and accepted, accepted),
        (right, judged),
    ]


def _point(threshold: float, counts: Sequence[Sequence[int]]) -> OperatingPoint:
    valid, outside, accepted, right = (part / whole if whole else None for part, whole in counts)
    return OperatingPoint(threshold, valid, outside, accepted, right or 0.0)
