"""Three assistants, and what people say to them. README.md describes the files."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from keras_nlu import Dataset, Example, Span, load_dataset

ASSISTANTS = ("home", "messages", "car")
_FOLDER = Path(__file__).parent
_MARK = re.compile(r"([^\[]*)(?:\[(.*?)\]\((\w+)\))?")


class Line(NamedTuple):
    kind: str
    parts: tuple[Example, ...]
    """Each request in the utterance. One that the assistant must not act on has no intent."""
    expect: str | None

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)


def training_data(assistant: str) -> Dataset:
    data = load_dataset(_FOLDER / assistant / "train.yml")
    types = json.loads((_FOLDER / assistant / "types.json").read_bytes())
    return Dataset(data.examples, data.lists, types)


def lines(assistant: str, split: str) -> list[Line]:
    records = map(json.loads, (_FOLDER / assistant / f"{split}.jsonl").read_bytes().splitlines())
    return [
        Line(one["kind"], tuple(marked_example(*part) for part in one["parts"]), one.get("expect"))
        for one in records
    ]


def marked_example(intent: str | None, marked: str) -> Example:
    text, slots = "", []
    for outside, inside, name in _MARK.findall(marked):
        text += outside + inside
        slots += [Span(name, len(text) - len(inside), len(text))] if name else []
    return Example(text, intent, tuple(slots))
