"""Runs a Keras model for the parser."""

from collections.abc import Sequence
from typing import Any

import keras
import numpy as np
from numpy.typing import NDArray

from keras_nlu.models.joint_model import JointModel
from keras_nlu.runtime.network import PADDING, Floats, Query, Scores, mark_matches

_BATCH_SIZE = 128


def batch_inputs(queries: Sequence[Query], match_width: int) -> dict[str, NDArray[Any]]:
    """The inputs of `JointModel`, a row for each query, padded to the longest."""
    pieces = max(len(utterance.piece_ids) for utterance, _ in queries)
    words = max(1, *(len(utterance.words) for utterance, _ in queries))
    piece_ids = np.full((len(queries), pieces), PADDING, np.int32)
    first_pieces = np.zeros((len(queries), words), np.int32)
    list_matches = np.zeros((len(queries), words, match_width), np.float32)
    for row, (utterance, matches) in enumerate(queries):
        piece_ids[row, : len(utterance.piece_ids)] = utterance.piece_ids
        first_pieces[row, : len(utterance.words)] = utterance.first_pieces
        mark_matches(list_matches[row], matches, range(words))
    return {"piece_ids": piece_ids, "first_pieces": first_pieces, "list_matches": list_matches}


class KerasNetwork:
    def __init__(self, model: JointModel) -> None:
        self.model = model
        self._call = model
        if keras.backend.backend() == "tensorflow":
            import tensorflow as tf

            # `model.predict` would trace for each new shape, and compile for each under XLA.
            signature = {
                "piece_ids": tf.TensorSpec((None, None), "int32"),
                "first_pieces": tf.TensorSpec((None, None), "int32"),
                "list_matches": tf.TensorSpec((None, None, model.match_width)),
            }
            self._call = tf.function(lambda inputs: model(inputs), [signature], autograph=False)

    def outputs(self, queries: Sequence[Query]) -> list[dict[str, Floats]]:
        """Each query's row of the model's outputs, computed in batches of like length."""
        order = sorted(range(len(queries)), key=lambda index: len(queries[index][0].piece_ids))
        rows: dict[int, dict[str, Floats]] = {}
        for start in range(0, len(order), _BATCH_SIZE):
            chosen = order[start : start + _BATCH_SIZE]
            inputs = batch_inputs([queries[index] for index in chosen], self.model.match_width)
            outputs = keras.tree.map_structure(np.asarray, self._call(inputs))
            for row, index in enumerate(chosen):
                rows[index] = {name: values[row] for name, values in outputs.items()}
        return [rows[index] for index in range(len(queries))]

    def attention(self, query: Query) -> list[float]:
        return list(self.outputs([query])[0]["attention"][: len(query[0].piece_ids)].tolist())

    def score(self, query: Query) -> Scores:
        return self.score_batch([query])[0]

    def score_batch(self, queries: Sequence[Query]) -> list[Scores]:
        return [
            Scores(
                softmax(row["intent"]).tolist(),
                softmax(row["tags"][: len(utterance.words)]),
                float(0.5 + 0.5 * np.tanh(row["scope"][0] / 2)),
            )
            for (utterance, _), row in zip(queries, self.outputs(queries), strict=True)
        ]


def softmax(logits: Floats) -> Floats:
    powers: Floats = np.exp(logits - logits.max(axis=-1, keepdims=True))
    powers /= powers.sum(axis=-1, keepdims=True)
    return powers
