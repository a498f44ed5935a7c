"""The endless, varied run of samples that a model trains on."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from keras_nlu.runtime.network import Cue
from keras_nlu.text.characters import Characters
from keras_nlu.training.augmentation.conversation.answers import Answers, is_answer, throughout
from keras_nlu.training.augmentation.conversation.compounds import (
    compound,
    enumeration,
    gapped_sequels,
    without_verb,
)
from keras_nlu.training.augmentation.conversation.conditions import Conditions
from keras_nlu.training.augmentation.conversation.corrections import Corrections
from keras_nlu.training.augmentation.english import english
from keras_nlu.training.augmentation.free_text import FreeText
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.near_misses import NearMisses
from keras_nlu.training.augmentation.negatives import nonsense
from keras_nlu.training.augmentation.placeholders import filled_forms
from keras_nlu.training.augmentation.rewording import Rewording
from keras_nlu.training.augmentation.slot_values import SlotValues
from keras_nlu.training.augmentation.speech_noise import SpeechNoise
from keras_nlu.training.augmentation.usage import Usage
from keras_nlu.training.corpus import Corpus, Sample
from keras_nlu.training.recipes import Augmentation

_MAX_PARTS = 5


class Stream:
    """Passes over the corpus in random order, with augmentation and negative examples mixed in.

    Rewordings and near misses need English grammar, so data in another language gets neither.
    """

    def __init__(
        self,
        corpus: Corpus,
        types: Mapping[str, str],
        characters: Characters,
        lexicon: Lexicon,
        shipped_negatives: Sequence[Sample],
        rates: Augmentation,
        augment: bool = True,
    ) -> None:
        self.corpus = corpus
        self.lexicon = lexicon
        self.shipped_negatives = shipped_negatives
        self.augment = augment
        self._rates = rates
        is_english = augment and english().is_language_of(corpus.samples)
        self.values = SlotValues(
            corpus, types, characters, lexicon, rates, shipped_negatives, is_english
        )
        self.noise = SpeechNoise(corpus.samples, lexicon, rates, is_english)
        self._rewording: Rewording | None = None
        self._near_misses: NearMisses | None = None
        self._is_english, self._texts = is_english, self.values.of_type("text")
        self._answers = Answers(
            corpus.samples, bool(corpus.labels.intents), self._texts, is_english
        )
        self._amendments: list[tuple[float, Callable[[Sample, Random], Sample | None]]] = []
        self._dismissed: bool | None = None
        self._corrections: Corrections | None = None
        self._gapped: Mapping[Sample, Sequence[Sample]] = {}
        self._filled = filled_forms(corpus.samples) if is_english else {}
        self.topic_share = 0.0
        if is_english:
            usage = Usage(corpus)
            self.topic_share = usage.topic_share
            self._dismissed = None if usage.has_denial else False
            self._corrections = Corrections(corpus.samples, self.values)
            self._amendments = [
                (rates.correction, self._corrections),
                (rates.condition, Conditions(corpus.samples, self.values, FreeText(lexicon))),
                (
                    rates.enumeration,
                    lambda sample, random: enumeration(sample, self.values, random),
                ),
            ]
            if corpus.labels.intents and not usage.has_denial:
                self._amendments.append((rates.withdrawal, self._corrections.withdrawn))
            self._gapped = gapped_sequels(corpus.samples)
            free_text, dates = self.values.unbounded, self.values.of_type("date", "period")
            self._rewording = Rewording(usage, lexicon, rates, free_text, dates)
            if corpus.labels.intents:  # a model of slots alone finds them in any sentence
                self._near_misses = NearMisses(usage, lexicon, rates.near_miss_kinds)

    def samples(
        self, random: Random, epochs: float = math.inf, extras: float = 1.0
    ) -> Iterator[Sample]:
        """`epochs` is the number of passes that the run will make. `extras` scales the chance that
        an example is followed by a near miss, a compound and the like."""
        given, rates = [*self.corpus.samples, *self.corpus.negatives], self._rates
        true_share = min(rates.true_passes / epochs, rates.max_true_share)
        while not self.augment:
            yield from random.sample(given, len(given))
        while True:
            for sample in random.sample(given, len(given)):
                is_followed = random.random() < extras
                if not sample.in_scope:
                    yield self.noise(sample, random)._replace(cues=None)
                else:
                    keep = random.random() < true_share
                    said = self.noise(sample, random) if keep else self.vary(sample, random)
                    if is_answer(sample):
                        yield throughout(said, Cue.ANSWER)
                    else:
                        yield said if keep else self._amended(said, random)
                        yield from self._conversation(sample, random) if is_followed else ()
                if not is_followed:
                    continue
                if random.random() < rates.near_miss and (near := self.near_miss(sample, random)):
                    yield near
                if random.random() < rates.unrelated:
                    yield self._said(self.unrelated(random), random)

    def vary(self, sample: Sample, random: Random) -> Sample:
        """`sample` with other values and in other words, and so with the same labels."""
        return self._said(self._reworded(sample, random), random)

    def near_miss(self, sample: Sample, random: Random) -> Sample | None:
        if self._near_misses is None or self._rewording is None or not sample.in_scope:
            return None
        if (near := self._near_misses(sample, random)) is None:
            return None
        near = self.values(near._replace(intent=sample.intent), random)
        near = near._replace(intent=None, tagged=True)
        return self._said(self._rewording.reframed(near, random), random)

    def unrelated(self, random: Random) -> Sample:
        kind = random.random()
        if kind < 0.25 and self.corpus.negatives:
            return random.choice(self.corpus.negatives)
        if kind < 0.8 and self.shipped_negatives:
            return random.choice(self.shipped_negatives)
        return nonsense(self.lexicon, random)

    def _reworded(self, sample: Sample, random: Random) -> Sample:
        if self._rewording is None:
            return self.values(sample, random)
        if sample in self._filled and random.random() < self._rates.swapped_value:
            sample = random.choice(self._filled[sample])
        if random.random() < self._rates.no_verb and sample in self._gapped:
            sample = without_verb(sample, is_terse=random.random() < 0.6) or sample
        sample = self.values(self._rewording.rearranged(sample, random), random)
        return self._rewording.reworded(sample, random)

    def _amended(self, sample: Sample, random: Random) -> Sample:
        """Now and then, `sample` with a correction, a condition or a second thing."""
        draw = random.random()
        for rate, amend in self._amendments if sample.words else ():
            if (draw := draw - rate) < 0:
                return amend(sample, random) or sample
        return sample

    def _conversation(self, sample: Sample, random: Random) -> Iterator[Sample]:
        rates = self._rates
        if random.random() < rates.compound and self.corpus.labels.intents:
            yield from self._compound(sample, random)
        asked = random.random() < rates.answer
        if asked and (answer := self._answers(self.values(sample, random), random)):
            answer = throughout(self.noise(answer, random), Cue.ANSWER)
            if self._corrections and random.random() < 2 * rates.correction:
                answer = self._corrections.of_answer(answer, random)
            yield answer
        if random.random() < rates.dismissal and self._is_english:
            dismissal = self._answers.dismissal(self._dismissed, random)
            yield throughout(self.noise(dismissal, random), Cue.DISMISSAL)

    def _compound(self, sample: Sample, random: Random) -> Iterator[Sample]:
        size = 2
        while size < _MAX_PARTS and random.random() < self._rates.further_part:
            size += 1
        parts: list[Sample] = []
        others = random.choices(self.corpus.samples, k=size - 1)
        if sample in self._gapped and random.random() < self._rates.shared_verb:
            others[0] = random.choice(self._gapped[sample])
        for given in (sample, *others):
            part = self._reworded(given, random)
            if random.random() < self._rates.foreign_part and self.shipped_negatives:
                near = self._near_misses and self._near_misses(given, random)
                far = random.choice(self.shipped_negatives)
                part = near if near and random.random() < 0.4 else far
            if part.words and not is_answer(given):
                parts.append(part)
        if parts and random.random() < self._rates.answer_first:  # `seven, and lock the door`
            answer = self._answers(self.values(sample, random), random)
            parts[:1] = [answer] if answer else parts[:1]
        # Nothing can follow free text, which would take it in.
        ends_open = [part.segments[-1].slot in self._texts for part in parts]
        closed = [part for part, is_open in zip(parts, ends_open, strict=True) if not is_open]
        parts = (
            closed + [part for part, is_open in zip(parts, ends_open, strict=True) if is_open][:1]
        )
        if len(parts) > 1:
            last = len(parts) - 1
            said = [self.noise(part, random, n == 0, n == last) for n, part in enumerate(parts)]
            yield compound(said, self._is_english, random)

    def _said(self, sample: Sample, random: Random) -> Sample:
        """Negative examples get the same asides and noise, so that neither tells them apart."""
        if self._rewording is not None:
            sample = self._rewording.with_aside(sample, random)
        return self.noise(sample, random)
