"""Word features for training: each word's case class and entity class."""

from keras_nlu.annotators.classes import (
    CASES,
    ENTITIES,
    NUMERIC_ENTITIES,
    Annotation,
    Annotator,
    class_indices,
)
from keras_nlu.annotators.rules import annotate

__all__ = [
    "CASES",
    "ENTITIES",
    "NUMERIC_ENTITIES",
    "Annotation",
    "Annotator",
    "annotate",
    "class_indices",
]
