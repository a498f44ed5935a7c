"""Whether a test set's labels can show that a model is wrong."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from keras_nlu.data import Example
from keras_nlu.data.messages import counted, quote
from keras_nlu.errors import NLUError
from keras_nlu.evaluation.compounds import split_label
from keras_nlu.runtime.labels import is_out_of_scope


class Labelling(NamedTuple):
    examples: list[Example]
    """Those that can be scored."""
    notes: list[str]
    """What a reader of the scores must know."""


def check_labelling(
    examples: Sequence[Example], intents: Collection[str], parse_all: bool = False
) -> Labelling:
    """Refuses examples that a model of `intents` would pass whatever it did."""
    if not intents:
        return _for_slots_alone(examples)
    if all(example.intent is None for example in examples):
        raise NLUError(
            f"{_place(examples)}no example has an intent, so the model's intents can't be scored; "
            "give each example the intent that it should get"
        )
    notes = []
    if bare := [one for one in examples if not has_label(one, intents)]:
        notes.append(
            f"{_place(bare)}this example has no intent and no slot, so it isn't scored"
            f"{_how_many(bare)}"
        )
    if partial := [one for one in examples if one.intent is None and one.slots]:
        notes.append(
            f"{_place(partial)}this example has no intent, so it counts only for the slot scores"
            f"{_how_many(partial)}"
        )
    if not parse_all and (joined := [one for one in examples if _is_compound(one, intents)]):
        notes.append(
            f"{_place(joined)}{quote(joined[0].intent)} is read as one intent, which the model "
            f"lacks{_how_many(joined)}; to score it as several requests, add --all, or "
            "parse_all=True in Python"
        )
    return Labelling([one for one in examples if has_label(one, intents)], notes)


def has_label(example: Example, intents: Collection[str]) -> bool:
    """For a model of slots alone, a text with no mark says that it has no slot."""
    return not intents or example.intent is not None or bool(example.slots)


def _for_slots_alone(examples: Sequence[Example]) -> Labelling:
    if not any(example.slots or example.intent for example in examples):
        raise NLUError(
            f"{_place(examples)}no example has a slot, and this model finds only slots, so there "
            "is nothing to score; mark the slots that it should find"
        )
    notes = []
    if named := [one for one in examples if one.intent and not is_out_of_scope(one.intent)]:
        notes.append(
            f"{_place(named)}this model finds only slots, so the intent {quote(named[0].intent)} "
            f"counts as an error{_how_many(named)}; remove the intents, or read the slot scores"
        )
    return Labelling(list(examples), notes)


def _is_compound(example: Example, intents: Collection[str]) -> bool:
    if example.intent is None or example.intent in intents:
        return False
    names = split_label(example.intent)
    return len(names) > 1 and any(name in intents or is_out_of_scope(name) for name in names)


def _place(examples: Sequence[Example]) -> str:
    return f"{examples[0].origin}: " if examples[0].origin else ""


def _how_many(examples: Sequence[Example]) -> str:
    return f" ({counted(len(examples), 'example')} of this kind)" if len(examples) > 1 else ""
