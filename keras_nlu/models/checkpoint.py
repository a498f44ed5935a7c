"""Reads a Hugging Face checkpoint: keras-hub gives the weights and transformers the tokenizer."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.models.transformer_encoder import TransformerEncoder
from keras_nlu.runtime.network import Floats

_FAMILIES = ("bert", "distilbert", "roberta", "xlm-roberta")
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]
_ACTIVATIONS = {
    "gelu": "gelu",
    "gelu_python": "gelu",
    "gelu_accurate": "tanh_gelu",
    "gelu_fast": "tanh_gelu",
    "gelu_new": "tanh_gelu",
    "gelu_python_tanh": "tanh_gelu",
    "gelu_pytorch_tanh": "tanh_gelu",
    "relu": "relu",
}
# The settings that change what an encoder computes, with the values that ours can follow.
_CHOICES: dict[str, tuple[object, ...]] = {
    "hidden_act": tuple(_ACTIVATIONS),
    "activation": tuple(_ACTIVATIONS),
    "position_embedding_type": ("absolute",),
    "is_decoder": (False,),
}
_DISTILBERT_NAMES = {
    "encoder.layer": "transformer.layer",
    "attention.self.query": "attention.q_lin",
    "attention.self.key": "attention.k_lin",
    "attention.self.value": "attention.v_lin",
    "attention.output.dense": "attention.out_lin",
    "attention.output.LayerNorm": "sa_layer_norm",
    "intermediate.dense": "ffn.lin1",
    "output.dense": "ffn.lin2",
    "output.LayerNorm": "output_layer_norm",
}


class Checkpoint:
    """The model called `name` on the Hugging Face hub, or in the folder `name`.

    It may have been saved bare or with any head. Its weights are asked for by BERT's names.
    """

    def __init__(self, name: str) -> None:
        import transformers

        self.name, self.folder = name, _fetch(name)
        with self._reading():
            self.config: dict[str, Any] = json.loads((self.folder / "config.json").read_bytes())
            self._check_config()
            self._settings: Any = transformers.AutoConfig.for_model(**self.config)
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(
                self.folder, trust_remote_code=False
            )
            self._positions = self._position_table()
        self.max_pieces = len(self._positions)

    def encoder(
        self, max_pieces: int, rows: Sequence[int] | None = None, **encoder_args: Any
    ) -> TransformerEncoder:
        """The weights in our own class. `rows` are the library's ids of the pieces to keep."""
        settings, distilled = self._settings, self._family == "distilbert"
        with self._reading():
            table = self.table() if rows is None else self.table()[list(rows)]
            encoder = TransformerEncoder(
                vocabulary_size=len(table),
                max_pieces=min(max_pieces, self.max_pieces),
                num_layers=settings.num_hidden_layers,
                num_heads=settings.num_attention_heads,
                width=settings.hidden_size,
                inner_width=settings.hidden_dim if distilled else settings.intermediate_size,
                epsilon=1e-12 if distilled else settings.layer_norm_eps,
                activation=_ACTIVATIONS[settings.activation if distilled else settings.hidden_act],
                **encoder_args,
            )
            encoder.build((None, None))
            encoder.table.assign(table)
            encoder.positions.assign(self._positions[:max_pieces])
            encoder.norm.set_weights(self._layer("embeddings.LayerNorm"))
            for index, block in enumerate(encoder.blocks):
                self._fill(block, f"encoder.layer.{index}")
        return encoder

    def table(self) -> Floats:
        """The vector of each piece."""
        return self._weight("embeddings.word_embeddings.weight")

    def pooler(self) -> list[Floats] | None:
        """The kernel and bias that BERT pretrained on its first piece's state, if it kept them."""
        if self._family != "bert" or self.find("pooler.dense.weight") is None:
            return None
        return self._layer("pooler.dense")

    def find(self, name: str) -> Floats | None:
        """The weight called `name`, with or without a prefix such as `bert.`."""
        # The loader alone, since keras-hub's backbones demand a pooler or a prefix, and ignore
        # the activation, the layer norms' epsilon and RoBERTa's token type.
        from keras_hub.src.utils.transformers.safetensor_utils import SafetensorLoader
        from safetensors import SafetensorError

        if self._family == "distilbert":
            for berts, distilberts in _DISTILBERT_NAMES.items():
                name = name.replace(berts, distilberts)
        # The first BERT releases call a layer norm's weights gamma and beta.
        older = name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta")
        with self._reading(), SafetensorLoader(str(self.folder)) as loader:
            for key in (name, older):
                try:
                    return np.asarray(loader.get_tensor(key), np.float32)
                except KeyError:  # the index of a model in several files lacks it
                    continue
                except SafetensorError:
                    if not loader.safetensor_files:  # the file itself didn't open
                        raise
        return None

    @property
    def _family(self) -> str:
        return str(self.config.get("model_type"))

    def _check_config(self) -> None:
        if self._family not in _FAMILIES:
            raise NLUError(
                f'the encoder "{self.name}" is a {self._family} model; '
                f"choose one of these families: {', '.join(_FAMILIES)}"
            )
        for setting, choices in _CHOICES.items():
            if (value := self.config.get(setting)) not in (None, *choices):
                raise NLUError(
                    f'the encoder "{self.name}" has "{setting}": {json.dumps(value)} in its '
                    "config.json, which keras_nlu can't compute; choose an encoder with "
                    + " or ".join(map(json.dumps, choices))
                )

    def _position_table(self) -> Floats:
        """A vector for each place, with the first token type added in: every input has that one."""
        positions = self._weight("embeddings.position_embeddings.weight")
        if "roberta" in self._family:  # it numbers places from just past the padding's id
            positions = positions[self._settings.pad_token_id + 1 :]
        if self._family == "distilbert":
            return positions
        return np.asarray(positions + self._weight("embeddings.token_type_embeddings.weight")[0])

    def _fill(self, block: Any, name: str) -> None:
        parts = [self._layer(f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        block.qkv.set_weights([np.concatenate(same, axis=-1) for same in zip(*parts, strict=True)])
        block.mix.set_weights(self._layer(f"{name}.attention.output.dense"))
        block.mix_norm.set_weights(self._layer(f"{name}.attention.output.LayerNorm"))
        block.expand.set_weights(self._layer(f"{name}.intermediate.dense"))
        block.shrink.set_weights(self._layer(f"{name}.output.dense"))
        block.shrink_norm.set_weights(self._layer(f"{name}.output.LayerNorm"))

    def _layer(self, name: str) -> list[Floats]:
        """The weights of a dense layer or a layer norm, as Keras holds them."""
        return [self._weight(f"{name}.weight").T, self._weight(f"{name}.bias")]

    def _weight(self, name: str) -> Floats:
        if (weight := self.find(name)) is None:
            raise NLUError(
                f'the encoder "{self.name}" has no weight called {name}; check that its '
                "config.json and its safetensors are of the same model"
            )
        return weight

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except NLUError:
            raise
        except Exception as error:  # each of the libraries has errors of its own
            cause = str(error).partition("\n")[0]
            raise NLUError(
                f'the encoder "{self.name}" can\'t be read ({cause}); it needs config.json, '
                "model.safetensors and its tokenizer's files, whole and all of one model"
            ) from error


def _fetch(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import errors, hf_hub_download, snapshot_download

    try:
        # The revision comes from a file: a mirror's API may name one whose files it doesn't have.
        revision = Path(hf_hub_download(name, "config.json")).parent.name
        return Path(
            snapshot_download(name, revision=revision, allow_patterns=_FILES, ignore_patterns="*/*")
        )
    except errors.GatedRepoError as error:
        raise NLUError(
            f'the encoder "{name}" is gated; accept its terms on its Hugging Face page, then log '
            "in with `hf auth login` or set HF_TOKEN"
        ) from error
    except errors.RepositoryNotFoundError as error:
        raise NLUError(
            f'the encoder "{name}" is not a folder and can\'t be downloaded: Hugging Face has no '
            "public model of that name; check the name or, if the model is private, log in with "
            "`hf auth login`"
        ) from error
    except Exception as error:  # the hub's own errors, the HTTP client's and the disk's
        raise NLUError(
            f'the encoder "{name}" is not a folder and can\'t be downloaded from Hugging Face '
            f"({type(error).__name__}); check its name and your connection, or pass a folder "
            "that holds it"
        ) from error
