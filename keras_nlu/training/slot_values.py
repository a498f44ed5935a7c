"""Augmentation that puts other values into slots."""

from collections import Counter, defaultdict
from random import Random

from keras_nlu.text.characters import Characters
from keras_nlu.training.corpus import OUTSIDE, Corpus, Sample, Segment, plain_sample
from keras_nlu.training.lexicon import Lexicon

_SWAP = 0.7
_INVENT = 0.9  # times the slot's novelty
_NEAR = 0.48  # a slot whose novelty squared is over this gets some wholly random words
_MAX_LISTED = 5_000

Words = tuple[str, ...]


class SlotValues:
    """Swaps values between examples, and invents new ones for slots whose values rarely repeat."""

    def __init__(self, corpus: Corpus, characters: Characters, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._names = [slot.name for slot in corpus.labels.slots]
        self._by_intent: dict[tuple[int | None, str], list[Words]] = defaultdict(list)
        self._by_name: dict[str, list[Words]] = defaultdict(list)
        for sample in corpus.samples:
            for words, slot in sample.segments:
                if slot != OUTSIDE:
                    self._by_intent[sample.intent, self._names[slot]].append(words)
                    self._by_name[self._names[slot]].append(words)
        # Good-Turing: the chance that the next value is new is the share of values seen once.
        self._novelty = {
            name: list(Counter(values).values()).count(1) / (len(values) + 1)
            for name, values in self._by_name.items()
        }
        self._listed: dict[str, list[Words]] = {}
        for name, given in corpus.dataset.lists.items():
            texts = [text for value, others in given.values.items() for text in (value, *others)]
            chosen = Random(0).sample(texts, min(len(texts), _MAX_LISTED))
            listed = [tuple(plain_sample(text, characters).words) for text in chosen]
            self._listed[name] = [words for words in listed if words]
            if given.closed:
                self._novelty[name] = 0.0
        lexicon.prepare(w for values in self._by_name.values() for words in values for w in words)

    def novelty(self, slot: int) -> float:
        """The chance that a new utterance has a value for `slot` that training didn't."""
        return self._novelty.get(self._names[slot], 1.0)

    def __call__(self, sample: Sample, random: Random) -> Sample:
        segments = (
            Segment(words if slot == OUTSIDE else self._value(words, slot, sample, random), slot)
            for words, slot in sample.segments
        )
        return sample._replace(segments=tuple(segments))

    def _value(self, words: Words, slot: int, sample: Sample, random: Random) -> Words:
        name, novelty = self._names[slot], self.novelty(slot)
        if random.random() < _SWAP:
            if self._listed.get(name) and random.random() < 0.4:
                return random.choice(self._listed[name])
            # Where values repeat, they may be what tells one intent from another.
            free = random.random() < novelty
            pool = self._by_name[name] if free else self._by_intent[sample.intent, name]
            words = random.choice(pool or [words])
        if random.random() < _INVENT * novelty:
            kept = random.randrange(len(words)) if len(words) > 1 else -1
            words = tuple(
                word
                if index == kept or random.random() < 0.25
                else self._like(word, novelty, random)
                for index, word in enumerate(words)
            )
        return words

    def _like(self, word: str, novelty: float, random: Random) -> str:
        if word.isdecimal():
            return word[:-2] + str(random.randrange(100 if len(word) > 1 else 10)).zfill(
                len(word[-2:])
            )
        if not word[0].isalpha():
            return word
        if random.random() * novelty**2 < _NEAR:
            return self._lexicon.near(word, random)
        return self._lexicon.any(random)
