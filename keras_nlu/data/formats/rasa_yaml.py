"""Rasa's YAML training data, versions 2 and 3."""

from collections.abc import Iterator
from pathlib import Path

from keras_nlu.data.contents import Contents, ListEntry, Synonym
from keras_nlu.data.example import SlotList
from keras_nlu.data.marks import parse_marks
from keras_nlu.data.messages import excerpt, quote
from keras_nlu.data.validation import check_keys
from keras_nlu.data.yaml_tree import Node, read_yaml
from keras_nlu.errors import NLUError

DESCRIPTION = "Rasa YAML (.yml, .yaml)"

_KINDS = ("intent", "synonym", "lookup", "regex")


def recognises(path: Path) -> bool:
    return path.suffix.lower() in (".yml", ".yaml") and not path.is_dir()


def read(path: Path) -> Contents:
    reader = _Reader(path)
    for document in read_yaml(path):
        reader.add_document(document)
    return reader.contents


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.contents = Contents()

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
        kinds = [kind for kind in _KINDS if kind in fields]
        if len(kinds) != 1:
            found = ", ".join(map(quote, fields)) or "none"
            raise NLUError(
                f'{origin}: an item under "nlu" needs exactly one of the keys '
                f"{', '.join(_KINDS)}, but its keys are: {found}. Check their spelling and indent."
            )
        [kind] = kinds
        if kind == "regex":
            self.contents.notes.add(origin, "regexes are not used.")
            return
        self._check_keys(fields, (kind, "examples"))
        name = fields[kind].value
        if not isinstance(name, str) or not name.strip():
            raise NLUError(f'{origin}: the {kind} has no name. Write it as text after "{kind}:".')
        name = " ".join(name.split())
        entries = list(self._entries(fields["examples"])) if "examples" in fields else []
        if not entries:
            self.contents.notes.add(origin, f"the {kind} {quote(name)} has no examples.")
        elif kind == "intent":
            for text, place in entries:
                self._add_example(text, name, place)
        elif kind == "synonym":
            self.contents.synonyms += (Synonym(text, name, None, place) for text, place in entries)
        else:
            values = SlotList({text: () for text, _ in entries})
            self.contents.lookups.append(ListEntry(name, values, origin))

    def _add_example(self, marked: str, intent: str, origin: str) -> None:
        example = parse_marks(marked, intent, origin, self.contents.notes)
        self.contents.examples.append(example)
        # In Rasa a value given in a mark defines a synonym too.
        for span in example.slots:
            if isinstance(span.value, str) and span.value.strip():
                text = example.text[span.start : span.end]
                self.contents.synonyms.append(Synonym(text, span.value.strip(), span.name, origin))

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
            if not text.strip():
                raise NLUError(f"{origin}: the text is empty. Write it or remove the line.")
            yield " ".join(text.split()), origin

    def _block_entries(self, block: str, node: Node) -> Iterator[tuple[str, str]]:
        for index, line in enumerate(map(str.strip, block.split("\n"))):
            # Only a literal block keeps the file's lines; it starts on the line after its "|".
            origin = f"{self._path}:{node.line + (index + 1 if node.style == '|' else 0)}"
            if line.startswith("-"):
                yield line[1:], origin
            elif line and not line.startswith("#"):
                raise NLUError(
                    f'{origin}: each line under "examples: |" must start with "- ". '
                    f"Add it, or mend the indentation, in: {excerpt(line)}"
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
