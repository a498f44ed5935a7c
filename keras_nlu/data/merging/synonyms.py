"""Synonyms, put into the lists of the slots that they belong to.

Rasa doesn't say which slot a synonym is for. It belongs to each slot that has its value, or
another synonym of that value, in an example or in a list. Case is ignored, as in Rasa.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from keras_nlu.data.contents import Synonym
from keras_nlu.data.example import Dataset, Example, SlotList
from keras_nlu.data.messages import quote
from keras_nlu.data.notes import Notes

_BySlot = dict[str, dict[str, Synonym]]  # slot -> folded text -> synonym


def apply_synonyms(dataset: Dataset, synonyms: Sequence[Synonym], notes: Notes) -> Dataset:
    """`dataset` with the synonyms in its lists, and their values on the spans that use them."""
    by_slot: _BySlot = defaultdict(dict)
    for slot, synonym in _with_slots(dataset, synonyms, notes):
        first = by_slot[slot].setdefault(synonym.text.casefold(), synonym)
        if first.value != synonym.value:
            notes.add(
                synonym.origin,
                f"{quote(synonym.text)} means {quote(synonym.value)} here and "
                f"{quote(first.value)} at {first.origin}. The list keeps {quote(first.value)}.",
                kind="clash",
                name=synonym.text,
            )
    lists = dict(dataset.lists)
    for slot, table in by_slot.items():
        lists[slot] = _extended(lists.get(slot, SlotList({})), table)
    return replace(dataset, examples=tuple(_with_values(e, by_slot) for e in dataset), lists=lists)


def _with_slots(
    dataset: Dataset, synonyms: Sequence[Synonym], notes: Notes
) -> Iterator[tuple[str, Synonym]]:
    slots_of_text: dict[str, set[str]] = defaultdict(set)
    for slot, text in _known_texts(dataset):
        slots_of_text[text.casefold()].add(slot)
    slots_of_value: dict[str, set[str]] = defaultdict(set)
    for synonym in synonyms:
        if synonym.slot is None:
            for text in (synonym.text, synonym.value):
                slots_of_value[synonym.value] |= slots_of_text[text.casefold()]
    for synonym in synonyms:
        slots = [synonym.slot] if synonym.slot else sorted(slots_of_value[synonym.value])
        if not slots:
            notes.add(
                synonym.origin,
                f"the synonyms of {quote(synonym.value)} are not used, as no slot has that "
                "value. Mark one of them in an example.",
                kind="unused synonym",
                name=synonym.value,
            )
        for slot in slots:
            yield slot, synonym


def _known_texts(dataset: Dataset) -> Iterator[tuple[str, str]]:
    for example in dataset:
        for span in example.slots:
            marked = example.text[span.start : span.end]
            yield span.name, span.value if isinstance(span.value, str) else marked
    for slot, slot_list in dataset.lists.items():
        for value, texts in slot_list.values.items():
            for text in (value, *texts):
                yield slot, text


def _extended(slot_list: SlotList, table: Mapping[str, Synonym]) -> SlotList:
    values: dict[str, dict[str, None]] = defaultdict(dict)
    for value, texts in slot_list.values.items():
        # A lookup may hold a synonym, which then stops being a value of its own.
        synonym = table.get(value.casefold())
        values[synonym.value if synonym else value].update(dict.fromkeys(texts))
    for synonym in table.values():
        values[synonym.value][synonym.text] = None
    return replace(
        slot_list,
        values={value: tuple(t for t in texts if t != value) for value, texts in values.items()},
    )


def _with_values(example: Example, by_slot: _BySlot) -> Example:
    spans = []
    for span in example.slots:
        marked = example.text[span.start : span.end]
        synonym = by_slot.get(span.name, {}).get(marked.casefold())
        if span.value is None and synonym is not None and synonym.value != marked:
            span = replace(span, value=synonym.value)
        spans.append(span)
    return replace(example, slots=tuple(spans))
