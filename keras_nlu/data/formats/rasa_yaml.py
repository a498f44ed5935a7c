"""Rasa's YAML training data, versions 2 and 3."""

from collections.abc import Iterator
from pathlib import Path

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats.common.rasa_sections import KINDS, add_section
from keras_nlu.data.messages import quote
from keras_nlu.data.notes import OddLines
from keras_nlu.data.sources.source import Source
from keras_nlu.data.sources.yaml_tree import Node
from keras_nlu.data.validation import check_keys
from keras_nlu.errors import NLUError

NAME = "rasa-yaml"


def recognises(source: Source) -> bool:
    return "nlu" in source.yaml_fields()


def read(source: Source) -> Contents:
    reader = _Reader(source.path)
    for document in source.yaml:
        reader.add_document(document)
    reader.odd.check(reader.kept)
    return reader.contents


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.contents = Contents()
        self.odd = OddLines(self.contents.notes)
        self.kept = 0

    def add_document(self, document: Node) -> None:
        if document.value == "":
            return
        if not isinstance(document.value, dict):
            raise NLUError(
                f"{self._origin(document)}: this is not Rasa's layout. "
                'Put the intents in a list under a top-level "nlu:".'
            )
        sections = document.value
        self._check_keys(sections, ("version", "nlu"))
        nlu = sections.get("nlu")
        if nlu is None or nlu.value == "":
            return
        if not isinstance(nlu.value, list):
            raise NLUError(
                f'{self._origin(nlu)}: "nlu" must be a list. Start each item with a dash, '
                'as in "- intent: Greet".'
            )
        for item in nlu.value:
            self._add_item(item)

    def _add_item(self, item: Node) -> None:
        origin = self._origin(item)
        fields = item.value if isinstance(item.value, dict) else {}
        kinds = [kind for kind in KINDS if kind in fields]
        if fields and not kinds and "examples" not in fields:
            key = next(iter(fields))
            self.contents.notes.add(origin, f"the item {quote(key)} is not used.", "item", key)
            return
        if len(kinds) != 1:
            found = ", ".join(map(quote, fields)) or "none"
            raise NLUError(
                f'{origin}: an item under "nlu" needs exactly one of the keys '
                f"{', '.join(KINDS)}, but its keys are: {found}. Check their spelling and indent."
            )
        [kind] = kinds
        self._check_keys(fields, (kind, "examples"))
        name = fields[kind].value
        if not isinstance(name, str) or not name.strip():
            raise NLUError(f'{origin}: the {kind} has no name. Write it as text after "{kind}:".')
        name = " ".join(name.split())
        entries = list(self._entries(fields["examples"])) if "examples" in fields else []
        self.kept += len(entries)
        add_section(self.contents, kind, name, entries, origin)

    def _entries(self, examples: Node) -> Iterator[tuple[str, str]]:
        """The text and the origin of each entry under `examples`."""
        found: Iterator[tuple[str, str]]
        if isinstance(examples.value, list):
            found = map(self._list_entry, examples.value)
        elif isinstance(examples.value, str) and examples.style != ">":  # ">" would join the lines
            found = self._block_entries(examples.value, examples)
        else:
            raise NLUError(
                f'{self._origin(examples)}: write "examples: |", and under it one example a line, '
                'each after "- ".'
            )
        for text, origin in found:
            if text.strip():
                yield " ".join(text.split()), origin
            else:
                self.odd.add(origin, "the text is empty. Write it or remove the line.")

    def _block_entries(self, block: str, node: Node) -> Iterator[tuple[str, str]]:
        for index, line in enumerate(map(str.strip, block.split("\n"))):
            # Only a literal block keeps the file's lines; it starts on the line after its "|".
            origin = f"{self._path}:{node.line + (index + 1 if node.style == '|' else 0)}"
            if line.startswith("-"):
                yield line[1:], origin
            elif line and not line.startswith("#"):
                self.odd.add(
                    origin,
                    f'each line under "examples: |" must start with "- ", unlike {quote(line)}. '
                    "Add it, or mend the indentation.",
                    kind="no dash",
                )

    def _list_entry(self, entry: Node) -> tuple[str, str]:
        text = entry
        if isinstance(entry.value, dict) and "text" in entry.value:
            self._check_keys(entry.value, ("text",))
            text = entry.value["text"]
        if not isinstance(text.value, str):
            raise NLUError(
                f"{self._origin(text)}: YAML doesn't read this example as text. "
                'Put it in quotes, or write "examples: |" above the list.'
            )
        return text.value, f"{self._path}:{text.line + (text.style in ('|', '>'))}"

    def _check_keys(self, fields: dict[str, Node], known: tuple[str, ...]) -> None:
        for key, node in fields.items():
            absent = tuple(name for name in known if name == key or name not in fields)
            check_keys([key], absent, self._origin(node), self.contents.notes)

    def _origin(self, node: Node) -> str:
        return f"{self._path}:{node.line}"
