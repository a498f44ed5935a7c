"""The tables of `phrases.yml`."""

from collections.abc import Mapping
from functools import cache
from importlib import resources

import yaml

from keras_nlu.training.augmentation.english import Words, words_of


@cache
def phrases() -> Mapping[str, list[Words]]:
    tables = yaml.safe_load(resources.files(__package__).joinpath("phrases.yml").read_bytes())
    return {name: list(map(words_of, table.split(","))) for name, table in tables.items()}
