"""Gives the typed slots of a result their values."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from datetime import datetime

from keras_nlu.runtime.result import Slot
from keras_nlu.runtime.values import SlotWords, resolve_all
from keras_nlu.text.characters import Characters
from keras_nlu.text.tokenizer import Utterance


def with_typed_values(
    slots: Sequence[Slot],
    utterance: Utterance,
    types: Mapping[str, str],
    characters: Characters,
    now: datetime | None,
) -> tuple[Slot, ...]:
    """Sets `value`, `relative` and `change`. A list's value is what is resolved: `max` as `100`.

    Args:
        slots: All those of one request, each with its list's value or else its visible text.
        utterance: The request, of which only the words and their spans are read.
        types: The type of each slot name that has one.
    """
    words, spans = utterance.words, utterance.spans
    located = [
        SlotWords(
            types.get(slot.name),
            bisect_left(spans, (slot.start,)),
            bisect_left(spans, (slot.end,)),
            slot.role,
            slot.group,
            _canonical(slot, characters) if slot.name in types else None,
        )
        for slot in slots
    ]
    resolved = resolve_all(located, list(map(str.lower, words)), spans, now or datetime.now())
    filled = []
    for slot, (value, relative, change) in zip(slots, resolved, strict=True):
        # A list's number is final.
        kept = slot.value if value is None or not isinstance(slot.value, str) else value
        if kept is slot.value and not relative:
            filled.append(slot)
        else:  # `dataclasses.replace` would take as long as resolving did
            rest = slot.start, slot.end, slot.confidence, slot.role, slot.group
            filled.append(Slot(slot.name, slot.text, kept, *rest, relative, change))
    return tuple(filled)


def _canonical(
    slot: Slot, characters: Characters
) -> tuple[list[str], list[tuple[int, int]]] | None:
    """The words of a list's value, unless they are the words that were said."""
    if slot.value == slot.text:
        return None
    text = str(slot.value)
    words = characters.folded_words(text)
    if isinstance(slot.value, str) and words == characters.folded_words(slot.text):
        return None
    return [word.lower() for word in words], list(characters.words(text))
