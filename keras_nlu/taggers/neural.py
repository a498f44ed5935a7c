"""Trains and runs the neural taggers."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from random import Random
from typing import Any

import keras
import numpy as np

from keras_nlu.taggers.catalogue import NEURAL
from keras_nlu.taggers.method import Arrays, Task, index_of
from keras_nlu.taggers.network import Network, Sizes
from keras_nlu.taggers.sentences import Sentence
from keras_nlu.taggers.vectors import Vectors, read_vectors

# Id 0 is padding. A word that training never saw keeps its vector, or else is unknown.
_UNKNOWN, _UNSEEN, _FIRST = 1, 2, 3
_CHARACTERS_READ = 16
_TAGGING_BATCH = 128
_STEPS_WORTH_XLA = 500
_GRADIENT_NORM = 5.0  # with plain Adam and no clipping, a wide GRU diverges at a high rate
_STALLED_EPOCHS = 3  # with no lower training loss, after which the rate falls to a tenth
_STALLED_STEPS = 150  # at the least, since the loss of a short epoch is mostly noise


class Neural:
    def __init__(self, name: str, settings: int, arrays: Arrays) -> None:
        design, training = NEURAL[name][0], NEURAL[name][1:][settings]
        self._vectors = Vectors(arrays)
        self._words = index_of(arrays["words"], _FIRST)
        self._characters = index_of(arrays["characters"], _FIRST)
        tags, places = arrays["sizes"].tolist()
        words, characters = _FIRST + len(self._words), _FIRST + len(self._characters)
        sizes = Sizes(words, characters, tags, self._vectors.width, places)
        self._network = Network(design, training, sizes)
        self._network(self._inputs([], 1, 1))
        if "weight0" in arrays:
            for index, weight in enumerate(self._network.weights):
                weight.assign(arrays[f"weight{index}"])
        self._network.compile(optimizer=None, jit_compile=False)
        self.weights = int(self._network.count_params())

    @staticmethod
    def train(name: str, settings: int, task: Task) -> Arrays:
        training = NEURAL[name][1:][settings]
        seen = Counter(word for sentence in task.sentences for word in sentence.words)
        arrays = dict(read_vectors(task.vectors, seen))
        vectors = Vectors(arrays)
        # Rare words without a vector share a row, and so teach it to stand for unknown words.
        arrays["words"] = np.array(sorted(w for w in seen if w in vectors or seen[w] > 1), str)
        arrays["characters"] = np.array(sorted(set("".join(seen))))
        arrays["sizes"] = np.array([task.num_tags, max(map(len, task.tags))])
        keras.utils.set_random_seed(task.seed)
        tagger, random = Neural(name, settings, arrays), Random(task.seed)
        network, epochs = tagger._network, task.epochs or training.epochs
        steps = len(_batches(task.sentences, training.batch_size, random))
        optimizer = keras.optimizers.Adam(
            training.learning_rate, amsgrad=True, global_clipnorm=_GRADIENT_NORM
        )
        optimizer.build(network.trainable_variables)
        xla = epochs * steps >= _STEPS_WORTH_XLA or keras.backend.backend() == "jax"
        network.compile(optimizer, jit_compile=xla)
        lessons = tagger._lessons(task, training.batch_size, random)
        patience = max(_STALLED_EPOCHS, math.ceil(_STALLED_STEPS / steps))
        slower = keras.callbacks.ReduceLROnPlateau("loss", patience=patience, min_delta=0)
        network.fit(
            lessons,
            epochs=epochs,
            steps_per_epoch=steps,
            callbacks=[slower],
            shuffle=False,
            verbose=0,
        )
        return arrays | {f"weight{i}": weights for i, weights in enumerate(network.get_weights())}

    def tag(self, sentences: Sequence[Sentence]) -> list[list[int]]:
        tags: dict[int, list[int]] = {}
        for length, batch in _batches(sentences, _TAGGING_BATCH):
            inputs = self._inputs([sentences[index] for index in batch], len(batch), length)
            tags |= zip(batch, self._network.predict_on_batch(inputs).tolist(), strict=True)
        return [tags[index][: len(sentence.words)] for index, sentence in enumerate(sentences)]

    def _lessons(self, task: Task, size: int, random: Random) -> Iterator[tuple[Any, Any]]:
        for epoch in count():
            batches = _batches(task.sentences, size, random)
            if epoch == 0:  # Keras learns from the first two batches that lengths vary
                other = next((i for i, b in enumerate(batches) if b[0] != batches[0][0]), 0)
                batches.insert(1, batches.pop(other))
            for length, batch in batches:
                tags = np.zeros((size, length), np.int32)
                for row, index in enumerate(batch):
                    tags[row, : len(task.tags[index])] = task.tags[index]
                yield self._inputs([task.sentences[i] for i in batch], size, length), tags

    def _inputs(self, sentences: Sequence[Sentence], rows: int, length: int) -> dict[str, Any]:
        words = np.zeros((rows, length), np.int32)
        vectors = np.zeros((rows, length, self._vectors.width), np.float32)
        characters = np.zeros((rows, length, _CHARACTERS_READ), np.int32)
        for row, sentence in enumerate(sentences):
            vectors[row, : len(sentence.words)] = self._vectors(sentence.words)
            for place, word in enumerate(sentence.words):
                words[row, place] = self._words.get(
                    word, _UNSEEN if word in self._vectors else _UNKNOWN
                )
                if self._network.design.characters:
                    ids = [self._characters.get(c, _UNKNOWN) for c in word[:_CHARACTERS_READ]]
                    characters[row, place, : len(ids)] = ids
        return {"words": words, "vectors": vectors, "characters": characters}


def _batches(
    sentences: Sequence[Sentence], size: int, random: Random | None = None
) -> list[tuple[int, list[int]]]:
    """Batches of sentences of like length, each with the length that it is padded to.

    XLA compiles once for each length, so there are few: 8, 16, 32 and so on, and the longest.
    """
    lengths = [len(sentence.words) for sentence in sentences]
    groups, longest = defaultdict(list), max(lengths, default=0)
    for index, length in enumerate(lengths):
        padded = max(8, 1 << (length - 1).bit_length())
        groups[longest if 3 * padded > 2 * longest else padded].append(index)
    batches = []
    for length, group in groups.items():
        group = random.sample(group, len(group)) if random else group
        batches += [(length, group[start : start + size]) for start in range(0, len(group), size)]
    return random.sample(batches, len(batches)) if random else batches
