"""Data sets written to files."""

import os
import warnings
from pathlib import Path

from keras_nlu.data.example import Dataset
from keras_nlu.data.formats import json_lines, rasa_yaml_writer
from keras_nlu.data.loading import DataSource
from keras_nlu.data.loading.assembly import assemble
from keras_nlu.data.notes import Notes
from keras_nlu.errors import NLUError, NLUWarning
from keras_nlu.files import check_output, replacing

WRITERS = {
    ".jsonl": json_lines.write,
    ".yml": rasa_yaml_writer.write,
    ".yaml": rasa_yaml_writer.write,
}


def convert(source: DataSource, path: Path, format: str | None = None) -> Dataset:
    """Read data and write it to `path`, which must not be one of the files that are read."""
    check_output(path, *WRITERS)
    assembly = assemble(source, format)
    if path.exists() and any(map(path.samefile, assembly.files)):
        raise NLUError(
            f"{path}: this is one of the files that are read, and writing it would erase whatever "
            "else it holds. Give the output another name, outside the data."
        )
    for message in assembly.warnings:
        warnings.warn(message, NLUWarning, stacklevel=2)
    write_dataset(assembly.dataset, path)
    return assembly.dataset


def write_dataset(dataset: Dataset, path: str | os.PathLike[str]) -> None:
    """Write JSON Lines or Rasa YAML, by the path's suffix, and warn of whatever is lost."""
    path = Path(path)
    check_output(path, *WRITERS)
    notes = Notes()
    text = WRITERS[path.suffix](dataset, notes)
    with replacing(path) as draft:
        # A lone surrogate has no UTF-8, and its escape is JSON's own.
        draft.write_bytes(text.encode("utf-8", "backslashreplace"))
    for message in notes.messages():
        warnings.warn(message, NLUWarning, stacklevel=2)
