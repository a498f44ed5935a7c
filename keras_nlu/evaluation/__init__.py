"""Scoring parses against labelled examples, without TensorFlow."""

from keras_nlu.evaluation.metrics import evaluate, score, span_f1
from keras_nlu.evaluation.outcome import is_right, slot_keys
from keras_nlu.evaluation.report import Report

__all__ = ["Report", "evaluate", "is_right", "score", "slot_keys", "span_f1"]
