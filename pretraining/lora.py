"""Trains a low-rank update to a frozen encoder (Hu et al. 2021)."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import keras
import numpy as np
from keras import ops

from keras_nlu.layers.types import Tensor
from keras_nlu.models import TransformerEncoder
from keras_nlu.models.low_rank import Update, dense_layers
from keras_nlu.models.optimizer import WarmupDecay
from keras_nlu.training.loop.batches import Batch

_RANK = 16
_LEARNING_RATE, _WARMUP = 1.2e-3, 0.05


class LowRankDense(keras.layers.Layer):
    """Keras's own LoRA finds the gradient of the whole kernel, which takes half as long again."""

    def __init__(self, dense: keras.layers.Dense) -> None:
        super().__init__()
        inputs, units = dense.kernel.shape
        self.dense = dense
        self.down = self.add_weight((inputs, _RANK), keras.initializers.LecunUniform())
        self.up = self.add_weight((_RANK, units), "zeros")
        self.built = True

    def call(self, rows: Tensor) -> Tensor:
        return self.dense(rows) + ops.matmul(ops.matmul(rows, self.down), self.up)


def adapt(encoder: TransformerEncoder) -> dict[str, LowRankDense]:
    """Freezes `encoder`, and wraps its dense layers. A model must hold these to train them."""
    encoder.trainable = False
    adapters = {}
    for name, block, attribute in dense_layers(encoder):
        adapters[name] = LowRankDense(getattr(block, attribute))
        object.__setattr__(block, attribute, adapters[name])  # a built layer takes no new state
    return adapters


def optimizer(steps: int) -> keras.Optimizer:
    rate = WarmupDecay(_LEARNING_RATE, round(_WARMUP * steps), steps)
    return keras.optimizers.Adam(rate, global_clipnorm=1.0)


def fit(model: keras.Model, batches: Iterator[Batch], steps: int, epoch: int, backup: Path) -> None:
    """Saves the state every `epoch` steps, and goes on from any that `backup` holds."""
    model.fit(
        batches,
        epochs=-(-steps // epoch),
        steps_per_epoch=min(steps, epoch),
        callbacks=[keras.callbacks.BackupAndRestore(str(backup))],
        shuffle=False,
        verbose=2,
    )


def update_of(
    adapters: Mapping[str, LowRankDense],
    heads: Mapping[str, keras.layers.Dense],
    strength: float = 1.0,
) -> Update:
    factors = {name: (strength * x.down.numpy(), x.up.numpy()) for name, x in adapters.items()}
    return Update(factors, {name: np.vstack(head.get_weights()) for name, head in heads.items()})
