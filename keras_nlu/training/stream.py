"""The endless, varied run of samples that a model trains on."""

import math
from collections.abc import Iterator, Sequence
from random import Random

from keras_nlu.text.characters import Characters
from keras_nlu.training.corpus import Corpus, Sample
from keras_nlu.training.lexicon import Lexicon
from keras_nlu.training.negatives import nonsense
from keras_nlu.training.slot_values import SlotValues
from keras_nlu.training.speech_noise import SpeechNoise

_NEGATIVE_RATE = 0.08
# Other values help only once the true ones would repeat, so each example keeps its own this often.
_TRUE_PASSES, _MAX_TRUE_SHARE = 3, 0.6


class Stream:
    """Passes over the corpus in random order, with augmentation and negative examples mixed in."""

    def __init__(
        self,
        corpus: Corpus,
        characters: Characters,
        lexicon: Lexicon,
        shipped_negatives: Sequence[Sample],
        augment: bool,
    ) -> None:
        self.corpus = corpus
        self.lexicon = lexicon
        self.shipped_negatives = shipped_negatives
        self.augment = augment
        self.values = SlotValues(corpus, characters, lexicon)
        self.noise = SpeechNoise(corpus.samples)

    def samples(self, random: Random, epochs: float = math.inf) -> Iterator[Sample]:
        """`epochs` is the number of passes that the run will make."""
        given = [*self.corpus.samples, *self.corpus.negatives]
        true_share = min(_TRUE_PASSES / epochs, _MAX_TRUE_SHARE)
        while True:
            for sample in random.sample(given, len(given)):
                if not self.augment:
                    yield sample
                    continue
                yield (self.noise if random.random() < true_share else self.vary)(sample, random)
                if random.random() < _NEGATIVE_RATE:
                    yield self.noise(self.negative(random), random)

    def vary(self, sample: Sample, random: Random) -> Sample:
        return self.noise(self.values(sample, random), random)

    def negative(self, random: Random) -> Sample:
        kind = random.random()
        if kind < 0.25 and self.corpus.negatives:
            return random.choice(self.corpus.negatives)
        if kind < 0.8 and self.shipped_negatives:
            return random.choice(self.shipped_negatives)
        return nonsense(self.lexicon, random)
