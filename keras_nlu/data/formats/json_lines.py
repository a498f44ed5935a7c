"""The package's own format: a JSON object a line, each an example, a list or a slot's type."""

import json
from dataclasses import asdict
from typing import Any

from keras_nlu.data.contents import Contents, ListEntry, Notes, TypeEntry
from keras_nlu.data.example import Dataset
from keras_nlu.data.json_values import parse_line
from keras_nlu.data.source import Source
from keras_nlu.data.validation import check_keys, valid_example, valid_list, valid_name
from keras_nlu.errors import NLUError

NAME = "jsonl"

_EXAMPLE_KEYS = ("text", "intent", "slots", "columns")
_LIST_KEYS = ("list", "values", "closed")
_TYPE_KEYS = ("slot", "type")


def recognises(source: Source) -> bool:
    return source.is_file(".jsonl", ".ndjson")


def read(source: Source) -> Contents:
    contents = Contents()
    for number, line in source.lines:
        origin = f"{source.path}:{number}"
        _add(contents, parse_line(line, origin), origin)
    return contents


def write(dataset: Dataset, notes: Notes) -> str:
    records: list[dict[str, Any]] = [{"slot": s, "type": kind} for s, kind in dataset.types.items()]
    for slot, known in dataset.lists.items():
        records.append({"list": slot, "values": dict(known.values), "closed": known.closed})
    for example in dataset:
        slots = [_without_nulls(asdict(span)) for span in example.slots]
        fields = (example.text, example.intent, slots or None, example.columns or None)
        records.append(_without_nulls(dict(zip(_EXAMPLE_KEYS, fields, strict=True))))
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _without_nulls(record: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value is not None}


def _add(contents: Contents, record: dict[str, Any], origin: str) -> None:
    notes = contents.notes
    if "text" in record:
        check_keys(record, _EXAMPLE_KEYS, origin, notes)
        text, intent, slots, columns = map(record.get, _EXAMPLE_KEYS)
        contents.examples.append(valid_example(text, intent, slots, origin, notes, columns))
    elif "list" in record:
        check_keys(record, _LIST_KEYS, origin, notes)
        slot = valid_name(record["list"], "a list's name", origin)
        slot_list = valid_list(record.get("values"), record.get("closed", False), origin)
        contents.lists.append(ListEntry(slot, slot_list, origin))
    elif "slot" in record:
        check_keys(record, _TYPE_KEYS, origin, notes)
        slot = valid_name(record["slot"], "a slot's name", origin)
        kind = valid_name(record.get("type"), "a slot's type", origin)
        contents.types.append(TypeEntry(slot, kind, origin))
    else:
        check_keys(record, ("text", "list"), origin, notes)
        raise NLUError(
            f'{origin}: this record is of no known kind. Give it "text" for an example, '
            '"list" for a slot\'s values or "slot" for a slot\'s type.'
        )
