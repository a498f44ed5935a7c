"""A low-rank update to the dense layers of a pretrained encoder."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

import keras
import numpy as np

from keras_nlu.files import replacing
from keras_nlu.models.transformer_encoder import TransformerEncoder
from keras_nlu.runtime.network import Floats

_DENSE = ("qkv", "mix", "expand", "shrink")


def dense_layers(encoder: TransformerEncoder) -> Iterator[tuple[str, keras.Layer, str]]:
    """Each dense layer's name in an update, with its block and its attribute there."""
    for index, block in enumerate(encoder.blocks):
        for name in _DENSE:
            yield f"{index}/{name}", block, name


class Update(NamedTuple):
    factors: Mapping[str, tuple[Floats, Floats]]
    """For each dense layer, `(inputs, rank)` and `(rank, units)`. A file has them at eight bits."""
    heads: Mapping[str, Floats]
    """The dense heads that were trained with them, each with its bias as its last row."""

    @classmethod
    def read(cls, path: Path) -> Self:
        factors, heads = {}, {}
        with np.load(path) as file:
            for name, _, part in (key.rpartition("/") for key in file):
                if part == "up":
                    down, scales, up = (file[f"{name}/{x}"] for x in ("down", "scales", "up"))
                    factors[name] = down * scales, up
                elif part == "head":
                    heads[name] = file[f"{name}/head"]
        return cls(factors, heads)

    def write(self, path: Path) -> None:
        arrays: dict[str, Any] = {f"{name}/head": head for name, head in self.heads.items()}
        for name, (down, up) in self.factors.items():
            peaks = np.abs(down).max(axis=0), np.abs(up).max(axis=1)
            down_step, up_step = (np.maximum(peak, 1e-12, dtype=np.float32) / 127 for peak in peaks)
            arrays[f"{name}/down"] = np.rint(down / down_step).astype(np.int8)
            arrays[f"{name}/up"] = np.rint(up / up_step[:, None]).astype(np.int8)
            arrays[f"{name}/scales"] = down_step * up_step
        with replacing(path) as draft:
            np.savez_compressed(draft, **arrays)

    def apply(self, encoder: TransformerEncoder) -> None:
        for name, block, attribute in dense_layers(encoder):
            getattr(block, attribute).kernel.assign_add(np.matmul(*self.factors[name]))

    def restore(self, heads: Mapping[str, keras.layers.Dense]) -> None:
        for name in heads.keys() & self.heads.keys():
            heads[name].set_weights([self.heads[name][:-1], self.heads[name][-1]])

    def after(self, first: Self) -> Self:
        """One update that does what both do, with this one's heads."""
        factors = {
            name: (np.hstack([down, self.factors[name][0]]), np.vstack([up, self.factors[name][1]]))
            for name, (down, up) in first.factors.items()
        }
        return self._replace(factors=factors)
