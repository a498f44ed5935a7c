"""Compares an export with the Keras model that it came from."""

import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from keras_nlu.errors import NLUError
from keras_nlu.evaluation import slot_keys
from keras_nlu.export.report import ExportReport
from keras_nlu.runtime.result import Result

LOW_AGREEMENT = 0.95


class Disagreement(NLUError):
    """An export doesn't parse as its Keras model does, and so wasn't written."""


def verify(
    path: Path, size: int, expected: Sequence[Result], parse: Callable[[str], Result]
) -> ExportReport:
    """Times `parse` on each expected result's text, and counts the same intents and slots."""
    same, seconds = 0, []
    for theirs in expected:
        start = time.perf_counter()
        ours = parse(theirs.text)
        seconds.append(time.perf_counter() - start)
        same += ours.intent == theirs.intent and slot_keys(ours.slots) == slot_keys(theirs.slots)
    latency_ms = 1000 * statistics.median(seconds)
    return ExportReport(path, size, len(expected), same / len(expected), latency_ms)
