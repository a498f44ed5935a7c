"""The public corpora, as they lie in a data folder."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks import speech
from keras_nlu import Dataset, Example, Span, load_dataset

NAMES = ("snips-70", "snips", "atis", "hwu64", "fb_es", "clinc150", "hint3", "restaurants8k")


class Corpus(NamedTuple):
    train: Dataset
    validation: Dataset | None
    test: Dataset


class Turn(NamedTuple):
    example: Example
    labels: list[Span]
    """All its slots, even those that overlap, as `8:00 tonight` and `tonight` do."""
    requested: list[str]
    """The slots that the assistant had just asked for."""


def training_splits(folder: Path, name: str) -> tuple[Dataset, Dataset | None]:
    """The training and validation data of a public corpus, or of one of our own assistants."""
    return (
        (speech.training_data(name), None)
        if name in speech.ASSISTANTS
        else read_corpus(folder, name)[:2]
    )


def read_corpus(folder: Path, name: str) -> Corpus:
    if name == "snips-70":
        train, _, test = read_corpus(folder, "snips")
        return Corpus(_first_of_each_intent(train, 70), None, test)
    root = folder / name
    if name == "hint3":
        train, test = (load_dataset(root / f"curekart_{split}.csv") for split in ("train", "test"))
        outside = {"NO_NODES_DETECTED": "out_of_scope"}
        named = (replace(e, intent=outside.get(e.intent or "", e.intent)) for e in test)
        return Corpus(train, None, Dataset(tuple(named)))
    if name == "clinc150":
        file = root / "data_full.json"
        return Corpus(*(load_dataset(f"{file}#{split}") for split in ("train", "val", "test")))
    if name.startswith("restaurants8k"):
        train, test = (
            Dataset(tuple(turn.example for turn in turns), types={"date": "date", "time": "time"})
            for turns in restaurant_turns(folder, held_out=name.endswith("-dev"))
        )
        return Corpus(train, None, test)
    if name == "hwu64":
        return Corpus(load_dataset(root / "train.json"), None, load_dataset(root / "test.json"))
    splits = ("train", "valid" if name == "fb_es" else "dev", "test")
    return Corpus(*(load_dataset(root / split) for split in splits))


def restaurant_turns(folder: Path, held_out: bool) -> tuple[list[Turn], list[Turn]]:
    """Restaurants-8k's 256 training turns and its test turns.

    It has no dev split. With `held_out`, as `restaurants8k-dev`, every third training turn is one.
    """

    def read(file: str) -> list[Turn]:
        return list(map(_turn, json.loads((folder / "restaurants8k" / file).read_bytes())))

    train = read("train_5.json")
    if held_out:
        return [turn for index, turn in enumerate(train) if index % 3], train[::3]
    return train, read("test.json")


def _turn(record: dict[str, Any]) -> Turn:
    spans = [
        Span(label["slot"], label["valueSpan"].get("startIndex", 0), label["valueSpan"]["endIndex"])
        for label in record.get("labels", ())
    ]
    apart: list[Span] = []
    for span in sorted(spans, key=lambda span: span.start):
        if not apart or apart[-1].end <= span.start:
            apart.append(span)
    example = Example(record["userInput"].get("text", ""), None, tuple(apart))
    return Turn(example, spans, record.get("context", {}).get("requestedSlots", []))


def _first_of_each_intent(dataset: Dataset, count: int) -> Dataset:
    seen: Counter[str | None] = Counter()
    kept = []
    for example in dataset:
        seen[example.intent] += 1
        if seen[example.intent] <= count:
            kept.append(example)
    return Dataset(tuple(kept))
