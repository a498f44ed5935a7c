import json
import math
import os
from types import SimpleNamespace

import numpy as np
import pytest

from keras_nlu import NLUError
from keras_nlu.models.pretrained import load_pretrained
from tests.toys import HEADS, LAYERS, write_encoder


def reference_states(w, ids, family):
    """The encoder as its papers define it, from Hugging Face's weights."""
    roberta = "roberta" in family

    def dense(name, x):
        return x @ w[f"{name}.weight"].T + w[f"{name}.bias"]

    def norm(name, x):
        x = (x - x.mean(1, keepdims=True)) / np.sqrt(
            x.var(1, keepdims=True) + (1e-5 if roberta else 0)
        )
        return x * w[f"{name}.LayerNorm.weight"] + w[f"{name}.LayerNorm.bias"]

    x = w["embeddings.word_embeddings.weight"][ids]
    x = x + w["embeddings.position_embeddings.weight"][2 * roberta :][: len(ids)]
    x = norm("embeddings", x + w.get("embeddings.token_type_embeddings.weight", [0])[0])
    for layer in (f"encoder.layer.{index}" for index in range(LAYERS)):
        parts = (dense(f"{layer}.attention.self.{part}", x) for part in ("query", "key", "value"))
        heads = []
        for q, k, v in zip(*(np.split(part, HEADS, axis=1) for part in parts), strict=True):
            powers = np.exp(q @ k.T / math.sqrt(q.shape[1]))
            heads.append(powers / powers.sum(1, keepdims=True) @ v)
        mixed = dense(f"{layer}.attention.output.dense", np.hstack(heads))
        x = norm(f"{layer}.attention.output", x + mixed)
        inner = dense(f"{layer}.intermediate.dense", x)
        inner = inner * (1 + np.vectorize(math.erf)(inner / math.sqrt(2))) / 2
        x = norm(f"{layer}.output", x + dense(f"{layer}.output.dense", inner))
    return x


def states_of(pretrained, text):
    ids = np.array([pretrained.tokenizer(text).piece_ids])
    return np.array(pretrained.encoder(ids, np.ones((1, ids.size, ids.size), bool)))[0]


@pytest.mark.parametrize("family", ["bert", "distilbert", "roberta", "xlm-roberta"])
def test_each_family_computes_what_its_definition_does(tmp_path, family):
    import transformers

    weights, text = write_encoder(tmp_path, family), "play jazz tomorrow"
    library = transformers.AutoTokenizer.from_pretrained(tmp_path)
    ids = library(f" {text}")["input_ids"]
    ids = [index for index in ids if library.convert_ids_to_tokens(index) != "Ġ"]
    expected = reference_states(weights, ids, family)
    np.testing.assert_allclose(
        states_of(load_pretrained(str(tmp_path), 32), text), expected, atol=2e-5
    )


def test_an_encoder_loads_by_name_and_splits_as_its_own_tokenizer_does(monkeypatch):
    import transformers

    name = "google/bert_uncased_L-2_H-128_A-2"
    stale = SimpleNamespace(sha="0" * 40)  # as from a mirror whose API and files are out of step
    try:
        with monkeypatch.context() as patch:
            patch.setattr("huggingface_hub.HfApi.repo_info", lambda *_, **__: stale)
            tokenizer = load_pretrained(name, 64).tokenizer
    except NLUError:
        if os.environ.get("CI"):
            raise
        pytest.skip("Hugging Face can't be reached")
    text = "Play Björk's Hyperballad in São Paulo, 打开 at 7:30!"
    pieces = [tokenizer.pieces.vocabulary[index] for index in tokenizer(text).piece_ids[1:-1]]
    assert pieces == transformers.AutoTokenizer.from_pretrained(name).tokenize(text)


def test_an_encoder_that_cannot_be_downloaded_gets_one_error(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(NLUError, match=r"nobody/nothing.*can't be downloaded"):
        load_pretrained("nobody/nothing", 32)


def test_an_unsuitable_folder_gets_one_error(tmp_path):
    write_encoder(tmp_path)
    (tmp_path / "model.safetensors").unlink()
    with pytest.raises(NLUError, match=r"needs config\.json, model\.safetensors"):
        load_pretrained(str(tmp_path), 32)
    (tmp_path / "config.json").write_text(json.dumps({"model_type": "gpt2"}))
    with pytest.raises(NLUError, match="is a gpt2 model"):
        load_pretrained(str(tmp_path), 32)
