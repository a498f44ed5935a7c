"""A measure's mean over all slots, and over each."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from statistics import fmean
from typing import NamedTuple

from keras_nlu.data import Dataset, DataSource, load_dataset
from keras_nlu.errors import NLUError


class SlotMeans(NamedTuple):
    overall: float
    by_slot: Mapping[str, float]
    """The highest first."""


def slot_means(values: Iterable[tuple[str, float]]) -> SlotMeans:
    of_slot = defaultdict(list)
    for name, value in values:
        of_slot[name].append(value)
    means = sorted(((name, fmean(its)) for name, its in of_slot.items()), key=lambda m: -m[1])
    return SlotMeans(fmean(value for its in of_slot.values() for value in its), dict(means))


def with_slots(data: DataSource) -> Dataset:
    dataset = load_dataset(data)
    if not any(example.slots for example in dataset):
        raise NLUError("this analysis is about slots, and the examples have none; mark some")
    return dataset
