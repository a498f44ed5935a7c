"""YAML as a tree of text with line numbers.

Nothing is constructed or converted, so no tag runs code and `on`, `no` and `123` stay text.
The tree is built from the parser's events, because libyaml's own composer recurses without limit.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keras_nlu.data.messages import excerpt, quote
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.records import Record, as_record
from keras_nlu.errors import NLUError

if TYPE_CHECKING:
    from yaml import Event

MAX_DEPTH = 50
MAX_ALIASED_SIZE = 1_000_000
"""The most that aliases may add to a file, counting one for each node and each character."""

_STRAY_SPACE = re.compile(r"(?:^ *-?|:(?=\xa0))([\t\xa0])")
_COMMENT = re.compile(r"[ \t]+(#[^\n]*)")
_KEYS_OF_TEXTS = ("text", "in")


@dataclass(frozen=True, slots=True)
class Node:
    """A scalar, a list or a mapping."""

    value: "str | list[Node] | dict[str, Node]"
    line: int
    """Where it starts, from 1. A list or mapping under a key starts at that key."""
    style: str = ""
    """For a scalar, the quote or block sign that opens it."""
    size: int = 1
    """Its nodes and characters, with aliases written out."""


def parse_yaml(text: str, path: Path, notes: Notes) -> list[Node]:
    """The documents of a YAML file."""
    try:
        import yaml
    except ImportError:
        raise NLUError(f"{path}: reading YAML needs PyYAML. Run: pip install pyyaml") from None

    loader = yaml.CSafeLoader if yaml.__with_libyaml__ else yaml.SafeLoader
    try:
        return _Composer(text, path, yaml.parse(text, Loader=loader), notes).children(depth=0)
    except yaml.MarkedYAMLError as error:
        lines = text.split("\n")
        line = min(error.problem_mark.line + 1 if error.problem_mark else 1, len(lines))
        problem = ", ".join(filter(None, (error.context, error.problem)))
        raise NLUError(
            f"{path}:{line}: this is not valid YAML ({problem}). {_advice(lines, line)}"
        ) from None
    except yaml.reader.ReaderError as error:
        character = chr(error.character)
        line = text.count("\n", 0, max(text.find(character), 0)) + 1
        raise NLUError(
            f"{path}:{line}: YAML doesn't allow the character U+{ord(character):04X}. "
            "Remove it, and save the file as UTF-8."
        ) from None


def to_records(documents: list[Node], path: Path) -> list[Record]:
    """The documents that aren't empty, each of which must be a mapping."""
    filled = (document for document in documents if document.value != "")
    return [as_record(_plain(node, path), f"{path}:{node.line}") for node in filled]


def _plain(node: Node, path: Path) -> Any:
    value = node.value
    if isinstance(value, str):
        return value if value or node.style else None
    if isinstance(value, list):
        return [_plain(item, path) for item in value]

    def origins(key: str) -> list[str]:
        items = value[key].value
        return [f"{path}:{item.line}" for item in items] if isinstance(items, list) else []

    fields = {key: _plain(item, path) for key, item in value.items()}
    return Record(fields, f"{path}:{node.line}", origins)


def _advice(lines: list[str], line: int) -> str:
    # The parser often stumbles one line after the cause.
    for number in range(line, max(line - 2, 0), -1):
        if stray := _STRAY_SPACE.search(lines[number - 1]):
            kind = "tab" if stray[1] == "\t" else "no-break space"
            return f"Replace the {kind} on line {number} with ordinary spaces."
    return (
        "Check the indentation, the quotes (which text that starts with [ or { needs), and that "
        f'"examples:" ends in "|", at or above: {excerpt(lines[line - 1].strip())}'
    )


class _Composer:
    def __init__(self, text: str, path: Path, events: Iterator["Event"], notes: Notes) -> None:
        self._text = text
        self._notes = notes
        self._path = path
        self._events = events
        self._anchors: dict[str, Node] = {}
        self._aliased_size = 0

    def children(self, depth: int, is_mapping: bool = False) -> list[Node]:
        """The nodes up to the end of the open collection, or of the file."""
        import yaml

        nodes: list[Node] = []
        for event in self._events:
            if isinstance(event, yaml.CollectionEndEvent):
                break
            if not isinstance(event, yaml.NodeEvent):
                continue
            line = event.start_mark.line + 1 if event.start_mark else 1
            if isinstance(event, yaml.AliasEvent):
                nodes.append(self._alias(event.anchor or "", line))
                continue
            if isinstance(event, yaml.ScalarEvent):
                node = Node(event.value, line, event.style or "", 1 + len(event.value))
                if not event.style and event.end_mark:
                    is_text = not is_mapping or (bool(nodes) and nodes[-1].value in _KEYS_OF_TEXTS)
                    self._note_comment(event.end_mark.index, line, is_text)
            else:
                node = self._collection(isinstance(event, yaml.MappingStartEvent), line, depth)
            if event.anchor:
                self._anchors[event.anchor] = node
            nodes.append(node)
        return nodes

    def _note_comment(self, end: int, line: int, is_text: bool) -> None:
        """Report a `#` after unquoted text, where its writer may not have meant a comment."""
        comment = _COMMENT.match(self._text, end)
        if comment and (is_text or comment[1][1:2].isdigit()):
            self._notes.add(
                f"{self._path}:{line}",
                f"YAML reads {quote(comment[1])} as a comment, so the text ends before it. "
                "If it is part of the text, put the whole text in quotes.",
                kind="comment",
            )

    def _collection(self, is_mapping: bool, line: int, depth: int) -> Node:
        if depth >= MAX_DEPTH:
            raise NLUError(
                f"{self._path}:{line}: the YAML is nested more than {MAX_DEPTH} levels deep. "
                "Flatten it."
            )
        nodes = self.children(depth + 1, is_mapping)
        size = 1 + sum(node.size for node in nodes)
        return Node(self._mapping(nodes) if is_mapping else nodes, line, size=size)

    def _mapping(self, nodes: list[Node]) -> dict[str, Node]:
        mapping: dict[str, Node] = {}
        for key, value in zip(nodes[::2], nodes[1::2], strict=True):
            origin = f"{self._path}:{key.line}"
            if not isinstance(key.value, str):
                raise NLUError(f"{origin}: a key must be text. Put it in quotes.")
            if key.value in mapping:
                raise NLUError(
                    f"{origin}: the key {quote(key.value)} is repeated. "
                    'Remove one, or start a new item with "- ".'
                )
            is_scalar = isinstance(value.value, str)
            mapping[key.value] = value if is_scalar else replace(value, line=key.line)
        return mapping

    def _alias(self, anchor: str, line: int) -> Node:
        origin = f"{self._path}:{line}"
        if anchor not in self._anchors:
            raise NLUError(
                f"{origin}: the alias *{excerpt(anchor)} has no finished anchor before it. "
                "Define it first or, if it is text, put it in quotes."
            )
        node = self._anchors[anchor]
        self._aliased_size += node.size
        if self._aliased_size > MAX_ALIASED_SIZE:
            raise NLUError(
                f"{origin}: aliases add more than {MAX_ALIASED_SIZE:,} characters to the file. "
                "Use fewer of them."
            )
        return node
