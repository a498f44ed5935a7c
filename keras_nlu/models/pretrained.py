"""Loads a Hugging Face encoder and its tokenizer into our own classes."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.models.transformer_encoder import TransformerEncoder
from keras_nlu.runtime.network import Floats
from keras_nlu.text.characters import Characters
from keras_nlu.text.pieces import CONTINUATION, LibraryPieces, WordPiece
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.text.unicode import build_characters

_FAMILIES = ("bert", "distilbert", "roberta", "xlm-roberta")
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]


@dataclass(frozen=True)
class Pretrained:
    encoder: TransformerEncoder
    tokenizer: Tokenizer


def load_pretrained(
    name: str, max_pieces: int, fold_case: bool = True, **encoder_args: Any
) -> Pretrained:
    """Reads the encoder called `name` on the Hugging Face hub, or in the folder `name`."""
    import keras_hub
    import transformers

    folder = _fetch(name)
    try:
        config = json.loads((folder / "config.json").read_bytes())
        if config.get("model_type") not in _FAMILIES:
            raise NLUError(
                f'the encoder "{name}" is a {config.get("model_type")} model; '
                f"choose one of these families: {', '.join(_FAMILIES)}"
            )
        backbone = keras_hub.models.Backbone.from_preset(str(folder))
        library = transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
    except NLUError:
        raise
    except Exception as error:  # each of the libraries has errors of its own
        raise NLUError(
            f'the encoder "{name}" can\'t be read ({str(error).splitlines()[0]}); it needs '
            "config.json, model.safetensors and its tokenizer's files, as save_pretrained writes"
        ) from error
    max_pieces = min(max_pieces, backbone.max_sequence_length)
    tokenizer, rows = _tokenizer(library, max_pieces, fold_case)
    return Pretrained(_encoder(backbone, rows, max_pieces, encoder_args), tokenizer)


def _fetch(name: str) -> Path:
    if Path(name).is_dir():
        return Path(name)
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=_FILES, ignore_patterns="*/*"))
    except Exception as error:  # the hub's own errors, the HTTP client's and the disk's
        raise NLUError(
            f'the encoder "{name}" is not a folder and can\'t be downloaded from Hugging Face '
            f"({type(error).__name__}); check its name and your connection, or pass a folder "
            "that holds it"
        ) from error


def _tokenizer(library: Any, max_pieces: int, fold_case: bool) -> tuple[Tokenizer, list[int]]:
    """Our tokenizer, and the library's id for each of our pieces."""
    backend = library.backend_tokenizer
    definition = backend.to_str()
    start, end, unknown = library.cls_token_id, library.sep_token_id, library.unk_token_id
    if type(backend.model).__name__ != "WordPiece":
        pieces = LibraryPieces(definition, unknown)
        tokenizer = Tokenizer(build_characters(fold_case), pieces, start, end, max_pieces)
        return tokenizer, list(range(backend.get_vocab_size()))

    normalize = backend.normalizer.normalize_str if backend.normalizer else str
    fold_case, strip_accents = fold_case or normalize("A") == "a", normalize("é") == "e"
    characters = build_characters(fold_case, strip_accents)
    ids = {"[CLS]": start, "[SEP]": end, "[UNK]": unknown}
    # Pieces that folding leaves alone come first, so `paris` is kept rather than `Paris`.
    vocabulary = sorted(backend.get_vocab().items(), key=lambda item: item[1])
    for piece, index in sorted(vocabulary, key=lambda item: characters.fold(item[0]) != item[0]):
        if _can_occur(piece, characters):
            ids.setdefault(characters.fold(piece), index)
    characters = build_characters(fold_case, strip_accents, set("".join(ids)))
    return Tokenizer(characters, WordPiece(list(ids), 2), 0, 1, max_pieces), list(ids.values())


def _can_occur(piece: str, characters: Characters) -> bool:
    """Whether `piece` fits inside one of our words, which `[unused1]` and `1990s` don't."""
    body = piece.removeprefix(CONTINUATION) or piece
    words = len(list(characters.words(body)))
    return bool(characters.fold(body)) and (words == 1 or set(characters.classify(body)) == {"M"})


def _encoder(
    backbone: Any, rows: list[int], max_pieces: int, encoder_args: dict[str, Any]
) -> TransformerEncoder:
    encoder = TransformerEncoder(
        vocabulary_size=len(rows),
        max_pieces=max_pieces,
        num_layers=backbone.num_layers,
        num_heads=backbone.num_heads,
        width=backbone.hidden_dim,
        inner_width=backbone.intermediate_dim,
        epsilon=backbone.embeddings_layer_norm.epsilon,
        **encoder_args,
    )
    encoder.build((None, None))
    encoder.table.assign(backbone.token_embedding.get_weights()[0][rows])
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
