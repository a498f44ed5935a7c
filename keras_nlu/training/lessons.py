"""From a sample to the inputs and targets of the model."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Floats, Query
from keras_nlu.text.lists import Match
from keras_nlu.training.corpus import OUTSIDE, Sample
from keras_nlu.training.word_features import WordClasses, rule_classes

_FALSE_MATCH = 0.3
_SMOOTHING = 0.05


class Lesson(NamedTuple):
    """One utterance, ready for a batch."""

    query: Query
    intent: Floats
    """A distribution over intents, or zeros where there is no label."""
    tags: Floats
    """Likewise, `(words, tags)`."""
    in_scope: float
    cases: list[int]
    """Each word's class, or `UNKNOWN`."""
    entities: list[int]


class LessonMaker:
    """`novelty` gives the chance that a slot's value is missing from its list."""

    def __init__(
        self, bundle: Bundle, novelty: Callable[[int], float], classes: WordClasses = rule_classes
    ) -> None:
        self._classes = classes
        self.bundle = bundle
        self._novelty = novelty
        labels = bundle.labels
        self._list_of = [labels.list_names.index(slot.name) for slot in labels.slots]
        self._intent_rows = np.eye(len(labels.intent_slots), dtype=np.float32)
        one_hot = np.eye(labels.num_tags, dtype=np.float32)
        self._tag_rows = one_hot * (1 - _SMOOTHING) + _SMOOTHING / labels.num_tags

    def lesson(self, sample: Sample, random: Random) -> Lesson:
        utterance = self.bundle.tokenizer(sample.text)
        count = len(utterance.words)
        labelled = np.float32(sample.intent is not None)
        return Lesson(
            (utterance, self._matches(sample, utterance.words, random)),
            self._intent_rows[sample.intent or 0] * labelled,
            self._tag_rows[sample.tags[:count]] * np.float32(sample.in_scope),
            float(sample.in_scope),
            *(classes[:count] for classes in self._classes(sample)),
        )

    def _matches(self, sample: Sample, words: Sequence[str], random: Random) -> list[Match]:
        """List matches as they will be in use: some values are unlisted, and some entries mislead.

        Every training value is in the lists, so true matches would teach the model to need them.
        """
        matches, start = self.bundle.lists.match(words), 0
        for value, slot in sample.segments:
            end = start + len(value)
            if slot != OUTSIDE and end <= len(words):
                own = self._list_of[slot]
                matches = [m for m in matches if m[0] != own or m[2] <= start or end <= m[1]]
                if random.random() > 0.1 + 0.6 * self._novelty(slot):
                    matches.append((own, start, end, " ".join(words[start:end])))
            start = end
        slots = self.bundle.labels.intent_slots[sample.intent or 0]
        if slots and words and random.random() < _FALSE_MATCH:
            own = self._list_of[random.choice(slots)]
            for start in random.sample(range(len(words)), random.randint(1, (len(words) + 1) // 2)):
                end = min(len(words), start + random.choice((1, 1, 1, 1, 2)))
                if not any(m[0] == own and start < m[2] and m[1] < end for m in matches):
                    matches.append((own, start, end, " ".join(words[start:end])))
        return matches
