"""What a model file carries from its training data, beside the network."""

from keras_nlu.training.assets.bundle import initial_bundle

__all__ = ["initial_bundle"]
