"""Word features for training: each word's case class and entity class."""

from keras_nlu.annotators.rules import CASES, ENTITIES, annotate

__all__ = ["CASES", "ENTITIES", "annotate"]
