"""Word features for training: each word's case class and entity class."""

from keras_nlu.annotators.bert_annotator import BertAnnotator
from keras_nlu.annotators.cache import CachedAnnotator
from keras_nlu.annotators.classes import CASES, ENTITIES, Annotation, Annotator
from keras_nlu.annotators.stanza_annotator import StanzaAnnotator

__all__ = [
    "CASES",
    "ENTITIES",
    "Annotation",
    "Annotator",
    "BertAnnotator",
    "CachedAnnotator",
    "StanzaAnnotator",
]
