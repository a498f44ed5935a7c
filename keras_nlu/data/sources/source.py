"""A path that is being read, parsed once however many formats look at it."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from keras_nlu.data.messages import quote, quote_all
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.files import read_text, split_lines
from keras_nlu.data.sources.json_tree import parse_tree
from keras_nlu.data.sources.records import Record, as_record
from keras_nlu.data.sources.rows import Row
from keras_nlu.data.sources.workbooks import read_sheets
from keras_nlu.data.sources.yaml_tree import Node, parse_yaml
from keras_nlu.errors import NLUError

_PLAIN_SUFFIXES = ("", ".txt", ".tsv", ".train", ".dev", ".valid", ".test")
_FENCE = re.compile(r"(\s*+)```[\w-]* *(?=\n)")


class Source:
    """A file or a folder.

    Args:
        part: The split, sheet or language that was asked for, as in `data.json#test`.
    """

    def __init__(self, path: Path, part: str | None = None) -> None:
        self.path = path
        self.part = part
        self.has_parts = False
        self.notes = Notes()
        """What decoding found, which matters only if the file turns out to be data."""

    def is_file(self, *suffixes: str) -> bool:
        return self.path.suffix.lower() in suffixes and not self.path.is_dir()

    def is_plain(self) -> bool:
        """Whether this is a text file whose name doesn't tell its format."""
        return self.is_file(*_PLAIN_SUFFIXES)

    @cached_property
    def text(self) -> str:
        text = read_text(self.path, self.notes)
        # Data that was pasted from a chat or a manual may still be inside its code fence.
        if opening := _FENCE.match(text):
            text = opening[1] + text[opening.end() :].rstrip().removesuffix("```")
        return text

    @cached_property
    def lines(self) -> list[tuple[int, str]]:
        return split_lines(self.text)

    @cached_property
    def json(self) -> Any:
        return parse_tree(self.text, str(self.path))

    @cached_property
    def yaml(self) -> list[Node]:
        return parse_yaml(self.text, self.path, self.notes)

    @cached_property
    def sheets(self) -> dict[str, list[Row]]:
        return read_sheets(self.path)

    def json_record(self) -> Record:
        return as_record(self.json, f"{self.path}:1")

    def json_fields(self) -> dict[str, Any]:
        """The top-level fields if this is a JSON object, for recognising it."""
        return self.json if self.is_file(".json") and isinstance(self.json, dict) else {}

    def yaml_fields(self) -> dict[str, Node]:
        """The top-level fields of all documents if this is YAML, for recognising it."""
        documents = [node.value for node in self.yaml] if self.is_file(".yml", ".yaml") else []
        return {k: v for each in documents if isinstance(each, dict) for k, v in each.items()}

    def choose(self, parts: Sequence[str], default: str, kind: str, notes: Notes) -> str:
        """The part that was asked for. If none was, the default, and the others are reported."""
        self.has_parts = True
        if self.part is not None:
            if self.part not in parts:
                raise NLUError(
                    f"{self.path}: there is no {kind} {quote(self.part)}. "
                    f"Write one of these after the #: {', '.join(map(quote, parts))}."
                )
            return self.part
        chosen = default if default in parts or not parts else parts[0]
        if others := [part for part in parts if part != chosen]:
            notes.add(
                str(self.path),
                f"the {kind} {quote(chosen)} is read, and not {quote_all(others)}. "
                f"To choose, end the path as in {quote(f'{self.path.name}#{others[0]}')}.",
                kind=kind,
            )
        return chosen
