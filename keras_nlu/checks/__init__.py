"""What is wrong with a data set, found without training."""

from keras_nlu.checks.examples import cut_spans, thin_intents
from keras_nlu.checks.findings import Finding, Problem
from keras_nlu.checks.report import DataReport, check_dataset
from keras_nlu.checks.types import slot_types

__all__ = [
    "DataReport",
    "Finding",
    "Problem",
    "check_dataset",
    "cut_spans",
    "slot_types",
    "thin_intents",
]
