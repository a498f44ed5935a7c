"""Data sets written to files."""

import os
import warnings
from pathlib import Path

from keras_nlu.data.contents import Notes
from keras_nlu.data.example import Dataset
from keras_nlu.data.formats import json_lines, rasa_yaml_writer
from keras_nlu.errors import NLUWarning
from keras_nlu.files import check_output, replacing

WRITERS = {
    ".jsonl": json_lines.write,
    ".yml": rasa_yaml_writer.write,
    ".yaml": rasa_yaml_writer.write,
}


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
