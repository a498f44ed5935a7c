"""Augmentation with what speakers and speech recognisers add: fillers, punctuation and typos."""

import json
from collections import Counter
from collections.abc import Sequence
from importlib import resources
from random import Random

from keras_nlu.training.corpus import OUTSIDE, Sample, Segment

_CLITICS = frozenset(["s", "d", "m", "t", "ll", "re", "ve"])
_FILLER = 0.15
_PUNCTUATION = 0.15
_TYPO = 0.1


class SpeechNoise:
    def __init__(self, samples: Sequence[Sample]) -> None:
        telling = _telling_words(samples)
        fillers = json.loads(resources.files(__package__).joinpath("fillers.json").read_bytes())
        usable = {
            place: [words for text in texts if telling.isdisjoint(words := text.split())]
            for place, texts in fillers.items()
        }
        self._hesitations = usable["hesitations"]
        self._openers = usable["openers"] + self._hesitations * 2
        self._closers = usable["closers"] + self._hesitations

    def __call__(self, sample: Sample, random: Random) -> Sample:
        segments = list(sample.segments)
        if not segments:
            return sample
        punctuated = random.random() < _PUNCTUATION
        if punctuated or random.random() < _PUNCTUATION:
            segments = [_restyle(segment, punctuated) for segment in segments]
        comma = [","] if punctuated else []
        if random.random() < _TYPO:
            place = random.randrange(len(segments))
            segments[place] = _mistype(segments[place], random)
        if self._hesitations and random.random() < _FILLER / 2:
            _insert(segments, random.choice(self._hesitations), random)
        while self._openers and random.random() < _FILLER:
            segments.insert(0, Segment((*_say(self._openers, random), *comma)))
        while self._closers and random.random() < _FILLER:
            segments.append(Segment((*comma, *_say(self._closers, random))))
        if punctuated:
            segments.append(Segment(tuple(random.choice([".", ".", "?", "?", "!", "...", "?!"]))))
        noisy = sample._replace(segments=tuple(segments))
        return noisy if noisy.words else sample


def _telling_words(samples: Sequence[Sample]) -> set[str]:
    """Words that mean something in this data, as `thanks` does where there is a Thank intent."""
    sizes = Counter(sample.intent for sample in samples)
    uses: Counter[tuple[int | None, str]] = Counter()
    values: Counter[str] = Counter()
    for sample in samples:
        words = {word.lower() for word in sample.words if word.isalpha()}
        uses.update((sample.intent, word) for word in words if len(words) <= 3)
        values.update(
            words[0].lower()
            for words, slot in sample.segments
            if slot != OUTSIDE and len(words) == 1
        )
    marks = {word for (intent, word), count in uses.items() if count >= 0.04 * sizes[intent]}
    return marks | {word for word, count in values.items() if count >= 0.001 * len(samples)}


def _say(fillers: list[list[str]], random: Random) -> Sequence[str]:
    """A filler, now and then misspelt, so that an unknown word in its place is no surprise."""
    filler = Segment(tuple(random.choice(fillers)))
    return (_mistype(filler, random) if random.random() < 0.2 else filler).words


def _restyle(segment: Segment, punctuated: bool) -> Segment:
    """Drops punctuation outside slots; if `punctuated`, writes `what s` as `what's`."""
    if segment.slot != OUTSIDE:
        return segment
    words: list[str] = []
    for word in segment.words:
        if punctuated and word in _CLITICS:
            words.append("'")
        if word not in ".,?!'’¿¡。？！，" or (punctuated and word == ","):
            words.append(word)
    return Segment(tuple(words))


def _mistype(segment: Segment, random: Random) -> Segment:
    places = [index for index, word in enumerate(segment.words) if len(word) > 3 and word.isalpha()]
    if not places:
        return segment
    words, place = list(segment.words), random.choice(places)
    word = words[place]
    at = random.randrange(1, len(word) - 1)
    here, after = word[at], word[at + 1]
    slip = random.choice([after, after + here, here + here + after, random.choice(word) + after])
    words[place] = word[:at] + slip + word[at + 2 :]
    return Segment(tuple(words), segment.slot)


def _insert(segments: list[Segment], filler: list[str], random: Random) -> None:
    """Puts `filler` before a random segment, or inside one that isn't a slot."""
    place = random.randrange(len(segments))
    words, slot = segments[place]
    at = random.randint(0, len(words)) if slot == OUTSIDE else 0
    segments[place : place + 1] = [Segment((*words[:at], *filler)), Segment(words[at:], slot)]
