"""The Transformer-NLU paper's analyses."""

from keras_nlu.analysis.seeds import Spread, error_reduction, spread

__all__ = ["Spread", "error_reduction", "spread"]
