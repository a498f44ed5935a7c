"""Rasa's JSON training data, from before version 2."""

from pathlib import Path

from keras_nlu.data.contents import Contents
from keras_nlu.data.files import read_text
from keras_nlu.data.json_tree import parse_tree
from keras_nlu.data.validation import valid_example

DESCRIPTION = "Rasa JSON"


def recognises(path: Path) -> bool:
    return path.suffix.lower() == ".json" and not path.is_dir()


def read(path: Path) -> Contents:
    contents = Contents()
    data = parse_tree(read_text(path), str(path)).record("rasa_nlu_data")
    for record in data.records("common_examples"):
        text = record.field("text", str)
        slots = []
        for entity in record.records("entities"):
            start, end = entity.field("start", int), entity.field("end", int)
            value = entity.get("value")
            value = None if value == text[start:end] else value
            slots.append(
                {"name": entity.name("entity"), "start": start, "end": end, "value": value}
            )
        contents.examples.append(
            valid_example(text, record.get("intent"), slots, record.origin, contents.notes)
        )
    return contents
