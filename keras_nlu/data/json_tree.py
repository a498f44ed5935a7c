"""JSON files as objects that know their line and check the types of their fields."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any, TypeVar

from keras_nlu.data.contents import Notes
from keras_nlu.data.json_values import without_repeats
from keras_nlu.data.messages import quote
from keras_nlu.data.validation import valid_name
from keras_nlu.errors import NLUError

_T = TypeVar("_T")
_STRING_OR_BRACE = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"?|([{}])')
_KINDS = {str: "text", list: "a list", int: "a whole number", bool: "true or false"}


class Record(dict[str, Any]):
    """A JSON object. An absent field and a null one are the same."""

    __slots__ = ("origin",)
    origin: str

    def name(self, key: str) -> str:
        return valid_name(self.get(key), f'"{key}"', self.origin)

    def field(self, key: str, kind: type[_T], default: _T | None = None) -> _T:
        value = self.get(key)
        value = default if value is None else value
        if not isinstance(value, kind):
            raise self._wrong(key, _KINDS.get(kind, "an object"), value)
        return value

    def record(self, key: str) -> "Record":
        empty = Record()
        empty.origin = self.origin
        return self.field(key, Record, empty)

    def records(self, key: str) -> list["Record"]:
        return self._items(key, Record, "a list of objects")

    def texts(self, key: str) -> list[str]:
        """The strings of a list, without blank ones and stray spaces."""
        texts = self._items(key, str, "a list of texts")
        return [" ".join(text.split()) for text in texts if text.strip()]

    def note_unused(self, used: Collection[str], notes: Notes) -> None:
        """Report each other key that says something."""
        for key, value in self.items():
            if value and key not in used:
                notes.add(self.origin, f"the key {quote(key)} is not used.")

    def _items(self, key: str, kind: type[_T], wanted: str) -> list[_T]:
        items = self.field(key, list, [])
        for item in items:
            if not isinstance(item, kind):
                raise self._wrong(key, wanted, items)
        return items

    def _wrong(self, key: str, wanted: str, value: object) -> NLUError:
        found = "it is missing" if value is None else f"it is {quote(value)}"
        return NLUError(f"{self.origin}: {quote(key)} must be {wanted}, but {found}.")


def parse_tree(text: str, name: str) -> Any:
    """The one JSON value in `text`, with each object a `Record`. Messages call the file `name`."""
    lines = _object_lines(text)

    def record(pairs: list[tuple[str, Any]]) -> Record:
        origin = f"{name}:{next(lines)}"
        try:
            made = Record(without_repeats(pairs))
        except ValueError as error:
            raise NLUError(f"{origin}: {error}. Remove one.") from None
        made.origin = origin
        return made

    try:
        return json.loads(text, object_pairs_hook=record)
    except json.JSONDecodeError as error:
        raise NLUError(
            f"{name}:{error.lineno}: this is not valid JSON ({error.msg.removesuffix(' at')} at "
            f"column {error.colno}). Check the commas, quotes and brackets there."
        ) from None
    except (RecursionError, ValueError):
        raise NLUError(
            f"{name}: the JSON is nested too deeply or holds an overlong number. Simplify it."
        ) from None


def _object_lines(text: str) -> Iterator[int]:
    """The line on which each object opens, in the order in which the decoder finishes them."""
    opened: list[int] = []
    line, counted = 1, 0
    for match in _STRING_OR_BRACE.finditer(text):
        if match[1] == "{":
            line += text.count("\n", counted, match.start())
            counted = match.start()
            opened.append(line)
        elif match[1]:
            yield opened.pop()
