"""What Rasa's three layouts share: intents, synonyms, lookups and regexes."""

from collections.abc import Sequence
from pathlib import Path

from keras_nlu.data.contents import Contents, ListEntry, PatternEntry, Synonym
from keras_nlu.data.example import Example
from keras_nlu.data.formats.common.marks import parse_marks
from keras_nlu.data.messages import quote
from keras_nlu.data.sources.files import read_lines, reading
from keras_nlu.data.validation import valid_list, valid_name

KINDS = ("intent", "synonym", "lookup", "regex")

Entries = Sequence[tuple[str, str]]  # each text, with its origin


def add_section(contents: Contents, kind: str, name: str, entries: Entries, origin: str) -> None:
    name = valid_name(name, f"the name of the {kind}", origin)
    if not entries:
        contents.notes.add(origin, f"the {kind} {quote(name)} has no examples.", "empty", name)
    elif kind == "regex":
        contents.patterns += (PatternEntry(name, text, at, imported=True) for text, at in entries)
    elif kind == "intent":
        for text, place in entries:
            add_example(contents, parse_marks(text, name, place, contents.notes))
    elif kind == "synonym":
        for text, place in entries:
            contents.synonyms.append(
                Synonym(valid_name(text, "a synonym", place), name, None, place)
            )
    else:
        values = valid_list([text for text, _ in entries], False, origin)
        contents.lookups.append(ListEntry(name, values, origin))


def add_example(contents: Contents, example: Example) -> None:
    """Add an example. As in Rasa, a value given in a mark defines a synonym too."""
    contents.examples.append(example)
    for span in example.slots:
        text = example.text[span.start : span.end]
        if isinstance(span.value, str) and span.value.strip():
            value = valid_name(span.value, "a slot's value", example.origin)
            contents.synonyms.append(Synonym(text, value, span.name, example.origin))


def lookup_file(name: str, beside: Path, origin: str, contents: Contents) -> Entries:
    """The lines of the text file that a lookup names.

    Rasa starts the path at the project's root. It must lead to a .txt file in the data's own
    folder, so that a downloaded data set can't put a private file into a model.
    """
    folder = beside.resolve().parent
    root = folder.parent if folder.parent.name == "data" else folder
    for base in (folder, root.parent) if name.isprintable() else ():
        with reading(base / name):
            path = (base / name.replace("\\", "/")).resolve()
            if path.suffix == ".txt" and path.is_relative_to(root) and path.is_file():
                contents.files.append(path)
                lines = read_lines(path, contents.notes)
                return [(" ".join(text.split()), f"{path}:{n}") for n, text in lines]
    contents.notes.add(
        origin,
        f"the lookup file {quote(name)} is not read, as it is no .txt file under {root}. "
        "Move it there, or write its values in this file.",
        kind="lookup file",
        name=name,
    )
    return []
