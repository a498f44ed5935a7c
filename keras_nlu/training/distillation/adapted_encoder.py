from collections.abc import Sequence
from typing import Any

import numpy as np
from keras import ops

from keras_nlu.layers.types import Shape, Tensor
from keras_nlu.runtime.network import Floats
from keras_nlu.training.distillation.four_bit_encoder import FourBitEncoder


class AdaptedEncoder(FourBitEncoder):
    """Its table is pretrained, and only the rows of `adapted` pieces learn, `pace` times as fast
    as the network. Updating all rows would take longer than the rest of a step."""

    def __init__(self, table: Floats, adapted: Sequence[int], pace: float, **kwargs: Any) -> None:
        super().__init__(vocabulary_size=len(table), **kwargs)
        self._start, self._pace, self._count = table, pace, len(adapted)
        self._places = np.zeros(len(table), np.int32)
        self._places[list(adapted)] = np.arange(1, len(adapted) + 1)

    def build(self, piece_ids_shape: Shape) -> None:
        super().build(piece_ids_shape)
        self.table.assign(self._start)
        self.table.trainable = False
        shape = self._count + 1, self.table_width
        self.changes = self.add_weight(shape, "zeros", name="changes")

    def rows(self, piece_ids: Tensor) -> Tensor:
        places = ops.take(self._places, piece_ids)
        pace = self._pace * ops.cast(places > 0, self.compute_dtype)[..., None]
        return super().rows(piece_ids) + pace * ops.take(self.changes, places, axis=0)
