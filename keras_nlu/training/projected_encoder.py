from typing import Any

import numpy as np
from keras import ops

from keras_nlu.layers.types import Shape, Tensor
from keras_nlu.models.compact_encoder import TABLE_STEP, CompactEncoder
from keras_nlu.runtime.network import Floats

_PROJECTION_SCALE = 0.05  # slows the projection's learning: one step of it moves every row


class ProjectedEncoder(CompactEncoder):
    """A `CompactEncoder` as it trains.

    Its table is the teacher's frozen vectors times a learned projection, plus a learned residual,
    so that words that training never sees move with the ones that it does. Rows are rounded to
    four bits as they are read, so the network learns on the values that it will be exported with.
    """

    def __init__(self, vectors: Floats, **kwargs: Any) -> None:
        super().__init__(vocabulary_size=len(vectors), **kwargs)
        centred = vectors - vectors.mean(axis=0)
        self._vectors = centred / (centred.std(axis=1, keepdims=True) + 1e-9)

    def build(self, piece_ids_shape: Shape) -> None:
        super().build(piece_ids_shape)
        vectors, columns = self._vectors, self.table_width
        self.vectors = self.add_weight(vectors.shape, "zeros", trainable=False, name="vectors")
        self.projection = self.add_weight((vectors.shape[1], columns), name="projection")
        self.vectors.assign(vectors)
        variances, axes = np.linalg.eigh(np.cov(vectors.T))
        principal = (axes / np.sqrt(np.maximum(variances, 1e-6)))[:, ::-1][:, :columns]
        principal = np.pad(principal, ((0, 0), (0, columns - principal.shape[1])))
        self.projection.assign(principal / _PROJECTION_SCALE)

    def embed(self, piece_ids: Tensor) -> Tensor:
        rows = ops.matmul(
            ops.take(self.vectors, piece_ids, axis=0), self.projection * _PROJECTION_SCALE
        )
        rows += super().embed(piece_ids)
        rows *= ops.rsqrt(ops.mean(ops.square(rows), axis=-1, keepdims=True) + 1e-6)
        rounded = ops.clip(ops.round(rows / TABLE_STEP), -8, 7) * TABLE_STEP
        return rows + ops.stop_gradient(rounded - rows)

    def folded(self) -> CompactEncoder:
        """The same function with one plain table."""
        encoder: CompactEncoder = CompactEncoder.from_config(self.get_config())
        encoder.build((None, None))
        levels = ops.round(self.embed(ops.arange(self.vocabulary_size)) / TABLE_STEP)
        encoder.table.assign(levels * TABLE_STEP)
        pairs = zip([self.widen, *self.blocks], [encoder.widen, *encoder.blocks], strict=True)
        for ours, theirs in pairs:
            theirs.set_weights(ours.get_weights())
        return encoder
