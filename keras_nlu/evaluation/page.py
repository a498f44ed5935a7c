"""A report as HTML: one page, or a notebook's cell."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple, Protocol

from keras_nlu.evaluation.by_label import LabelScore
from keras_nlu.evaluation.matrix import matrix
from keras_nlu.evaluation.outcome import Outcome
from keras_nlu.evaluation.rejection import operating_points
from keras_nlu.runtime.markup import percent, render

_MATRIX_SIZE = 24  # as many columns as a laptop shows at once
_BINS = 10


class Scored(Protocol):
    """The part of a `Report` that is read here. The templates read the rest."""

    @property
    def outcomes(self) -> Sequence[Outcome]: ...

    @property
    def intents(self) -> Mapping[str, LabelScore]: ...


class Bin(NamedTuple):
    right: int
    total: int


def page(report: Scored, title: str) -> str:
    script = files("keras_nlu.evaluation").joinpath("templates/report.js").read_text("utf-8")
    return render(
        "evaluation/templates/report.html",
        report=report,
        title=title,
        matrix=matrix(report.intents, _MATRIX_SIZE),
        whole_matrix=matrix(report.intents) if len(report.intents) > _MATRIX_SIZE else None,
        histogram=_histogram(report.outcomes),
        steps=_threshold_steps(report.outcomes),
        places=_places(report.outcomes),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def notebook_cell(report: Scored) -> str:
    places = _places(report.outcomes)
    return render("evaluation/templates/notebook.html", report=report, places=places)


def _histogram(outcomes: Sequence[Outcome]) -> list[Bin]:
    """The parses that were not rejected, by tenths of confidence."""
    bins: list[list[bool]] = [[] for _ in range(_BINS)]
    for outcome in outcomes:
        if not outcome.rejected:
            bins[min(int(outcome.result.confidence * _BINS), _BINS - 1)].append(outcome.is_right)
    return [Bin(sum(marks), len(marks)) for marks in bins]


def _threshold_steps(outcomes: Sequence[Outcome]) -> str:
    """JSON with the figures at each example's own score. They hold down to the score before it."""
    points = operating_points(outcomes, {1.0, *(one.result.in_scope for one in outcomes)})
    steps = [[threshold, " ".join(map(percent, shares))] for threshold, *shares in points]
    return json.dumps(steps, ensure_ascii=False, separators=(",", ":"))


def _places(outcomes: Sequence[Outcome]) -> dict[str, str]:
    """Each example's origin, less the folders that all of them share."""
    parts = {one.example.origin: PurePath(one.example.origin).parts for one in outcomes}
    levels = zip(*{path[:-1] for path in parts.values() if path}, strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return {origin: str(PurePath(*path[shared:])) if path else "" for origin, path in parts.items()}
