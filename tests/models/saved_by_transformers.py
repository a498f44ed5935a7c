"""Saves random toy checkpoints with transformers and torch, each beside the states that they give.

python -m tests.models.saved_by_transformers TORCHS_FOLDER SCRATCH_FOLDER
"""

import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tests.toys import write_tokenizer

PIECE_IDS = np.array([[3, 40, 17, 66, 9, 52, 17, 4]])


class Case(NamedTuple):
    architecture: str
    settings: dict
    dtype: str = "float32"
    shard_size: str = "1GB"


CASES = {
    "bare-bert": Case("BertModel", {}),
    "bert-masked-lm": Case("BertForMaskedLM", {"hidden_act": "gelu_new"}),
    "bert-token-classifier": Case("BertForTokenClassification", {"hidden_act": "relu"}),
    "bert-epsilon": Case("BertForSequenceClassification", {"layer_norm_eps": 0.1}),
    "bert-gelu-fast": Case("BertModel", {"hidden_act": "gelu_fast"}),
    "bert-gelu-accurate": Case("BertModel", {"hidden_act": "gelu_accurate"}),
    "bert-gelu-python": Case("BertModel", {"hidden_act": "gelu_python"}),
    "bert-gelu-python-tanh": Case("BertModel", {"hidden_act": "gelu_python_tanh"}),
    "bert-gelu-pytorch-tanh": Case("BertModel", {"hidden_act": "gelu_pytorch_tanh"}),
    "bert-in-shards": Case("BertForMaskedLM", {}, shard_size="8KB"),
    "bert-float16": Case("BertModel", {}, "float16"),
    "bert-bfloat16": Case("BertModel", {}, "bfloat16"),
    "bare-roberta": Case("RobertaModel", {"layer_norm_eps": 1e-5, "type_vocab_size": 1}),
    "roberta-masked-lm": Case("RobertaForMaskedLM", {"layer_norm_eps": 0.1}),
    "roberta-padding": Case("RobertaModel", {"pad_token_id": 0}),
    "bare-xlm-roberta": Case("XLMRobertaModel", {}),
    "xlm-roberta-classifier": Case("XLMRobertaForTokenClassification", {"hidden_act": "relu"}),
    "bare-distilbert": Case("DistilBertModel", {"activation": "relu"}),
    "distilbert-masked-lm": Case("DistilBertForMaskedLM", {"sinusoidal_pos_embds": True}),
}


def save(case, folder):
    import torch
    import transformers

    architecture = getattr(transformers, case.architecture)
    family = architecture.config_class.model_type
    config = architecture.config_class(
        vocab_size=write_tokenizer(folder, family),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        max_position_embeddings=20,
        **{"hidden_dim" if family == "distilbert" else "intermediate_size": 24},
        **case.settings,
    )
    torch.manual_seed(0)
    model = architecture(config).eval().requires_grad_(False)
    for weight in model.parameters():  # so that no bias is zero, and the activations differ
        weight.add_(0.3 * torch.randn_like(weight))
    model.to(getattr(torch, case.dtype)).save_pretrained(folder, max_shard_size=case.shard_size)
    ids = torch.tensor(PIECE_IDS)
    np.save(folder / "states.npy", model.float().base_model(ids).last_hidden_state.numpy())
    if case.architecture == "BertForMaskedLM":
        np.save(folder / "logits.npy", model(ids).logits.numpy())


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    for name, case in CASES.items():
        save(case, Path(sys.argv[2], name))
