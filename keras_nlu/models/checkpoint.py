"""Reads a Hugging Face checkpoint: keras-hub gives the weights and transformers the tokenizer."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.models.transformer_encoder import TransformerEncoder
from keras_nlu.runtime.network import Floats

_FAMILIES = ("bert", "distilbert", "roberta", "xlm-roberta")
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]


class Checkpoint:
    """The model called `name` on the Hugging Face hub, or in the folder `name`."""

    def __init__(self, name: str) -> None:
        import keras_hub
        import transformers

        self.folder = folder = _fetch(name)
        try:
            self.config: dict[str, Any] = json.loads((folder / "config.json").read_bytes())
            if self.config.get("model_type") not in _FAMILIES:
                raise NLUError(
                    f'the encoder "{name}" is a {self.config.get("model_type")} model; '
                    f"choose one of these families: {', '.join(_FAMILIES)}"
                )
            self._backbone = keras_hub.models.Backbone.from_preset(str(folder))
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                folder, trust_remote_code=False
            )
        except NLUError:
            raise
        except Exception as error:  # each of the libraries has errors of its own
            raise NLUError(
                f'the encoder "{name}" can\'t be read ({str(error).splitlines()[0]}); it needs '
                "config.json, model.safetensors and its tokenizer's files, as save_pretrained "
                "writes"
            ) from error
        self.max_pieces: int = self._backbone.max_sequence_length

    def encoder(
        self, max_pieces: int, rows: Sequence[int] | None = None, **encoder_args: Any
    ) -> TransformerEncoder:
        """The weights in our own class. `rows` are the library's ids of the pieces to keep."""
        table = self.table() if rows is None else self.table()[list(rows)]
        return _encoder(self._backbone, table, min(max_pieces, self.max_pieces), encoder_args)

    def table(self) -> Floats:
        """The vector of each piece."""
        return np.asarray(self._backbone.token_embedding.get_weights()[0])

    def pooler(self) -> list[Floats] | None:
        """The kernel and bias that BERT pretrained on its first piece's state."""
        layer = getattr(self._backbone, "pooled_dense", None)
        return None if layer is None else list(layer.get_weights())


def _fetch(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import hf_hub_download, snapshot_download

    try:
        # The revision comes from a file: a mirror's API may name one whose files it doesn't have.
        revision = Path(hf_hub_download(name, "config.json")).parent.name
        return Path(
            snapshot_download(name, revision=revision, allow_patterns=_FILES, ignore_patterns="*/*")
        )
    except Exception as error:  # the hub's own errors, the HTTP client's and the disk's
        raise NLUError(
            f'the encoder "{name}" is not a folder and can\'t be downloaded from Hugging Face '
            f"({type(error).__name__}); check its name and your connection, or pass a folder "
            "that holds it"
        ) from error


def _encoder(
    backbone: Any, table: Floats, max_pieces: int, encoder_args: dict[str, Any]
) -> TransformerEncoder:
    encoder = TransformerEncoder(
        vocabulary_size=len(table),
        max_pieces=max_pieces,
        num_layers=backbone.num_layers,
        num_heads=backbone.num_heads,
        width=backbone.hidden_dim,
        inner_width=backbone.intermediate_dim,
        epsilon=backbone.embeddings_layer_norm.epsilon,
        **encoder_args,
    )
    encoder.build((None, None))
    encoder.table.assign(table)
    encoder.positions.assign(_positions(backbone)[:max_pieces])
    encoder.norm.set_weights(backbone.embeddings_layer_norm.get_weights())
    width = encoder.width
    for block, layer in zip(encoder.blocks, backbone.transformer_layers, strict=True):
        weights = {"/".join(w.path.split("/")[-2:]): w.numpy() for w in layer.weights}
        for name, rows_in in (("kernel", (width,)), ("bias", ())):
            parts = [
                weights[f"{p}/{name}"].reshape(*rows_in, -1) for p in ("query", "key", "value")
            ]
            weights[f"qkv/{name}"] = np.concatenate(parts, axis=-1)
        for ours, theirs in (
            (block.qkv, "qkv"),
            (block.mix, "attention_output"),
            (block.mix_norm, "self_attention_layer_norm"),
            (block.expand, "feedforward_intermediate_dense"),
            (block.shrink, "feedforward_output_dense"),
            (block.shrink_norm, "feedforward_layer_norm"),
        ):
            for weight in ours.weights:
                weight.assign(weights[f"{theirs}/{weight.name}"].reshape(weight.shape))
    return encoder


def _positions(backbone: Any) -> Floats:
    """The position table, with the first segment added in: every input is one segment."""
    if hasattr(backbone, "segment_embedding"):
        segment = backbone.segment_embedding.get_weights()[0][0]
        return np.asarray(backbone.position_embedding.get_weights()[0] + segment)
    # keras-hub has added XLM-R's segment in already. DistilBERT has none, and RoBERTa's is zero.
    return np.asarray(backbone.embeddings.position_embedding.get_weights()[0])
