"""The runtime that our models' speed is measured against."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np


def onnx_minilm(texts: Sequence[str]) -> Callable[[str], Any]:
    """ONNX Runtime's int8 MiniLM encoder alone, on one thread. `texts` are tokenized beforehand."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    model = hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    definition = hf_hub_download("sentence-transformers/all-MiniLM-L6-v2", "tokenizer.json")
    tokenizer = Tokenizer.from_file(definition)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    feeds = {}
    for text in texts:
        ids = np.array([tokenizer.encode(text).ids], np.int64)
        feeds[text] = {"input_ids": ids, "attention_mask": 0 * ids + 1, "token_type_ids": 0 * ids}
    return lambda text: session.run(None, feeds[text])
