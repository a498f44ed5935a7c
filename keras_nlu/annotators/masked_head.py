"""BERT's pretraining head, which scores the vocabulary's pieces for a place in the text."""

from collections.abc import Sequence

import numpy as np

from keras_nlu.annotators.bert import Bert
from keras_nlu.runtime.network import Floats

_WEIGHTS = (
    "transform.dense.weight",
    "transform.dense.bias",
    "transform.LayerNorm.weight",
    "transform.LayerNorm.bias",
    "bias",
)


class MaskedHead:
    """A dense layer, an activation and a layer norm, then a product with the table of pieces."""

    def __init__(self, bert: Bert) -> None:
        self._kernel, self._offset, self._scale, self._shift, self._bias = bert.head(
            "masked language modelling", *(f"cls.predictions.{name}" for name in _WEIGHTS)
        )
        self._epsilon, self._activation = bert.encoder.epsilon, bert.encoder.activation
        self.table: Floats = np.array(bert.encoder.table.numpy())

    def queries(self, states: Floats) -> Floats:
        """What `logits` takes, for `(places, width)` states."""
        from keras_nlu.models.transformer_encoder import ACTIVATIONS

        rows = states @ self._kernel.T + self._offset
        rows = np.array(ACTIVATIONS[self._activation](rows))
        rows -= rows.mean(axis=-1, keepdims=True)
        rows /= np.sqrt(rows.var(axis=-1, keepdims=True) + self._epsilon)
        return np.asarray(rows * self._scale + self._shift, np.float32)

    def logits(self, queries: Floats, pieces: Sequence[int] | None = None) -> Floats:
        """The scores of `pieces`, or of the whole vocabulary."""
        rows = slice(None) if pieces is None else list(pieces)
        return np.asarray(queries @ self.table[rows].T + self._bias[rows])
