"""What `evaluate` returns. All but the headline scores is worked out when it is first read."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path
from typing import Any

from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.evaluation.by_label import LabelScore, by_intent, by_slot
from keras_nlu.evaluation.intervals import headline_intervals
from keras_nlu.evaluation.outcome import Outcome
from keras_nlu.evaluation.page import notebook_cell, page
from keras_nlu.evaluation.rejection import OperatingPoint, operating_points
from keras_nlu.files import check_output, replacing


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
    threshold: float = field(repr=False, compare=False)
    """The rejection threshold in use; for a cross-validation, the mean of the folds'."""
    outcomes: tuple[Outcome, ...] = field(repr=False, compare=False)
    """Each example with its parse, in the data's order."""
    folds: tuple["Report", ...] = field(repr=False, compare=False)
    """For a cross-validation, the report of each fold."""
    notes: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """What `evaluate` warned of, such as examples that it couldn't score."""

    @cached_property
    def slots_only(self) -> bool:
        """Whether there are no intents, so that `intent_accuracy` measures only rejection."""
        return not any(
            one.unrejected.intent or one.expected_intent not in (None, OUT_OF_SCOPE)
            for one in self.outcomes
        )

    @cached_property
    def intervals(self) -> Mapping[str, tuple[float, float]]:
        """The 95% intervals of `intent_accuracy`, `slot_f1` and `sentence_accuracy`."""
        return headline_intervals(self.outcomes)

    @cached_property
    def intents(self) -> Mapping[str, LabelScore]:
        """Scores by intent, the most errors first. A rejection counts as `out_of_scope`."""
        return by_intent(self.outcomes)

    @cached_property
    def slots(self) -> Mapping[str, LabelScore]:
        """Scores by slot, the most errors first. A role or a group follows a dot: `city.from`."""
        return by_slot(self.outcomes)

    @cached_property
    def errors(self) -> tuple[Outcome, ...]:
        """The outcomes that are wrong in any way, the most confident first."""
        wrong = (outcome for outcome in self.outcomes if not outcome.is_right)
        return tuple(sorted(wrong, key=lambda outcome: -outcome.result.confidence))

    @cached_property
    def rejection(self) -> tuple[OperatingPoint, ...]:
        """What the thresholds from 0 to 1 would do, in steps of 0.01, with the one in use."""
        steps = (step / 100 for step in range(101))
        return operating_points(self.outcomes, {self.threshold, *steps})

    def to_dict(self) -> dict[str, Any]:
        """The number of examples and the five scores."""
        return {one.name: getattr(self, one.name) for one in fields(self) if one.compare}

    def write_html(self, path: str | os.PathLike[str], title: str = "Evaluation") -> None:
        """Writes the whole report as one page that works offline."""
        check_output(Path(path), ".html")
        with replacing(Path(path)) as draft:
            draft.write_text(page(self, title), encoding="utf-8")

    def _repr_html_(self) -> str:
        return notebook_cell(self)
