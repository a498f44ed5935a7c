"""The joint model with two more outputs, which point towards the teacher's states."""

from typing import Any

import keras
from keras import ops

from keras_nlu.annotators.classes import CASES, NUMERIC_ENTITIES
from keras_nlu.layers.types import Tensor
from keras_nlu.models import JointModel
from keras_nlu.models.losses import CrossEntropy, ScopeLoss
from keras_nlu.models.optimizer import WarmupDecay, build_optimizer
from keras_nlu.runtime.labels import Labels
from keras_nlu.runtime.network import Cue
from pretraining.teacher import WIDTH

_LEARNING_RATE, _WARMUP, _WEIGHT_DECAY = 4e-3, 0.04, 0.03
_WEIGHTS = {
    "words": 2.0,
    "sentence": 14.0,
    "intent": 0.4,
    "tags": 0.3,
    "cues": 0.4,
    "scope": 0.7,
    "case": 0.02,
    "entity": 0.1,
}


class PretrainingModel(JointModel):
    def __init__(self, encoder: keras.Layer, labels: Labels) -> None:
        super().__init__(
            encoder,
            num_intents=len(labels.intents),
            num_tags=labels.num_tags,
            num_cases=len(CASES),
            num_entities=len(NUMERIC_ENTITIES),
            match_width=1,
            num_cues=len(Cue),
            dropout=0.0,
        )

    def build(self, input_shape: Any = None) -> None:
        super().build(input_shape)
        self.word_head, self.sentence_head = keras.layers.Dense(WIDTH), keras.layers.Dense(WIDTH)
        for head in (self.word_head, self.sentence_head):
            head.build((None, self.encoder.width))

    def call(self, inputs: dict[str, Tensor], training: bool = False) -> dict[str, Tensor]:
        no_matches = ops.zeros_like(inputs["piece_ids"], "float32")[..., None]
        outputs = super().call(inputs | {"list_matches": no_matches}, training=training)
        outputs["sentence"] = self.sentence_head(outputs["summary"])
        return {name: outputs[name] for name in _WEIGHTS}

    def word_outputs(self, words: Tensor) -> dict[str, Tensor]:
        return super().word_outputs(words) | {"words": self.word_head(words)}

    def compile_for(self, steps: int) -> None:
        rate = WarmupDecay(_LEARNING_RATE, round(_WARMUP * steps), steps)
        losses: dict[str, keras.losses.Loss] = {name: ByIndex() for name in _WEIGHTS}
        losses |= {"words": Cosine(), "sentence": Cosine(), "scope": ScopeByIndex()}
        optimizer = build_optimizer(self, rate, _WEIGHT_DECAY, 1.0)
        self.compile(optimizer, loss=losses, loss_weights=_WEIGHTS, jit_compile=True)


class Cosine(keras.losses.Loss):
    """One less the cosine, summed over a row. An all-zero target costs nothing."""

    def call(self, y_true: Tensor, y_pred: Tensor) -> Tensor:
        wanted, given = (
            x * ops.rsqrt(ops.sum(ops.square(x), axis=-1, keepdims=True) + 1e-6)
            for x in (y_true, y_pred)
        )
        return ops.sum(wanted * (wanted - given), axis=(1, 2))


class ByIndex(CrossEntropy):
    """Targets are classes, or -1 for none."""

    def call(self, y_true: Tensor, y_pred: Tensor) -> Tensor:
        return super().call(ops.one_hot(ops.cast(y_true, "int32"), y_pred.shape[-1]), y_pred)


class ScopeByIndex(ScopeLoss):
    def call(self, y_true: Tensor, y_pred: Tensor) -> Tensor:
        return super().call(ops.one_hot(ops.cast(y_true, "int32"), 2), y_pred)
