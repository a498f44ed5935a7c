"""The pretrained weights that come with the package. README.md is their model card."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import keras
import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.files import replacing
from keras_nlu.models.compact_encoder import TABLE_STEP, CompactEncoder
from keras_nlu.models.joint_model import JointModel
from keras_nlu.runtime.network import Floats

WEIGHTS = Path(__file__).with_name("encoder.npz")
UPDATE = WEIGHTS.with_name("minilm.npz")
PRACTISED = {"sentence-transformers/all-MiniLM-L6-v2": UPDATE}
"""The low-rank update for each encoder that has had practice."""
_FORMAT = 1
_SHAPE = ("table_width", "width", "dilations")


@dataclass(frozen=True)
class Shipped:
    pieces: list[str]
    """In order of worth."""
    table: Floats
    shape: dict[str, Any]
    """The arguments of `CompactEncoder` that the weights fit."""
    parts: Mapping[str, list[Floats]]

    def restore(self, model: JointModel) -> None:
        """Sets all but the table and the heads that depend on the labels."""
        for name, layer in _parts(model.encoder, model).items():
            weights = self.parts[name]
            # With another annotator, the entities are others.
            if [tuple(w.shape) for w in layer.weights] == [w.shape for w in weights]:
                layer.set_weights(weights)


@cache
def read_shipped(path: Path = WEIGHTS) -> Shipped:
    with np.load(path) as file:
        header = json.loads(file["header"].tobytes())
        if header["format"] != _FORMAT:
            raise NLUError(f"{path} belongs to another release; install keras-nlu again")
        parts = {
            name: [file[f"{name}/{index}"].astype(np.float32) for index in range(count)]
            for name, count in header["parts"].items()
        }
        table = file["levels"] * np.float32(TABLE_STEP)
    shape = header["shape"] | {"dilations": tuple(header["shape"]["dilations"])}
    return Shipped(header["pieces"], table, shape, parts)


def write_shipped(
    path: Path, pieces: Sequence[str], encoder: CompactEncoder, heads: Mapping[str, keras.Layer]
) -> None:
    parts = {name: layer.get_weights() for name, layer in (_trunk(encoder) | {**heads}).items()}
    header = {
        "format": _FORMAT,
        "shape": {name: encoder.get_config()[name] for name in _SHAPE},
        "parts": {name: len(weights) for name, weights in parts.items()},
        "pieces": pieces,
    }
    arrays = {
        f"{name}/{index}": array.astype(np.float16)
        for name, weights in parts.items()
        for index, array in enumerate(weights)
    }
    arrays["levels"] = np.rint(encoder.table.numpy() / TABLE_STEP).astype(np.int8)
    arrays["header"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    with replacing(path) as draft:
        np.savez_compressed(draft, **arrays)


def shared_heads(model: JointModel) -> dict[str, keras.layers.Dense]:
    """Those of a model on a practised encoder that are the same for every assistant."""
    heads = {"scope": model.scope_head, "cues": model.cue_head}
    heads["negation"] = model.negation_detector and model.negation_detector.score
    return {name: head for name, head in heads.items() if head is not None}


def _trunk(encoder: CompactEncoder) -> dict[str, keras.Layer]:
    blocks = {f"block{index}": block for index, block in enumerate(encoder.blocks)}
    return {"widen": encoder.widen, **blocks}


def _parts(encoder: CompactEncoder, model: JointModel) -> dict[str, keras.Layer]:
    """The layers that are the same for every assistant."""
    parts = _trunk(encoder) | {"scope": model.scope_head, "meaning": model.meaning_head}
    if model.pooling == "attention":
        parts |= {"pooling": model.intent_head.project, "score": model.intent_head.score}
    if model.slot_features:
        parts |= {"case": model.case_head, "entity": model.entity_head}
    return parts | ({} if model.cue_head is None else {"cues": model.cue_head})
