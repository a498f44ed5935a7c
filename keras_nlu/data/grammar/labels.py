"""Intents' names for blocks of templates that Home Assistant tells apart by more than words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from keras_nlu.data.example import Example
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.records import Record

KEYS = ("slots", "inferred_domain", "context_area")
"""The keys of a block that are read here."""


class Block(NamedTuple):
    """An item of an intent's `data`, with the examples that were drawn from it."""

    intent: str
    record: Record
    examples: list[Example]


def labelled_examples(blocks: Sequence[Block], notes: Notes) -> Iterator[Example]:
    """The examples, with intents such as `HassTurnOn(domain=fan)` where an intent's blocks differ.

    A fixed slot has no words to mark, so only the intent can carry it.
    """
    fixed = [_fixed_slots(block.record) for block in blocks]
    of_intent: dict[str, list[dict[str, str]]] = defaultdict(list)
    for block, slots in zip(blocks, fixed, strict=True):
        of_intent[block.intent].append(slots)
    shared = {
        intent: set(found[0].items()).intersection(*(slots.items() for slots in found))
        for intent, found in of_intent.items()
    }
    kinds = [
        (block.intent, frozenset(slots.items() - shared[block.intent]))
        for block, slots in zip(blocks, fixed, strict=True)
    ]
    # "Lights on" and "all the lights on" differ only in that the first means the speaker's area.
    marked: dict[tuple[object, bool], set[frozenset[str]]] = defaultdict(set)
    for block, kind in zip(blocks, kinds, strict=True):
        names = (frozenset(span.name for span in example.slots) for example in block.examples)
        marked[kind, _means_own_area(block.record)].update(names)
    for block, kind in zip(blocks, kinds, strict=True):
        intent, settings = kind
        if _means_own_area(block.record) and marked[kind, True] & marked[kind, False]:
            settings |= {("area", "here")}
        if settings and block.examples:
            intent += f"({', '.join(f'{key}={value}' for key, value in sorted(settings))})"
            message = "fixed slots tell commands apart, so they are part of these intents' names"
            notes.add_name(block.record.origin, message, intent)
        yield from (replace(example, intent=intent) for example in block.examples)


def as_text(value: object) -> str:
    """A value that YAML may give as a list or a mapping."""
    if isinstance(value, dict):
        return ",".join(f"{key}:{as_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ",".join(map(as_text, value))
    return "" if value is None else " ".join(str(value).split())


def _fixed_slots(block: Record) -> dict[str, str]:
    slots = {"domain": block.get("inferred_domain"), **block.record("slots")}
    # What the block requires of a named device comes from that device, and not from the words.
    of_device = {
        *block.record("requires_context"),
        *(["domain"] if block.get("name_domains") else []),
    }
    return {key: as_text(value) for key, value in slots.items() if value and key not in of_device}


def _means_own_area(block: Record) -> bool:
    area = block.record("requires_context").get("area")
    return block.flag("context_area") or (isinstance(area, Record) and area.flag("slot"))
