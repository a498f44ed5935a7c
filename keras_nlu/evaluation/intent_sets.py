"""Scores lines that have several requests, and a label such as `a#b` or Rasa's `a+b`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod
from typing import Protocol

from keras_nlu.data import Example
from keras_nlu.evaluation.metrics import evaluate
from keras_nlu.evaluation.report import Report
from keras_nlu.runtime.labels import is_out_of_scope
from keras_nlu.runtime.result import Result, is_rejection


class Model(Protocol):
    @property
    def threshold(self) -> float: ...

    def parse_all(self, text: str, *, threshold: float | None) -> Sequence[Result]: ...


def evaluate_all(model: Model, examples: Sequence[Example], threshold: float | None) -> Report:
    """A line's intent is right if its accepted requests have just the intents of its label."""
    named = [replace(one, intent=intent_set([one.intent]) or one.intent) for one in examples]
    return evaluate(_WholeLines(model), named, threshold)


def intent_set(labels: Iterable[str | None]) -> str | None:
    """One name for all the intents to act on, whatever their order: `b+a` and `a` give `a#b`."""
    names = {name for label in labels for name in re.split("[#+]", label or "")}
    return "#".join(sorted(name for name in names if name and not is_out_of_scope(name))) or None


class _WholeLines:
    def __init__(self, model: Model) -> None:
        self._model, self.threshold = model, model.threshold

    def parse_batch(self, texts: Iterable[str], *, threshold: float | None) -> list[Result]:
        return [_merged(self._model.parse_all(text, threshold=threshold)) for text in texts]


def _merged(parts: Sequence[Result]) -> Result:
    """It is a rejection only if every part is one."""
    accepted = [part for part in parts if not is_rejection(part)]
    return Result(
        parts[0].text,
        intent_set(part.intent for part in accepted),
        prod(part.confidence for part in accepted) if accepted else 0.0,
        max(part.in_scope for part in parts),
        tuple(slot for part in parts for slot in part.slots),
        (accepted or parts)[0].ranking,
        any(part.truncated for part in parts),
        tuple(slot for part in parts for slot in part.unlisted),
    )
