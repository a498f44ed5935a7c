"""The Transformer-NLU paper's analyses."""

from keras_nlu.analysis.probe import probe_slots
from keras_nlu.analysis.seeds import Spread, error_reduction, spread
from keras_nlu.analysis.slot_means import SlotMeans
from keras_nlu.analysis.titles import match_titles

__all__ = ["SlotMeans", "Spread", "error_reduction", "match_titles", "probe_slots", "spread"]
