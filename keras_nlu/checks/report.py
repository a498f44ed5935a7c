"""Every check of a data set, with its counts."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from keras_nlu.checks.examples import (
    ENOUGH_EXAMPLES,
    cut_spans,
    long_examples,
    thin_intents,
    unfitting_values,
)
from keras_nlu.checks.findings import Problem
from keras_nlu.checks.repeats import Texts
from keras_nlu.checks.types import slot_types, suggested_types
from keras_nlu.data import Dataset, Example
from keras_nlu.text.unicode import characters_of


@dataclass(frozen=True)
class DataReport:
    intents: Counter[str | None]
    """The number of examples of each intent."""
    slots: Counter[str]
    """How often each slot is marked."""
    problems: list[Problem]
    """The kinds of fault that were found."""
    suggested_types: dict[str, str] = field(default_factory=dict)
    """For each slot with no type whose values nearly all resolve as one, that type."""


def check_dataset(
    dataset: Dataset, test: Dataset | None, max_pieces: int, rejected: Collection[str] = ()
) -> DataReport:
    """Count and check examples. A type that training would refuse raises `NLUError`.

    Args:
        test: Examples that `dataset` should not hold. Their slots and lengths are checked too.
        max_pieces: The model's length limit, which includes the start and end pieces.
        rejected: Intents that aren't learned as classes, and so can't be thin.
    """
    slot_types(dataset, {})
    held_out: tuple[Example, ...] = () if test is None else test.examples
    everything = dataset.examples + held_out
    characters = characters_of(example.text for example in everything)
    texts, most_words = Texts(dataset, characters), max_pieces - 2
    problems = [
        Problem("Duplicates", "Remove them, unless they are meant as weight.", texts.duplicates()),
        Problem("One text with two labels", "Keep one of the labels.", texts.conflicts()),
        Problem(
            "Slots that cut a word",
            "Training widens them to whole words. Move the mark, or split the word.",
            cut_spans(everything, characters),
        ),
        Problem(
            "Values that don't fit their slot's pattern",
            "Move the mark, or widen the pattern.",
            unfitting_values(everything, dataset.patterns, characters),
        ),
        Problem(
            "Thin intents",
            f"Write at least {ENOUGH_EXAMPLES} different examples of each.",
            thin_intents([example for example in dataset if example.intent not in rejected]),
        ),
        Problem(
            "Over the length limit",
            f"A model reads {most_words} pieces. Words are counted here, and a word may take "
            "several pieces, so training may find more.",
            long_examples(everything, characters, most_words),
        ),
        Problem(
            "Test examples that are also in the training data",
            "They raise the score. Remove them from one side.",
            texts.overlap(held_out),
        ),
    ]
    return DataReport(
        Counter(example.intent for example in dataset),
        Counter(span.name for example in dataset for span in example.slots),
        [problem for problem in problems if problem.findings],
        suggested_types(dataset, characters),
    )
