"""The measures of a group of tasks, each with a 95% interval from a bootstrap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.assistant import calibration_error
from benchmarks.understanding.tasks import NEARBY, NOT_ASKED, VALID

_RESAMPLES = 500
_ACCEPTED = 0.1
_MANY_TASKS = 5  # from this many on, the tasks are themselves a sample


class Answers(NamedTuple):
    """What a system made of one task's lines, with nothing rejected."""

    kinds: NDArray[np.str_]
    intent_is_right: NDArray[np.bool_]
    is_right: NDArray[np.bool_]
    """With all its slots."""
    in_scope: NDArray[np.float64]
    accepted: NDArray[np.bool_]
    """At the system's default threshold."""
    confidence: NDArray[np.float64]

    def rows(self, chosen: NDArray[np.int64]) -> "Answers":
        return Answers._make(column[chosen] for column in self)


def measures(tasks: Sequence[Answers]) -> dict[str, float]:
    """Over all the tasks' lines. One that has no lines to go by is left out."""
    every = Answers._make(map(np.concatenate, zip(*tasks, strict=True)))
    valid, accepted = every.kinds == VALID, every.accepted
    shares = {
        "top_intent": every.intent_is_right[valid],
        "right_at_10": np.concatenate(list(map(_right_at_10, tasks))),
        "valid_rejected": ~accepted[valid],
        "outside_accepted": accepted[~valid],
        "nearby_accepted": accepted[every.kinds == NEARBY],
        "not_asked_accepted": accepted[every.kinds == NOT_ASKED],
        "wholly_right": every.is_right[valid],
    }
    found = {name: float(lines.mean()) for name, lines in shares.items() if len(lines)}
    if accepted.any():
        confidences, right = every.confidence[accepted].tolist(), every.is_right[accepted].tolist()
        found["calibration_error"] = calibration_error(confidences, right)
    return found


def intervals(tasks: Sequence[Answers]) -> dict[str, list[float]]:
    random, draws = np.random.default_rng(0), []
    for _ in range(_RESAMPLES):
        chosen = tasks
        if len(tasks) >= _MANY_TASKS:
            chosen = [tasks[index] for index in random.integers(len(tasks), size=len(tasks))]
        sizes = [len(task.kinds) for task in chosen]
        resampled = map(Answers.rows, chosen, (random.integers(n, size=n) for n in sizes))
        draws.append(measures(list(resampled)))
    return {
        name: np.quantile([d[name] for d in draws if name in d], (0.025, 0.975)).round(3).tolist()
        for name in measures(tasks)
    }


def _right_at_10(task: Answers) -> NDArray[np.bool_]:
    """Whether each valid line is accepted with its intent, where a tenth of the others are."""
    valid = task.kinds == VALID
    if valid.all():
        return valid[:0]
    threshold = np.quantile(task.in_scope[~valid], 1 - _ACCEPTED)
    return np.asarray(task.intent_is_right & (task.in_scope > threshold))[valid]
