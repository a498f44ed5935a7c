"""95% intervals for the headline scores, over the choice of test examples."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

import numpy as np

from keras_nlu.evaluation.outcome import Outcome, judged, slot_f1

_Z = 1.959964
_RESAMPLES = 2000


def headline_intervals(outcomes: Sequence[Outcome]) -> dict[str, tuple[float, float]]:
    whole = judged(outcomes)
    return {
        "intent_accuracy": _wilson(sum(one.intent_is_right for one in whole), len(whole)),
        "slot_f1": _f1_interval(outcomes),
        "sentence_accuracy": _wilson(sum(one.is_right for one in whole), len(whole)),
    }


def _wilson(right: float, total: float) -> tuple[float, float]:
    centre = (right + _Z**2 / 2) / (total + _Z**2)
    margin = _Z * sqrt(right * (total - right) / total + _Z**2 / 4) / (total + _Z**2)
    return centre - margin if right else 0.0, centre + margin if right < total else 1.0


def _f1_interval(outcomes: Sequence[Outcome]) -> tuple[float, float]:
    """A bootstrap over utterances, since the slots of one utterance fail together.

    It is widened to Wilson's interval over slots, since with no error it would have no width.
    """
    kinds = Counter(sorted(outcome.slot_counts for outcome in outcomes))
    counts, weights = np.array(list(kinds)), np.array(list(kinds.values()))
    right, expected, predicted = (weights @ counts).tolist()
    if not expected + predicted:
        return 1.0, 1.0
    draws = np.random.default_rng(0).multinomial(len(outcomes), weights / len(outcomes), _RESAMPLES)
    scores = [slot_f1(*totals) for totals in (draws @ counts).tolist()]
    low, high = np.quantile(scores, [0.025, 0.975]).tolist()
    least, most = _wilson(right, (expected + predicted) / 2)
    return min(low, least), max(high, most)
