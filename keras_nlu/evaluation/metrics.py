"""Intent accuracy, span F1 and sentence accuracy."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from keras_nlu.data import Example, Span
from keras_nlu.evaluation.outcome import Outcome, slot_f1, slot_keys
from keras_nlu.evaluation.report import Report
from keras_nlu.runtime.result import Result


class Model(Protocol):
    @property
    def threshold(self) -> float: ...

    def parse_batch(self, texts: Iterable[str], *, threshold: float | None) -> list[Result]: ...


def evaluate(model: Model, examples: Sequence[Example], threshold: float | None = None) -> Report:
    """Parses and scores. What is rejected is parsed again, to show what other thresholds do."""
    threshold = model.threshold if threshold is None else threshold
    results = model.parse_batch([example.text for example in examples], threshold=threshold)
    rejected = [result.text for result in results if result.in_scope < threshold]
    again = dict(zip(rejected, model.parse_batch(rejected, threshold=0.0), strict=True))
    unrejected = [again.get(result.text, result) for result in results]
    return summarise(map(Outcome, examples, results, unrejected), threshold)


def score(examples: Sequence[Example], results: Sequence[Result]) -> Report:
    """Scores parses that are already made."""
    pairs = zip(examples, results, strict=True)
    return summarise(Outcome(example, result, result) for example, result in pairs)


def span_f1(examples: Sequence[Example], found: Sequence[Sequence[Span]]) -> float:
    """The slot F1 of spans that come with no parse."""
    pairs = [
        (slot_keys(one.slots), slot_keys(spans)) for one, spans in zip(examples, found, strict=True)
    ]
    return slot_f1(*map(sum, zip(*((len(a & b), len(a), len(b)) for a, b in pairs), strict=True)))


def summarise(
    outcomes: Iterable[Outcome], threshold: float = 0.0, folds: Iterable[Report] = ()
) -> Report:
    outcomes = tuple(outcomes)
    counts = [outcome.slot_counts for outcome in outcomes]
    right, expected, predicted = map(sum, zip(*counts, strict=True))
    return Report(
        examples=len(outcomes),
        intent_accuracy=sum(outcome.intent_is_right for outcome in outcomes) / len(outcomes),
        slot_precision=right / predicted if predicted else float(expected == 0),
        slot_recall=right / expected if expected else float(predicted == 0),
        slot_f1=slot_f1(right, expected, predicted),
        sentence_accuracy=sum(outcome.is_right for outcome in outcomes) / len(outcomes),
        threshold=float(threshold),
        outcomes=outcomes,
        folds=tuple(folds),
    )
