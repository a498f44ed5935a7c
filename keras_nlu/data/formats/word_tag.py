"""An utterance a line, as in `play:O jazz:B-genre <=> PlayMusic`."""

from pathlib import Path

from keras_nlu.data.contents import Contents
from keras_nlu.data.files import read_lines
from keras_nlu.data.tags import parse_tags
from keras_nlu.data.validation import valid_example

DESCRIPTION = "lines of word:TAG <=> intent"


def recognises(path: Path) -> bool:
    return path.suffix == "" and path.is_file() and any("<=>" in t for _, t in read_lines(path)[:1])


def read(path: Path) -> Contents:
    contents = Contents()
    for number, line in read_lines(path):
        origin = f"{path}:{number}"
        tagged, _, intent = line.rpartition("<=>")
        pairs = [item.rpartition(":") for item in tagged.split()]
        text, spans = parse_tags([pair[0] for pair in pairs], [pair[2] for pair in pairs], origin)
        contents.examples.append(valid_example(text, intent, spans, origin, contents.notes))
    return contents
