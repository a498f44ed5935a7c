"""The fifteen slot taggers of Gobbi, Stepanov and Riccardi (2018), behind one interface."""

from keras_nlu.taggers.catalogue import TAGGERS
from keras_nlu.taggers.tagger import Tagger

__all__ = ["TAGGERS", "Tagger"]
