"""Intent accuracy, span F1 and sentence accuracy."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from keras_nlu.data import Example, Span
from keras_nlu.runtime.labels import OUT_OF_SCOPE_INTENTS
from keras_nlu.runtime.result import Result, Slot


@dataclass(frozen=True)
class Report:
    """Scores from 0 to 1. A slot counts only if its name, role, group and bounds are all right."""

    examples: int
    intent_accuracy: float
    slot_precision: float
    slot_recall: float
    slot_f1: float
    sentence_accuracy: float
    """The share of examples whose intent and slots are all right."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def score(examples: Sequence[Example], results: Sequence[Result]) -> Report:
    pairs = list(zip(examples, results, strict=True))
    expected = sum(len(example.slots) for example in examples)
    found = sum(len(result.slots) for result in results)
    hits = sum(len(slot_keys(example.slots) & slot_keys(result.slots)) for example, result in pairs)
    return Report(
        examples=len(pairs),
        intent_accuracy=sum(_intent_is_right(*pair) for pair in pairs) / len(pairs),
        slot_precision=_share(hits, found, expected),
        slot_recall=_share(hits, expected, found),
        slot_f1=_share(2 * hits, expected + found, 0),
        sentence_accuracy=sum(is_right(*pair) for pair in pairs) / len(pairs),
    )


def is_right(example: Example, result: Result) -> bool:
    return _intent_is_right(example, result) and slot_keys(example.slots) == slot_keys(result.slots)


def slot_keys(slots: Iterable[Span | Slot]) -> set[tuple[object, ...]]:
    return {(slot.name, slot.role, slot.group, slot.start, slot.end) for slot in slots}


def _intent_is_right(example: Example, result: Result) -> bool:
    """An out-of-scope example must be rejected. One with no intent has none to get wrong."""
    if example.intent in OUT_OF_SCOPE_INTENTS:
        return result.intent is None
    return example.intent in (None, result.intent)


def _share(hits: int, total: int, other_total: int) -> float:
    """With no slots expected and none found, the score is perfect."""
    return hits / total if total else float(other_total == 0)
