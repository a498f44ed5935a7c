"""Rehearsal: a second update, with which the practised encoder follows a conversation.

It learns what is the same for every assistant: each word's `Cue`, where values begin and end, and
what is negated or asks for nothing. Its states are held where practice put them.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random

import keras
import numpy as np

from keras_nlu.layers.types import Tensor
from keras_nlu.models import JointModel
from keras_nlu.models.losses import BinaryLoss, Cosine, CrossEntropy
from keras_nlu.models.low_rank import Update
from keras_nlu.models.pretrained import load_pretrained
from keras_nlu.models.shipped import shared_heads
from keras_nlu.runtime.network import Cue, Query
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.augmentation.speech_noise import mistyped
from keras_nlu.training.loop.batches import Batch, Layout, packed_batches
from keras_nlu.training.loop.probing import head_inputs
from keras_nlu.training.targets import Instance
from pretraining import lora
from pretraining.sources import Exercise
from pretraining.tags import BOUNDS, NO_LABEL

_LAYOUT = Layout(rows=10, length=48, utterances=7)
_EPOCH = 100  # steps, after which the state is saved
_PLAIN_KEPT = 0.45  # of the requests with nothing special, which would be most of the run
_MISTYPED = 0.03  # of words
_LOSSES = {
    "cues": (CrossEntropy, 1.0),
    "tags": (CrossEntropy, 0.5),
    "scope": (BinaryLoss, 0.6),
    "negation": (BinaryLoss, 1.0),
    "meaning": (Cosine, 20.0),
    "states": (Cosine, 1.0),
}


def rehearse(
    name: str, practice: Update, exercises: Iterator[Exercise], steps: int, work: Path
) -> Update:
    """Gives `practice` and the new update as one."""
    (tokenizer, joint), (_, fixed) = _practised(name, practice), _practised(name, practice)
    model, heads = RehearsalModel(joint), shared_heads(joint) | {"bounds": joint.slot_head.classify}
    practice.restore(heads)
    model.compile(
        lora.optimizer(steps),
        loss={name: loss() for name, (loss, _) in _LOSSES.items()},
        loss_weights={name: weight for name, (_, weight) in _LOSSES.items()},
        jit_compile=True,
    )
    batches = packed_batches(_instances(exercises, tokenizer, Random(0)), _LAYOUT, joint)
    lora.fit(model, _held(batches, fixed), steps, _EPOCH, work / "rehearsal")
    return lora.update_of(model.adapters, heads).after(practice)


class RehearsalModel(keras.Model):
    def __init__(self, joint: JointModel) -> None:
        super().__init__()
        joint.intent_head.trainable = False
        self.joint, self.adapters = joint, lora.adapt(joint.encoder)
        self.built = True

    def call(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        outputs = self.joint(inputs, training=True)
        return {name: outputs[name] for name in _LOSSES}


def _practised(name: str, practice: Update) -> tuple[Tokenizer, JointModel]:
    """With no intents to tell apart, and one slot that stands for all."""
    pretrained = load_pretrained(name, _LAYOUT.length, dropout=0.0)
    practice.apply(pretrained.encoder)
    return pretrained.tokenizer, JointModel(
        pretrained.encoder,
        num_intents=2,
        num_tags=BOUNDS,
        num_cases=1,
        num_entities=1,
        match_width=0,
        dropout=0.0,
        slot_features=False,
        num_cues=len(Cue),
        vectors_per_intent=1,
        detects_negation=True,
    )


def _instances(
    exercises: Iterator[Exercise], tokenizer: Tokenizer, random: Random
) -> Iterator[Instance]:
    targets = np.eye(BOUNDS + 1, BOUNDS, dtype=np.float32)  # the last row is for `NO_LABEL`
    for sample, tags, *_ in exercises:
        is_special = any(sample.cues or ()) or sample.in_scope is False
        if not is_special and (sample.cues is None or random.random() > _PLAIN_KEPT):
            continue
        words = [mistyped(w, random) if random.random() < _MISTYPED else w for w in sample.words]
        utterance, count = tokenizer(" ".join(words)), len(words)
        if len(utterance.words) == count:
            yield Instance(
                Query(utterance, []),
                np.zeros(2, np.float32),
                targets[[tag if tag in (NO_LABEL, 0) else 2 - tag % 2 for tag in tags]],
                sample.in_scope,
                [0] * count,
                [0] * count,
                () if sample.cues is None else sample.cues or [Cue.PLAIN] * count,
                # A written line that asks for nothing may be a negation too.
                sample.negated if sample.negated or sample.in_scope else None,
            )


def _held(batches: Iterator[Batch], fixed: JointModel) -> Iterator[Batch]:
    """Every other batch has the states of `fixed` among its targets."""
    for pair in zip(batches, batches, strict=True):
        (read,) = head_inputs(fixed, pair[:1], ["meaning", "states"])
        for (inputs, targets), share in zip(pair, (1, 0), strict=True):
            members = share * inputs["utterances"]
            targets["meaning"] = read["meaning"] * members.max(axis=2)[..., None]
            targets["states"] = read["states"] * members.max(axis=1)[..., None]
            yield inputs, {name: targets[name] for name in _LOSSES}
