"""The public corpora, as they lie in a data folder."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from keras_nlu import Dataset, load_dataset

NAMES = ("snips-70", "snips", "atis", "hwu64", "fb_es", "clinc150")


class Corpus(NamedTuple):
    train: Dataset
    validation: Dataset | None
    test: Dataset


def read_corpus(folder: Path, name: str) -> Corpus:
    if name == "snips-70":
        train, _, test = read_corpus(folder, "snips")
        return Corpus(_first_of_each_intent(train, 70), None, test)
    root = folder / name
    if name == "clinc150":
        file = root / "data_full.json"
        return Corpus(*(load_dataset(f"{file}#{split}") for split in ("train", "val", "test")))
    if name == "hwu64":
        return Corpus(load_dataset(root / "train.json"), None, load_dataset(root / "test.json"))
    splits = ("train", "valid" if name == "fb_es" else "dev", "test")
    return Corpus(*(load_dataset(root / split) for split in splits))


def _first_of_each_intent(dataset: Dataset, count: int) -> Dataset:
    seen: Counter[str | None] = Counter()
    kept = []
    for example in dataset:
        seen[example.intent] += 1
        if seen[example.intent] <= count:
            kept.append(example)
    return Dataset(tuple(kept))
