"""Paths, data sets and examples, each checked and all made into one data set."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from keras_nlu.data.contents import Contents, ListEntry, Notes, TypeEntry
from keras_nlu.data.example import Dataset, Example, SlotList
from keras_nlu.data.merging import merge
from keras_nlu.data.messages import quote
from keras_nlu.data.paths import read_paths
from keras_nlu.data.validation import valid_example, valid_list, valid_name
from keras_nlu.errors import NLUError


def assemble(source: object, format: str | None) -> tuple[Dataset, list[str]]:
    """The data set, and the warnings about it."""
    items = _items(source)
    parts = list(_parts(items, format))
    messages = [message for part in parts for message in part.notes.messages()]
    if not any(part.examples for part in parts):
        paths = ", ".join(str(item) for item in items if isinstance(item, str | os.PathLike))
        problem = f"{paths}: there are no examples" if paths else "The data set has no examples"
        cause = f" ({messages[0]})" if messages else ""
        raise NLUError(f"{problem}. Add at least one labelled utterance.{cause}")
    notes = Notes()
    dataset = merge(parts, notes)
    return dataset, messages + notes.messages()


def _items(source: object) -> list[object]:
    if isinstance(source, Iterable) and not isinstance(source, str | bytes | Mapping | Dataset):
        return list(source)
    return [source]


def _parts(items: Sequence[object], format: str | None) -> Iterator[Contents]:
    paths = {
        number: Path(os.fsdecode(item))
        for number, item in enumerate(items, 1)
        if isinstance(item, str | os.PathLike) and os.fspath(item)
    }
    read = dict(zip(paths, read_paths(list(paths.values()), format), strict=True))
    # Neighbouring examples share one part, so that a warning about them comes once.
    loose = Contents()
    for number, item in enumerate(items, 1):
        if isinstance(item, Example):
            _add_example(loose, item, number)
            continue
        yield loose
        loose = Contents()
        if isinstance(item, Dataset):
            yield _dataset_contents(item)
        elif number in read:
            yield from read[number]
        else:
            raise NLUError(
                f"{quote(item)} can't be used as data. "
                "Pass a path, a Dataset, or a list of paths or of Example."
            )
    yield loose


def _add_example(contents: Contents, example: object, number: int) -> None:
    if not isinstance(example, Example):
        raise NLUError(f"example {number}: a Dataset holds Examples, not {quote(example)}.")
    origin = example.origin or f"example {number}"
    contents.examples.append(
        valid_example(
            example.text, example.intent, example.slots, origin, contents.notes, example.columns
        )
    )


def _dataset_contents(dataset: Dataset) -> Contents:
    contents = Contents()
    for number, example in enumerate(dataset.examples, 1):
        _add_example(contents, example, number)
    for slot, given in dataset.lists.items():
        origin = f"Dataset.lists[{quote(slot)}]"
        values, closed = (
            (given.values, given.closed) if isinstance(given, SlotList) else (given, False)
        )
        name = valid_name(slot, "a slot's name", origin)
        contents.lists.append(ListEntry(name, valid_list(values, closed, origin), origin))
    for slot, kind in dataset.types.items():
        origin = f"Dataset.types[{quote(slot)}]"
        name = valid_name(slot, "a slot's name", origin)
        contents.types.append(TypeEntry(name, valid_name(kind, "a slot's type", origin), origin))
    return contents
