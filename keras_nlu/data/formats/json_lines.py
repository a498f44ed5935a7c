"""The package's own format: a JSON object a line, each an example, a list or a slot's type."""

from pathlib import Path
from typing import Any

from keras_nlu.data.contents import Contents, ListEntry, TypeEntry
from keras_nlu.data.files import read_lines
from keras_nlu.data.json_values import parse_json
from keras_nlu.data.messages import excerpt
from keras_nlu.data.validation import check_keys, valid_example, valid_list, valid_name
from keras_nlu.errors import NLUError

DESCRIPTION = "JSON Lines (.jsonl)"

_EXAMPLE_KEYS = ("text", "intent", "slots")
_LIST_KEYS = ("list", "values", "closed")
_TYPE_KEYS = ("slot", "type")


def recognises(path: Path) -> bool:
    return path.suffix.lower() in (".jsonl", ".ndjson") and not path.is_dir()


def read(path: Path) -> Contents:
    contents = Contents()
    for number, line in read_lines(path):
        origin = f"{path}:{number}"
        _add(contents, _record(line.strip(), origin), origin)
    return contents


def _record(line: str, origin: str) -> dict[str, Any]:
    try:
        record, end = parse_json(line)
        if end < len(line):
            raise ValueError("more follows the first value")
        if not isinstance(record, dict):
            raise ValueError("its value is of another type")
    except ValueError as error:
        raise NLUError(
            f"{origin}: this line is not a JSON object ({error}). "
            f"Write one whole object a line, instead of: {excerpt(line)}"
        ) from None
    return record


def _add(contents: Contents, record: dict[str, Any], origin: str) -> None:
    notes = contents.notes
    if "text" in record:
        check_keys(record, _EXAMPLE_KEYS, origin, notes)
        text, intent, slots = map(record.get, _EXAMPLE_KEYS)
        contents.examples.append(valid_example(text, intent, slots, origin, notes))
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
