"""A CRF on CRFsuite, with or without word vectors among its features."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from keras_nlu.taggers.catalogue import CLASSICAL, Windows
from keras_nlu.taggers.features import features
from keras_nlu.taggers.method import Arrays, Task, byte_array
from keras_nlu.taggers.sentences import Sentence
from keras_nlu.taggers.vectors import Vectors, read_vectors

_TRAINING = {
    "c2": 0.03,
    "max_iterations": 60,
    "feature.possible_states": True,
    "feature.possible_transitions": True,
}
# CRFsuite visits each number of each vector for each tag, so whole vectors would take hours.
_OWN_WIDTH, _NEIGHBOUR_WIDTH, _CHARACTER_WIDTH = 128, 24, 20


class Crf:
    def __init__(self, name: str, settings: int, arrays: Arrays) -> None:
        self._windows = CLASSICAL[name][settings]
        self._vectors = Vectors(arrays) if "vectors" in arrays else None
        self._model = arrays["model"].tobytes()  # CRFsuite reads it in place
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open_inmemory(self._model)
        self.weights = int(arrays["weights"])

    @staticmethod
    def train(name: str, settings: int, task: Task) -> Arrays:
        words = {word for sentence in task.sentences for word in sentence.words}
        arrays = read_vectors(task.vectors, words, _OWN_WIDTH) if name == "crf-emb" else {}
        vectors = Vectors(arrays) if arrays else None
        trainer = pycrfsuite.Trainer("lbfgs", _TRAINING, verbose=False)
        for sentence, tags in zip(task.sentences, task.tags, strict=True):
            trainer.append(_items(sentence, CLASSICAL[name][settings], vectors), map(str, tags))
        with TemporaryDirectory() as folder:
            trainer.train(f"{folder}/model")
            model = byte_array(Path(folder, "model").read_bytes())
        return {
            **arrays,
            "model": model,
            "weights": np.array(trainer.logparser.featgen_num_features),
        }

    def tag(self, sentences: Sequence[Sentence]) -> list[list[int]]:
        items = (_items(sentence, self._windows, self._vectors) for sentence in sentences)
        return [list(map(int, self._tagger.tag(each))) for each in items]


def _items(sentence: Sentence, windows: Windows, vectors: Vectors | None) -> list[dict[str, float]]:
    rows = features(sentence, windows)
    items = [{name.encode(errors="replace").decode(): 1.0 for name in row} for row in rows]
    if vectors is None:
        return items
    found, (first, last) = vectors(sentence.words).tolist(), windows.words
    for index, (item, word) in enumerate(zip(items, sentence.words, strict=True)):
        parts = {"c": vectors(word).mean(axis=0)[:_CHARACTER_WIDTH].tolist()}
        for shift in range(max(first, -index), min(last + 1, len(items) - index)):
            parts[str(shift)] = found[index + shift][: _NEIGHBOUR_WIDTH if shift else None]
        item |= {f"{key}/{at}": x for key, part in parts.items() for at, x in enumerate(part) if x}
    return items
