"""What our models are measured against."""

import pickle
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from keras_nlu import Dataset, Result, Slot

_WORD = re.compile(r"\w+|[^\w\s]")


class CrfSuite:
    """The classical pipeline: TF-IDF and logistic regression for the intent, then a CRF that has
    the intent among its features."""

    def __init__(self, folder: Path) -> None:
        import pycrfsuite

        self._classifier = pickle.loads((folder / "intents.pickle").read_bytes())
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(folder / "slots.crfsuite"))
        self.size = sum(path.stat().st_size for path in folder.iterdir())

    @classmethod
    def trained(cls, data: Dataset, folder: Path) -> "CrfSuite":
        import pycrfsuite
        from sklearn.feature_extraction.text import TfidfVectorizer
        from sklearn.linear_model import LogisticRegression
        from sklearn.pipeline import make_pipeline

        if (folder / "intents.pickle").exists():
            return cls(folder)
        folder.mkdir(parents=True, exist_ok=True)
        trainer = pycrfsuite.Trainer("pa", {"max_iterations": 12}, verbose=False)
        for example in data:
            words = list(_WORD.finditer(example.text))
            tags = ["O"] * len(words)
            for span in example.slots:
                inside = [
                    i for i, w in enumerate(words) if span.start < w.end() and w.start() < span.end
                ]
                for index in inside:
                    tags[index] = ("B-" if index == inside[0] else "I-") + span.name
            trainer.append(_features(words, example.intent), tags)
        trainer.train(str(folder / "slots.crfsuite"))
        classifier = make_pipeline(
            TfidfVectorizer(ngram_range=(1, 2), token_pattern=_WORD.pattern, sublinear_tf=True),
            LogisticRegression(C=30, max_iter=60),
        ).fit([example.text for example in data], [example.intent for example in data])
        (folder / "intents.pickle").write_bytes(pickle.dumps(classifier))
        return cls(folder)

    def parse(self, text: str) -> Result:
        chances = self._classifier.predict_proba([text])[0]
        intent, words = str(self._classifier.classes_[chances.argmax()]), list(_WORD.finditer(text))
        spans: list[tuple[str, int, int]] = []
        previous = "O"
        for word, tag in zip(words, self._tagger.tag(_features(words, intent)), strict=True):
            if tag.startswith("I-") and previous[2:] == tag[2:]:
                spans[-1] = (*spans[-1][:2], word.end())
            elif tag != "O":
                spans.append((tag[2:], *word.span()))
            previous = tag
        slots = tuple(Slot(name, text[a:b], text[a:b], a, b, 1.0) for name, a, b in spans)
        return Result(text, intent, float(chances.max()), 1.0, slots, (), False)


def _features(matches: Sequence[re.Match[str]], intent: str | None) -> list[list[str]]:
    words = ["^", "^", *(match[0].lower() for match in matches), "$", "$"]
    return [
        [
            *(f"{shift}={words[index + shift]}" for shift in range(-2, 3)),
            f"before={words[index - 1]} {word}",
            f"after={word} {words[index + 1]}",
            f"prefix={word[:3]}",
            f"suffix={word[-3:]}",
            f"digits={word.isdigit()}",
            f"intent={intent}",
        ]
        for index, word in enumerate(words[2:-2], 2)
    ]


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
