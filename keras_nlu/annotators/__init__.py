"""Word features for training: each word's case class and entity class."""

from keras_nlu.annotators.bert_annotator import BertAnnotator
from keras_nlu.annotators.cache import CachedAnnotator
from keras_nlu.annotators.classes import (
    CASES,
    ENTITIES,
    NUMERIC_ENTITIES,
    Annotation,
    Annotator,
    class_indices,
)
from keras_nlu.annotators.named import ANNOTATORS, named_annotator
from keras_nlu.annotators.rules import annotate
from keras_nlu.annotators.stanza_annotator import StanzaAnnotator

__all__ = [
    "ANNOTATORS",
    "CASES",
    "ENTITIES",
    "NUMERIC_ENTITIES",
    "Annotation",
    "Annotator",
    "BertAnnotator",
    "CachedAnnotator",
    "StanzaAnnotator",
    "annotate",
    "class_indices",
    "named_annotator",
]
