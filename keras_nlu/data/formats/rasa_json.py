"""Rasa's JSON training data, from before version 2."""

from dataclasses import replace

from keras_nlu.data.contents import Contents
from keras_nlu.data.example import Example
from keras_nlu.data.formats.common.rasa_sections import (
    add_example,
    add_section,
    lookup_file,
)
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.records import Record
from keras_nlu.data.sources.source import Source
from keras_nlu.data.spacing import single_spaced
from keras_nlu.data.validation import valid_example

NAME = "rasa-json"

_EXAMPLES = ("common_examples", "intent_examples", "entity_examples")


def recognises(source: Source) -> bool:
    return "rasa_nlu_data" in source.json_fields()


def read(source: Source) -> Contents:
    contents = Contents()
    notes, top = contents.notes, source.json_record()
    top.note_unused(["rasa_nlu_data"], notes)
    data = top.field("rasa_nlu_data", Record)
    data.note_unused((*_EXAMPLES, "entity_synonyms", "lookup_tables", "regex_features"), notes)
    for key in _EXAMPLES:
        for record in data.records(key):
            add_example(contents, _example(record, notes))
    for record in data.records("entity_synonyms"):
        record.note_unused(("value", "synonyms"), notes)
        entries = record.lines("synonyms")
        add_section(contents, "synonym", record.name("value"), entries, record.origin)
    for record in data.records("lookup_tables"):
        record.note_unused(("name", "elements"), notes)
        if isinstance(record.get("elements"), str):
            values = lookup_file(record["elements"], source.path, record.origin, contents)
        else:
            values = record.lines("elements")
        add_section(contents, "lookup", record.name("name"), values, record.origin)
    for record in data.records("regex_features"):
        record.note_unused(("name", "pattern"), notes)
        regex = [(record.field("pattern", str, ""), record.origin)]
        add_section(
            contents, "regex", record.field("name", str, "") or "unnamed", regex, record.origin
        )
    return contents


def _example(record: Record, notes: Notes) -> Example:
    record.note_unused(("text", "intent", "entities"), notes)
    slots = []
    for entity in record.records("entities"):
        entity.note_unused(("entity", "start", "end", "value", "role", "group"), notes)
        group = entity.get("group")
        slots.append(
            {key: entity.get(key) for key in ("value", "role")}
            | {key: entity.integer(key) for key in ("start", "end")}
            | {"name": entity.name("entity"), "group": str(group) if type(group) is int else group}
        )
    text, intent = record.field("text", str), record.get("intent") or None
    example = single_spaced(valid_example(text, intent, slots, record.origin, notes))
    # Rasa writes a value for every slot, even where it is just the marked text.
    spans = (
        replace(span, value=None)
        if isinstance(span.value, str)
        and span.value.split() == example.text[span.start : span.end].split()
        else span
        for span in example.slots
    )
    return replace(example, slots=tuple(spans))
