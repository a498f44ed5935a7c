"""Fits the heads on the states of the encoder as it starts, before any step of training.

Steps through random heads would be spent on what a logistic regression finds at once, and their
gradients would undo what the encoder knows (Kumar et al. 2022).
"""

from collections.abc import Sequence

import keras
import numpy as np

from keras_nlu.models import JointModel
from keras_nlu.models.network import softmax
from keras_nlu.runtime.network import Floats
from keras_nlu.training.loop.batches import Arrays, Batch

_HEAD_INPUTS = ("pooled", "summary", "meaning", "fused")
_READ_TOGETHER = 16  # batches
_STEPS, _ROWS, _RATE, _MOMENTUM = 150, 256, 0.3, 0.9
_SHRINKAGE = 0.3
_FORBIDDEN = -4.0


def head_inputs(
    model: JointModel, batches: Sequence[Batch], names: Sequence[str] = _HEAD_INPUTS
) -> list[Arrays]:
    """What the heads of `model` read in each batch."""
    found = []
    for start in range(0, len(batches), _READ_TOGETHER):
        inputs = [inputs for inputs, _ in batches[start : start + _READ_TOGETHER]]
        read = model(keras.tree.map_structure(keras.ops.array, _joined(inputs)))
        parts = {n: np.split(keras.ops.convert_to_numpy(read[n]), len(inputs)) for n in names}
        found += [
            {name: part[index] for name, part in parts.items()} for index in range(len(inputs))
        ]
    return found


def start_heads(
    model: JointModel, batches: Sequence[Batch], read: Sequence[Arrays], knows_cues: bool
) -> float:
    """Gives how many of an utterance's intent and tags the heads can be expected to get wrong.

    `read` has the head inputs of `batches`.
    """
    inputs, targets = (_joined(part) for part in zip(*batches, strict=True))
    states = _joined(read)
    intents = _regress(model.intent_head.classify, states["pooled"], targets["intent"])
    _regress(model.scope_head, states["summary"], targets["scope"])
    fused = states["fused"]
    if model.slot_features:
        fused[..., : model.num_intents] = np.swapaxes(inputs["utterances"], 1, 2) @ softmax(intents)
    tags = _regress(model.slot_head.classify, fused, targets["tags"])
    if model.cue_head is not None and not knows_cues:
        _regress(model.cue_head, fused[..., -model.encoder.width :], targets["cues"])
    if model.crf is not None:
        model.crf.transitions.assign(_FORBIDDEN * _cannot_follow(model.num_tags))
    wrong = _mistakes(intents, targets["intent"]) + _mistakes(tags, targets["tags"])
    return wrong / max(float(targets["intent"].sum()), 1)


def _mistakes(logits: Floats, targets: Floats) -> float:
    return float((targets.any(axis=-1) & (logits.argmax(axis=-1) != targets.argmax(axis=-1))).sum())


def _joined(batches: Sequence[Arrays]) -> Arrays:
    return {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}


def _cannot_follow(num_tags: int) -> Floats:
    """1 where a slot's inside would follow anything but that slot."""
    before, after = np.indices((num_tags, num_tags))
    is_inside = (after > 0) & (after % 2 == 0)
    return np.asarray(is_inside & (before != after) & (before != after - 1), np.float32)


def _regress(dense: keras.layers.Dense, rows: Floats, targets: Floats) -> Floats:
    """Moves `dense` towards the logistic regression of `targets`, and gives its logits.

    All-zero targets don't count. A layer of one unit is the second of two logits.
    """
    kernel, bias = dense.get_weights()
    labelled = targets.any(axis=-1)
    if (y := targets[labelled]).size:
        x = np.pad(rows[labelled], ((0, 0), (0, 1)), constant_values=1)
        weights, is_binary = np.vstack([kernel, bias]), y.shape[1] > len(bias)
        # Steps are taken in whitened coordinates, but for the directions that hardly vary.
        moments = x.T @ x / len(x)
        moments += _SHRINKAGE * x.var(axis=0).mean() * np.eye(len(moments), dtype=np.float32)
        inverse, velocity = np.linalg.inv(moments), np.zeros_like(weights)
        for chosen in np.random.default_rng(0).integers(len(x), size=(_STEPS, _ROWS)):
            logits = np.pad(x[chosen] @ weights, ((0, 0), (int(is_binary), 0)))
            errors = (softmax(logits) - y[chosen])[:, is_binary:]
            velocity = _MOMENTUM * velocity + inverse @ (x[chosen].T @ errors) / _ROWS
            weights -= _RATE * velocity
        kernel, bias = weights[:-1], weights[-1]
        dense.set_weights([kernel, bias])
    return np.asarray(rows @ kernel + bias)
