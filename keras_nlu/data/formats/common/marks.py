"""Inline marks: `[text](slot)`, `[text](slot:value)` and `[text]{"entity": "slot", ...}`."""

import re
from typing import Any

from keras_nlu.data.example import Example
from keras_nlu.data.messages import excerpt, quote
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.json_values import parse_json
from keras_nlu.data.validation import check_keys, valid_example
from keras_nlu.errors import NLUError

_JSON_KEYS = ("entity", "value", "role", "group")

# Marked text, up to where its label opens. Before JSON a space is harmless, while before a
# round bracket it may start an aside.
_MARK = re.compile(r"\[([^\[\]]*)\](?:(?=\(|\{|\[ ?\{)| (?=\{))")
_ROUND_LABEL = re.compile(r"\(([^()\[\]:]*)(?::((?:[^()\[\]]|\([^()\[\]]*\))*))?\)")

_UNCLOSED = re.compile(r'\[(?![^\[\]]*\])[^\[\]]*?(?:\(([\w.-]+)[:)]|\{ ?"entity" ?: ?"([^"]+)")')
_UNOPENED = re.compile(r'\][({]|\{ ?"entity"')
_SPACED = re.compile(r"\] \([\w.-]+[:)]")


class _MarkError(ValueError):
    """A fault in a mark, worded to go before "in: <the line>"."""


class _Text:
    """Text built piece by piece, with no space at its start and none doubled at a seam."""

    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.length = 0

    def add(self, piece: str) -> None:
        if not self.pieces or self.pieces[-1].endswith(" "):
            piece = piece.lstrip()
        if piece:
            self.pieces.append(piece)
            self.length += len(piece)


def has_marks(text: str) -> bool:
    return _MARK.search(text) is not None


def parse_marks(marked: str, intent: str | None, origin: str, notes: Notes) -> Example:
    """The example that `marked` spells, with each run of whitespace made one space."""
    line = " ".join(marked.split())
    text = _Text()
    slots = []
    position = 0
    try:
        while mark := _MARK.search(line, position):
            text.add(_plain(line[position : mark.start()], origin, notes))
            start = text.length
            text.add(mark[1])
            slot, position = _label(line, mark.end(), origin, notes)
            if not mark[1].strip():
                raise _MarkError("a mark has no text between its square brackets")
            if slot.get("value") == mark[1].strip():
                del slot["value"]
            end = text.length - mark[1].endswith(" ")
            slots.append({**slot, "start": start, "end": end})
        text.add(_plain(line[position:], origin, notes))
    except _MarkError as error:
        raise NLUError(f"{origin}: {error} in: {excerpt(line)}") from None
    return valid_example("".join(text.pieces).rstrip(), intent, slots, origin, notes)


def _plain(text: str, origin: str, notes: Notes) -> str:
    """Text between marks, which must not hold the remains of a broken one."""
    if unclosed := _UNCLOSED.search(text):
        raise _MarkError(f"the slot {quote(unclosed[1] or unclosed[2])} has no closing bracket")
    if _UNOPENED.search(text):
        raise _MarkError("a label has no [marked text] of its own before it (marks can't nest)")
    if _SPACED.search(text):
        notes.add(
            origin,
            "a space parts a mark from its slot, so both are read as text. Write [text](slot).",
        )
    elif "[" in text or "]" in text:
        notes.add(
            origin,
            "square brackets with no slot after them are read as text. "
            "To mark a slot, write [text](slot).",
        )
    return text


def _label(line: str, start: int, origin: str, notes: Notes) -> tuple[dict[str, Any], int]:
    """The fields of the slot whose label opens at `start`, and the offset past that label."""
    if line[start] == "(":
        return _round_label(line, start)
    try:
        label, end = parse_json(line, start)
    except ValueError as error:
        raise _MarkError(
            f'a label is not valid JSON ({error}). Write [text]{{"entity": "slot"}}'
        ) from None
    if isinstance(label, list):
        if len(label) > 1:
            notes.add(origin, "a mark has several slots, and only the first is used.")
        label = label[0]
    check_keys(label, _JSON_KEYS, origin, notes)
    name, value, role, group = map(label.get, _JSON_KEYS)
    if name is None:
        raise _MarkError('a label names no slot. Give it an "entity"')
    group = str(group) if type(group) is int else group
    return {"name": name, "value": value, "role": role, "group": group}, end


def _round_label(line: str, start: int) -> tuple[dict[str, Any], int]:
    label = _ROUND_LABEL.match(line, start)
    if label is None:
        raise _MarkError("a slot's name has no closing round bracket")
    # Some versions of Rasa's manual put the name in quotes.
    name = label[1].strip(" \"'")
    if not name:
        raise _MarkError("a mark names no slot. Write [text](slot)")
    return {"name": name, "value": (label[2] or "").strip() or None}, label.end()
