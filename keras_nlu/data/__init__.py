"""Labelled utterances: their types, their checks and the files that they come from."""

from pathlib import Path

from keras_nlu.data.example import Dataset, Example, SlotList, Span
from keras_nlu.data.loading import DataSource, load_dataset

HOME_TRAIN = Path(__file__).parent / "home" / "train.yml"
"""The bundled, model-labelled home-assistant examples."""
HOME_TEST = HOME_TRAIN.with_name("test.yml")
"""Further examples of the same intents, none of which is in `HOME_TRAIN`."""

__all__ = [
    "HOME_TEST",
    "HOME_TRAIN",
    "DataSource",
    "Dataset",
    "Example",
    "SlotList",
    "Span",
    "load_dataset",
]
