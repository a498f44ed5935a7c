"""A report as HTML: one page, or a notebook's cell."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple, Protocol

from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.evaluation.by_label import LabelScore
from keras_nlu.evaluation.matrix import matrix
from keras_nlu.evaluation.outcome import Outcome
from keras_nlu.evaluation.rejection import operating_point, operating_points
from keras_nlu.runtime.markup import percent, render
from keras_nlu.runtime.result import Result, Slot, is_rejection

_MATRIX_SIZE = 24  # as many columns as a laptop shows at once
_BINS = 10


class Scored(Protocol):
    """The part of a `Report` that is read here. The templates read the rest."""

    @property
    def outcomes(self) -> Sequence[Outcome]: ...

    @property
    def intents(self) -> Mapping[str, LabelScore]: ...

    @property
    def errors(self) -> Sequence[Outcome]: ...

    @property
    def threshold(self) -> float: ...


class Bin(NamedTuple):
    right: int
    total: int


class Prediction(NamedTuple):
    """One request of an error, with offsets into its own stretch of the text."""

    result: Result
    rejected: bool
    is_mistaken: bool
    """Whether its intent is."""
    text: str
    slots: list[Slot]
    wrong_slots: list[Slot]


def page(report: Scored, title: str) -> str:
    script = files("keras_nlu.evaluation").joinpath("templates/report.js").read_text("utf-8")
    return render(
        "evaluation/templates/report.html",
        report=report,
        title=title,
        matrix=matrix(report.intents, _MATRIX_SIZE),
        whole_matrix=matrix(report.intents) if len(report.intents) > _MATRIX_SIZE else None,
        histogram=_histogram(report.outcomes),
        in_use=operating_point(report.outcomes, report.threshold),
        predictions=_predictions,
        error_pairs=[pair for one in report.errors for pair in one.intent_pairs],
        steps=_threshold_steps(report.outcomes),
        places=_places(report.outcomes),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def notebook_cell(report: Scored) -> str:
    values = {"report": report, "places": _places(report.outcomes), "predictions": _predictions}
    return render("evaluation/templates/notebook.html", **values)


def _predictions(outcome: Outcome) -> list[Prediction]:
    mistaken = {found for meant, found in outcome.intent_pairs if meant != found}
    wrong, rows = outcome.wrong_slots, []
    for result in outcome.requests or [outcome.result]:
        start, rejected = result.start, is_rejection(result)
        moved = {s: replace(s, start=s.start - start, end=s.end - start) for s in result.slots}
        is_mistaken = not outcome.intent_is_right and (
            len(outcome.requests) < 2 or (result.intent or OUT_OF_SCOPE) in mistaken
        )
        text, outlined = result.text[start : result.end], [moved[s] for s in moved if s in wrong]
        rows.append(Prediction(result, rejected, is_mistaken, text, [*moved.values()], outlined))
    return rows


def _histogram(outcomes: Sequence[Outcome]) -> list[Bin]:
    """The parses that were not rejected, by tenths of confidence."""
    bins: list[list[bool]] = [[] for _ in range(_BINS)]
    for outcome in outcomes:
        if outcome.is_judged and not outcome.rejected:
            bins[min(int(outcome.result.confidence * _BINS), _BINS - 1)].append(outcome.is_right)
    return [Bin(sum(marks), len(marks)) for marks in bins]


def _threshold_steps(outcomes: Sequence[Outcome]) -> str:
    """JSON with the figures at each request's own score. They hold down to the score before it."""
    points = operating_points(outcomes, {1.0}.union(*(one.in_scope_scores for one in outcomes)))
    steps = [[threshold, " ".join(map(percent, shares))] for threshold, *shares in points]
    return json.dumps(steps, ensure_ascii=False, separators=(",", ":"))


def _places(outcomes: Sequence[Outcome]) -> dict[str, str]:
    """Each example's origin, less the folders that all of them share."""
    parts = {one.example.origin: PurePath(one.example.origin).parts for one in outcomes}
    levels = zip(*{path[:-1] for path in parts.values() if path}, strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    return {origin: str(PurePath(*path[shared:])) if path else "" for origin, path in parts.items()}
