"""The parts of the joint loss. Targets are distributions; an all-zero one costs nothing."""

from typing import Any

import keras
from keras import ops

from keras_nlu.layers import CRF
from keras_nlu.layers.types import Tensor
from keras_nlu.models.joint_model import JointModel

_ANNOTATION_WEIGHT = 0.02
_SCOPE_WEIGHT = 0.3


class CrossEntropy(keras.losses.Loss):
    """Cross-entropy from logits, summed over a row's words or utterances, as a CRF's loss is."""

    def call(self, y_true: Tensor, y_pred: Tensor) -> Tensor:
        losses = -y_true * ops.log_softmax(y_pred)
        return ops.sum(losses, axis=tuple(range(1, len(losses.shape))))


class CRFLoss(keras.losses.Loss):
    """The negative log-likelihood, under `crf`, of the targets' most probable tags."""

    def __init__(self, crf: CRF, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.crf = crf

    def call(self, y_true: Tensor, y_pred: Tensor) -> Tensor:
        live = ops.sum(y_true, axis=-1)
        starts = ops.pad(live[:, :-1], ((0, 0), (1, 0))) == 0  # a blank parts two utterances
        return -self.crf.log_likelihood(y_pred, ops.argmax(y_true, axis=-1), live > 0, starts)


class ScopeLoss(CrossEntropy):
    """Cross-entropy of one logit, against the chances of being out of scope and in it."""

    def call(self, y_true: Tensor, y_pred: Tensor) -> Tensor:
        return super().call(y_true, ops.concatenate([ops.zeros_like(y_pred), y_pred], axis=-1))


def compile_joint(
    model: JointModel,
    optimizer: keras.Optimizer,
    gamma: float,
    utterances_per_row: float = 1,
    xla: bool = False,
) -> None:
    """Compiles with `gamma * intent + (1 - gamma) * slots`, and the side heads' small losses."""
    parts = {
        "intent": (CrossEntropy(), gamma),
        "tags": (CrossEntropy() if model.crf is None else CRFLoss(model.crf), 1 - gamma),
        "case": (CrossEntropy(), _ANNOTATION_WEIGHT),
        "entity": (CrossEntropy(), _ANNOTATION_WEIGHT),
        "scope": (ScopeLoss(), _SCOPE_WEIGHT),
    }
    model.compile(
        optimizer,
        loss={name: loss for name, (loss, _) in parts.items()},
        loss_weights={name: weight / utterances_per_row for name, (_, weight) in parts.items()},
        jit_compile=xla,
    )
