"""Parsing through a running TF Serving, without TensorFlow."""

from keras_nlu.serving.client import Client

__all__ = ["Client"]
