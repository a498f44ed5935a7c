"""Practised MiniLM's states, which the compact encoder learns to point towards."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from ai_edge_litert.interpreter import Interpreter

from keras_nlu.export.tflite.lowering import lower_packed
from keras_nlu.models.low_rank import Update
from keras_nlu.models.pretrained import load_pretrained
from keras_nlu.runtime.network import Floats
from keras_nlu.text.tokenizer import Utterance
from keras_nlu.training.loop.batches import Layout, pack

WIDTH = 96
"""How many principal components of the teacher's states are kept."""
_LENGTH = 96
_LAYOUT = Layout(rows=1, length=_LENGTH, utterances=_LENGTH)
_WHITENING = 0.25  # of words. 0.5 would give every component the same variance


class States(NamedTuple):
    words: Floats
    sentence: Floats


class _Components(NamedTuple):
    mean: Floats
    axes: Floats

    @classmethod
    def of(cls, rows: Floats, whitening: float) -> "_Components":
        variances, axes = np.linalg.eigh(np.cov(rows.T))
        scaled = axes * np.maximum(variances, 1e-6) ** -whitening
        kept = scaled[:, ::-1][:, :WIDTH]
        return cls(rows.mean(axis=0), np.pad(kept, ((0, 0), (0, WIDTH - kept.shape[1]))))

    def __call__(self, rows: Floats) -> Floats:
        return np.asarray((rows - self.mean) @ self.axes.astype(np.float32))


class Teacher:
    """A word's state joins the middle layer and the last, which says more of the whole sentence."""

    def __init__(self, name: str, update: Update) -> None:
        pretrained = load_pretrained(name, _LENGTH)
        update.apply(pretrained.encoder)
        self.tokenizer, self._width = pretrained.tokenizer, pretrained.encoder.width
        self.table: Floats = pretrained.encoder.table.numpy()
        depth = pretrained.encoder.num_layers
        self._layers = str((depth + 1) // 2), str(depth)
        # On a CPU, LiteRT at int8 is several times as fast as Keras.
        content = lower_packed(pretrained.encoder, _LENGTH)
        self._run = Interpreter(model_content=content, num_threads=1).get_signature_runner()

    def find_components(self, texts: Sequence[str]) -> None:
        words, sentences = zip(*self._raw(texts), strict=True)
        self._words = _Components.of(np.concatenate(words), _WHITENING)
        self._sentences = _Components.of(np.stack(sentences), 0.0)

    def __call__(self, texts: Sequence[str]) -> list[States]:
        words, sentences = zip(*self._raw(texts), strict=True)
        parts = np.split(self._words(np.concatenate(words)), np.cumsum(list(map(len, words))))
        return list(map(States, parts, self._sentences(np.stack(sentences))))

    def _raw(self, texts: Sequence[str]) -> list[States]:
        utterances, found = list(map(self.tokenizer, texts)), dict[int, States]()
        # Empty utterances fill the last batch.
        numbered = chain(enumerate(utterances), repeat((len(texts), self.tokenizer(""))))
        batches = pack(numbered, _LAYOUT, lambda item: len(item[1].piece_ids))
        while len(found) < len(texts):
            (row,) = next(batches)
            for (index, utterance), states in zip(row, self._states(row), strict=True):
                if index < len(texts):
                    found[index] = self._pooled(states, utterance.first_pieces)
        return [found[index] for index in range(len(texts))]

    def _states(self, row: Sequence[tuple[int, Utterance]]) -> list[Floats]:
        """For each utterance, the two layers side by side, scaled so that they weigh alike."""
        sizes = [len(utterance.piece_ids) for _, utterance in row]
        piece_ids = [piece for _, utterance in row for piece in utterance.piece_ids]
        places = [place for size in sizes for place in range(size)]
        owners = np.repeat(range(len(row) + 1), [*sizes, _LENGTH - len(places)])
        padding = [0] * (_LENGTH - len(places))
        outputs = self._run(
            piece_ids=np.array(piece_ids + padding, np.int32),
            places=np.array(places + padding, np.int32),
            bias=np.float32(-1e4) * (owners[:, None] != owners),
        )
        layers = [outputs[name] for name in self._layers]
        joined = np.hstack([x / np.linalg.norm(x, axis=-1, keepdims=True) for x in layers])
        return np.split(joined, np.cumsum(sizes))[:-1]

    def _pooled(self, states: Floats, first_pieces: list[int]) -> States:
        sizes = np.diff([*first_pieces, len(states) - 1]).astype(np.float32)
        words = np.asarray(np.add.reduceat(states[:-1], first_pieces) / sizes[:, None], np.float32)
        sentence = states[:, self._width :].mean(axis=0)
        return States(words, sentence / np.linalg.norm(sentence))
