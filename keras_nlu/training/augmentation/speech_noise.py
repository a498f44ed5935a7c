"""Augmentation with what speakers and speech recognisers add: fillers, punctuation and errors."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from importlib import resources
from random import Random

from keras_nlu.training.augmentation.english import PARTICLES, english, is_plain_word
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.corpus import OUTSIDE, Sample, Segment
from keras_nlu.training.recipes import Augmentation

_CLITICS = frozenset(["s", "d", "m", "t", "ll", "re", "ve"])
_SMALL_WORDS = frozenset(["a", "an", "the", "to", "for", "my", "me", "of", "in", "at", "some"])
_KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm", "aeiouy")  # vowels are mistaken for one another
_TELLING = PARTICLES | {"no", "not", "nor", "without"}  # no slip may make one, or spoil one


class SpeechNoise:
    def __init__(
        self, samples: Sequence[Sample], lexicon: Lexicon, rates: Augmentation, is_english: bool
    ) -> None:
        self._rates = rates
        groups = english().tables["homophones"] if is_english else []
        self._homophones = {word: group[1:] for group in groups for word in group[:1]}
        small = english().prepositions | english().determiners | {"and", "me", "is", "are", "you"}
        self._small = small - _TELLING if is_english else frozenset()
        telling = _telling_words(samples)
        fillers = json.loads(resources.files(__package__).joinpath("fillers.json").read_bytes())
        usable = {
            place: [words for text in texts if telling.isdisjoint(words := text.split())]
            for place, texts in fillers.items()
        }
        self._hesitations = usable["hesitations"]
        self._openers = usable["openers"] + self._hesitations * 2
        self._closers = usable["closers"] + self._hesitations
        # Words that may stand in for a filler's: like it, and with no meaning here.
        taken = english().function_words | english().verbs
        taken |= {word.lower() for sample in samples for word in sample.words}
        words = sorted({w for filler in self._openers + self._closers for w in filler})
        lexicon.prepare(words)
        self._like = {w: [n for n in lexicon.neighbours(w) if n not in taken] for w in words}

    def __call__(
        self, sample: Sample, random: Random, opens: bool = True, closes: bool = True
    ) -> Sample:
        """`opens` and `closes` say whether the utterance begins and ends with `sample`."""
        segments, rates = list(sample.segments), self._rates
        if not segments:
            return sample
        punctuated = random.random() < rates.punctuation
        if punctuated or random.random() < rates.punctuation:
            segments = [_restyle(segment, punctuated) for segment in segments]
        comma = [","] if punctuated else []
        for rate, spoil in ((rates.typo, _mistype), (rates.mishearing, self._mishear)):
            while random.random() < rate:
                place = random.randrange(len(segments))
                segments[place] = spoil(segments[place], random)
        if random.random() < rates.slur:
            self._slur(segments, random)
        if self._hesitations and random.random() < rates.filler / 2:
            _insert(segments, random.choice(self._hesitations), random)
        while opens and self._openers and random.random() < rates.filler:
            segments.insert(0, Segment((*self._say(self._openers, random), *comma)))
        while closes and self._closers and random.random() < rates.filler:
            segments.append(Segment((*comma, *self._say(self._closers, random))))
        if punctuated and closes:
            segments.append(Segment(tuple(random.choice([".", ".", "?", "?", "!", "...", "?!"]))))
        noisy = sample._replace(segments=tuple(segments))
        return noisy if noisy.words else sample

    def _say(self, fillers: list[list[str]], random: Random) -> Sequence[str]:
        """A filler, now and then changed, so that an unknown word in its place is no surprise."""
        words, draw = list(random.choice(fillers)), random.random()
        if draw < 0.15:
            return _mistype(Segment(tuple(words)), random).words
        place = random.randrange(len(words))
        if draw < 0.4 and words[place] not in english().function_words - {"please", "thanks", "um"}:
            words[place] = random.choice(self._like[words[place]] or [words[place]])
        return words

    def _slur(self, segments: list[Segment], random: Random) -> None:
        """Changes one small word outside the slots, which the tagger must not take for a value."""
        places = [
            (index, at)
            for index, (words, slot) in enumerate(segments)
            for at, word in enumerate(words)
            if slot == OUTSIDE and word.lower() in self._small
        ]
        if places:
            index, at = random.choice(places)
            words = segments[index].words
            if (made := _slurred(words[at].lower(), random)) and made not in _TELLING:
                segments[index] = Segment((*words[:at], made, *words[at + 1 :]))

    def _mishear(self, segment: Segment, random: Random) -> Segment:
        """A word of the same sound, a small word lost, or words cut in two or joined."""
        words = list(segment.words)
        if not self._homophones or not words:
            return segment
        alike = [at for at, word in enumerate(words) if word.lower() in self._homophones]
        place = random.choice(alike if alike and random.random() < 0.4 else range(len(words)))
        word, draw = words[place].lower(), random.random()
        if word in self._homophones and draw < 0.7:
            words[place] = random.choice(self._homophones[word])
        elif word in _SMALL_WORDS and segment.slot == OUTSIDE:
            del words[place]
        elif len(word) > 5 and word.isalpha() and draw < 0.5:
            cut = random.randint(2, len(word) - 2)
            words[place : place + 1] = word[:cut], word[cut:]
        elif draw > 0.8 and is_plain_word(joined := "".join(words[place : place + 2])):
            words[place : place + 2] = [joined]
        return Segment(tuple(words), segment.slot)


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
    words[place] = mistyped(words[place], random)
    return Segment(tuple(words), segment.slot)


def mistyped(word: str, random: Random) -> str:
    """With a letter lost, swapped, doubled or replaced. A short word or a number stays."""
    if len(word) <= 3 or not word.isalpha():
        return word
    at = random.randrange(1, len(word))
    here, after = word[at], word[at + 1 : at + 2]
    near = [row[max(row.find(here) - 1, 0) :][:3] for row in _KEYBOARD if here in row]
    other = random.choice(random.choice(near) if near else word)
    slip = random.choice(
        [after, after + here, here + random.choice(here + other) + after, other + after]
    )
    return word[:at] + slip + word[at + 2 :]


def _slurred(word: str, random: Random) -> str:
    """With other vowels, or with a letter added, lost, swapped or replaced, even the first."""
    draw, at = random.random(), random.randrange(len(word))
    vowel, letter = random.choice(_KEYBOARD[-1]), random.choice("".join(_KEYBOARD))
    if draw < 0.35:
        return re.sub("[aeiou]+", vowel + random.choice(("", "", "", *"aeiou")), word, count=1)
    if draw < 0.55:
        return word + random.choice((vowel, letter))
    here, after = word[at], word[at + 1 : at + 2]
    slip = random.choice([after, after + here, letter + after, letter + here + after])
    return word[:at] + slip + word[at + 2 :]


def _insert(segments: list[Segment], filler: list[str], random: Random) -> None:
    """Puts `filler` before a random segment, or inside one that isn't a slot."""
    place = random.randrange(len(segments))
    words, slot = segments[place]
    at = random.randint(0, len(words)) if slot == OUTSIDE else 0
    segments[place : place + 1] = [Segment((*words[:at], *filler)), Segment(words[at:], slot)]
