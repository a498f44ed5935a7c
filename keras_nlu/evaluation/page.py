"""The report as one HTML page."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from keras_nlu.evaluation.matrix import matrix
from keras_nlu.evaluation.outcome import Outcome
from keras_nlu.evaluation.report import Report
from keras_nlu.runtime.markup import render
from keras_nlu.runtime.result import is_rejection

_MATRIX_SIZE = 24  # as many columns as a laptop shows at once
_BINS = 10


class Bin(NamedTuple):
    right: int
    total: int


def page(report: Report, title: str) -> str:
    script = files("keras_nlu.evaluation").joinpath("templates/report.js").read_text("utf-8")
    return render(
        "evaluation/templates/report.html",
        report=report,
        title=title,
        matrix=matrix(report.intents, _MATRIX_SIZE),
        whole_matrix=matrix(report.intents) if len(report.intents) > _MATRIX_SIZE else None,
        histogram=histogram(report.outcomes),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def histogram(outcomes: Sequence[Outcome]) -> list[Bin]:
    """The parses that were not rejected, by tenths of confidence."""
    bins: list[list[bool]] = [[] for _ in range(_BINS)]
    for outcome in outcomes:
        if not is_rejection(outcome.result):
            bins[min(int(outcome.result.confidence * _BINS), _BINS - 1)].append(outcome.is_right)
    return [Bin(sum(marks), len(marks)) for marks in bins]
