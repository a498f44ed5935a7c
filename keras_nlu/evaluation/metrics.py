"""Intent accuracy, span F1 and sentence accuracy."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from keras_nlu.data import Example, Span
from keras_nlu.errors import NLUWarning
from keras_nlu.evaluation.labelling import check_labelling
from keras_nlu.evaluation.outcome import Outcome, judged, slot_f1, slot_keys
from keras_nlu.evaluation.report import Report
from keras_nlu.runtime.result import Result, Slot, is_rejection


class Model(Protocol):
    @property
    def intents(self) -> Sequence[str]: ...

    @property
    def threshold(self) -> float: ...

    def parse_batch(self, texts: Iterable[str], *, threshold: float | None) -> list[Result]: ...

    def parse_all(self, text: str, *, threshold: float | None) -> Sequence[Result]: ...


def evaluate(
    model: Model,
    examples: Sequence[Example],
    threshold: float | None = None,
    parse_all: bool = False,
) -> Report:
    """Parses and scores. With `parse_all`, a label such as `a+b` has an intent for each request."""
    examples, notes = check_labelling(examples, model.intents, parse_all)
    outcomes = (_parse_requests if parse_all else parse_lines)(model, examples, threshold)
    for note in notes:
        warnings.warn(note, NLUWarning, stacklevel=3)
    in_use = model.threshold if threshold is None else threshold
    return replace(summarise(outcomes, in_use), notes=tuple(notes))


def parse_lines(
    model: Model, examples: Sequence[Example], threshold: float | None
) -> list[Outcome]:
    """What is rejected is parsed again, to show what other thresholds do."""
    results = model.parse_batch([example.text for example in examples], threshold=threshold)
    rejected = [result.text for result in results if is_rejection(result)]
    again = dict(zip(rejected, model.parse_batch(rejected, threshold=0.0), strict=True))
    unrejected = [again.get(result.text, result) for result in results]
    return list(map(Outcome, examples, results, unrejected))


def _parse_requests(
    model: Model, examples: Sequence[Example], threshold: float | None
) -> list[Outcome]:
    outcomes = []
    for example in examples:
        requests = unrejected = model.parse_all(example.text, threshold=threshold)
        if any(map(is_rejection, requests)):
            unrejected = model.parse_all(example.text, threshold=0.0)
        outcomes.append(Outcome.of_requests(example, requests, unrejected))
    return outcomes


def score(examples: Sequence[Example], results: Sequence[Result]) -> Report:
    """Scores parses that are already made."""
    pairs = zip(examples, results, strict=True)
    return summarise(Outcome(example, result, result) for example, result in pairs)


def span_f1(examples: Sequence[Example], found: Sequence[Sequence[Span | Slot]]) -> float:
    """The slot F1 alone, whatever the intents are."""
    pairs = [
        (slot_keys(one.slots), slot_keys(spans)) for one, spans in zip(examples, found, strict=True)
    ]
    return slot_f1(*map(sum, zip(*((len(a & b), len(a), len(b)) for a, b in pairs), strict=True)))


def summarise(
    outcomes: Iterable[Outcome], threshold: float = 0.0, folds: Iterable[Report] = ()
) -> Report:
    outcomes = tuple(outcomes)
    whole = judged(outcomes)
    counts = [outcome.slot_counts for outcome in outcomes]
    right, expected, predicted = map(sum, zip(*counts, strict=True))
    return Report(
        examples=len(outcomes),
        intent_accuracy=sum(outcome.intent_is_right for outcome in whole) / len(whole),
        slot_precision=right / predicted if predicted else float(expected == 0),
        slot_recall=right / expected if expected else float(predicted == 0),
        slot_f1=slot_f1(right, expected, predicted),
        sentence_accuracy=sum(outcome.is_right for outcome in whole) / len(whole),
        threshold=float(threshold),
        outcomes=outcomes,
        folds=tuple(folds),
    )
