"""Scoring parses against labelled examples, without TensorFlow."""

from keras_nlu.evaluation.metrics import Report, is_right, score

__all__ = ["Report", "is_right", "score"]
