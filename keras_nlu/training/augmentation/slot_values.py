"""Augmentation that puts other values into slots."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random

from keras_nlu.text.characters import Characters
from keras_nlu.training.augmentation.english import Words, english
from keras_nlu.training.augmentation.free_text import FreeText, looks_free, title_share
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.people import People
from keras_nlu.training.augmentation.typed_values import spoken_value
from keras_nlu.training.corpus import OUTSIDE, Corpus, Sample, Segment, plain_sample
from keras_nlu.training.recipes import Augmentation

_NEAR = 0.48  # a slot whose novelty squared is over this gets some wholly random words
_COINED = 0.25  # of the words that are invented
_MAX_LISTED = 5_000
_LISTED = 0.4  # the least novelty of a slot with an open list
_OPEN = 0.6  # the least novelty of a slot of names or titles
_PERSON = 0.85  # the least novelty of a slot of people
_MIN_TITLES = 0.15
_UNJOINED, _KEEPS_AND = 0.5, 0.8  # of lists of three or more
_UNITS = frozenset(
    ["%", "°", "percent", "per", "cent", "degree", "degrees", "c", "f", "celsius", "fahrenheit"]
)
_NEEDS_NO_PREPOSITION = frozenset(
    ["in", "from", "between", "next", "this", "last", "today", "tomorrow", "tonight", "yesterday"]
)
_HEDGED = ("time", "duration", "number", "percentage", "temperature")


class SlotValues:
    """Swaps values between examples, and makes new ones: by a slot's type or pattern, or from like
    words where its values rarely repeat.

    `others` are utterances that a free-text slot may quote. Without `is_english`, no English is
    generated.
    """

    def __init__(
        self,
        corpus: Corpus,
        types: Mapping[str, str],
        characters: Characters,
        lexicon: Lexicon,
        rates: Augmentation,
        others: Sequence[Sample],
        is_english: bool,
    ) -> None:
        self._lexicon, self._characters, self._rates = lexicon, characters, rates
        self._names = [slot.name for slot in corpus.labels.slots]
        self._by_intent: dict[tuple[int | None, str], list[Words]] = defaultdict(list)
        self._by_name: dict[str, list[Words]] = defaultdict(list)
        self._repeated: set[str] = set()
        for sample in corpus.samples:
            counts = Counter(slot for _, slot in sample.segments if slot != OUTSIDE)
            self._repeated |= {self._names[slot] for slot, count in counts.items() if count > 1}
            for words, slot in sample.segments:
                if slot != OUTSIDE:
                    self._by_intent[sample.intent, self._names[slot]].append(words)
                    self._by_name[self._names[slot]].append(words)
        # The chance that the next value is new, by how often one was. Good-Turing's share of the
        # values seen once is too low, since people who write examples reuse a few.
        self._novelty = {
            name: len(set(values)) / (len(values) + 1) for name, values in self._by_name.items()
        }
        self._listed: dict[str, list[Words]] = {}
        for name, given in corpus.dataset.lists.items():
            texts = [text for value, others in given.values.items() for text in (value, *others)]
            chosen = Random(0).sample(texts, min(len(texts), _MAX_LISTED))
            self._listed[name] = [words for words in map(self._words, chosen) if words]
            # An open list says that there are more values than the examples have.
            self._novelty[name] = (
                0.0 if given.closed else max(self._novelty.get(name, 1.0), _LISTED)
            )
        lexicon.prepare(w for values in self._by_name.values() for words in values for w in words)
        self._patterns = corpus.patterns
        self._types: dict[str, str] = {}
        self._before_waits: set[str] = set()
        self._titles: dict[str, float] = {}
        self._of_people: set[str] = set()
        self._small_words = english().function_words if is_english else frozenset()
        self._modifiers: dict[str, list[str]] = defaultdict(list)
        if is_english:
            for name, values in self._by_name.items():
                firsts = (first for first, *rest in values if rest)
                self._modifiers[name] += filter(self._is_plain, firsts)
            self._free_text = FreeText(lexicon, corpus.samples, others)
            self._people = People(lexicon)
            self._learn_kinds(types, {n for n, one in corpus.dataset.lists.items() if one.closed})
            # With `wake me in [an hour]` as a duration, `wake me [in an hour]` must not be a time.
            durations = self.of_type("duration")
            self._before_waits = {
                sample.words[0].lower()
                for sample in corpus.samples
                for before, segment in pairwise(sample.segments)
                if segment.slot in durations and before.words[-1:] == ("in",)
            }

    def _learn_kinds(self, types: Mapping[str, str], closed: set[str]) -> None:
        for name, values in self._by_name.items():
            is_open = self._novelty[name] >= _OPEN
            if name in closed or name in self._patterns:
                continue
            if name in types:
                self._types[name] = types[name]
            elif is_open and looks_free(values):
                self._types[name] = "text"
            elif self._people.fill(name, values):
                self._of_people.add(name)
                self._novelty[name] = max(self._novelty[name], _PERSON)
            elif is_open and (share := title_share(values)) > _MIN_TITLES:
                self._titles[name] = share

    def novelty(self, slot: int) -> float:
        """The chance that a new utterance has a value for `slot` that training didn't."""
        return self._novelty.get(self._names[slot], 1.0)

    def is_open(self, slot: int) -> bool:
        """Whether the slot's values are nearly always new, as names and titles are."""
        return self.novelty(slot) >= _OPEN

    def another(self, slot: int, sample: Sample, random: Random) -> Words:
        """A value that `slot` might have in `sample`."""
        name = self._names[slot]
        words = random.choice(self._by_intent[sample.intent, name] or self._by_name[name])
        return self._in_context((), words, slot, sample, random)[1]

    def of_type(self, *types: str) -> frozenset[int]:
        return frozenset(i for i, name in enumerate(self._names) if self._types.get(name) in types)

    @property
    def unbounded(self) -> frozenset[int]:
        """The slots of free text and of titles, whose words may be any."""
        titles = (index for index, name in enumerate(self._names) if name in self._titles)
        return self.of_type("text").union(titles)

    def __call__(self, sample: Sample, random: Random) -> Sample:
        segments: list[Segment] = []
        for words, slot in self._maybe_unjoined(sample.segments, random):
            if slot == OUTSIDE:
                segments.append(Segment(words))
                continue
            before = segments.pop().words if segments and segments[-1].slot == OUTSIDE else ()
            before, words = self._in_context(before, words, slot, sample, random)
            segments += [Segment(before), Segment(words, slot)]
        return sample._replace(segments=tuple(one for one in segments if one.words))

    def _maybe_unjoined(self, segments: Sequence[Segment], random: Random) -> Sequence[Segment]:
        """A recogniser writes no commas, so `eggs, rice and tea` may come as `eggs rice tea`."""
        slots = [OUTSIDE, *(segment.slot for segment in segments), OUTSIDE]
        kept = [
            segment
            for segment, (before, _), after in zip(
                segments, pairwise(slots), slots[2:], strict=False
            )
            if segment.words not in ((",",), ("and",)) or before != after or before == OUTSIDE
        ]
        # Two words side by side are far more often one value than two.
        if len(segments) - len(kept) < 2 or random.random() > _UNJOINED:
            return segments
        keeps_and = random.random() < _KEEPS_AND
        return [one for one in segments if one in kept or (keeps_and and one.words == ("and",))]

    def _in_context(
        self, before: Words, words: Words, slot: int, sample: Sample, random: Random
    ) -> tuple[Words, Words]:
        """A new value, and the words before it, which may have to change with it."""
        name, rates = self._names[slot], self._rates
        kind, last = self._types.get(name), before[-1].lower() if before else ""
        if name in self._patterns and random.random() < rates.generated_value:
            return before, self._words(self._patterns[name].sample(random)) or words
        if kind == "text":
            if random.random() < rates.generated_text:
                words = self._free_text.like(words, last, random)
            if last == "to" and random.random() < 0.25:  # remind me [not to call Tom]
                return before[:-1], ("not", "to", *words)
            return before, words
        if kind is not None and random.random() < rates.generated_value:
            made = self._typed(kind, words, random)
            is_wait = made[0] == "in" and sample.words[0].lower() in self._before_waits
            words = words if is_wait else made
        elif random.random() < rates.generated_title * self._titles.get(name, 0):
            words = self._free_text.title(self._value(words, slot, sample, random), last, random)
        else:
            words = self._value(words, slot, sample, random)
        if name in self._of_people:
            words = self._people.in_full(words, last, random)
        if kind in ("time", "date", "period") and words[0].lower() in _NEEDS_NO_PREPOSITION:
            if last in ("at", "on", "by") or (last == "for" and words[0] in ("in", "from")):
                before = before[:-1]
        elif kind in _HEDGED and last in english().prepositions and random.random() < 0.07:
            before += random.choice(english().tables["hedges"])
        return before, words

    def _typed(self, kind: str, words: Words, random: Random) -> Words:
        """A unit stays inside the slot where the user marked it so."""
        unit = tuple(word for word in words if word.lower() in _UNITS)
        made = self._words(spoken_value(kind, random))
        return made + unit if kind in ("percentage", "temperature") else made

    def _value(self, words: Words, slot: int, sample: Sample, random: Random) -> Words:
        name, novelty = self._names[slot], self.novelty(slot)
        if random.random() < self._rates.swapped_value:
            if self._listed.get(name) and random.random() < 0.4:
                return random.choice(self._listed[name])
            # Where values repeat, they may be what tells one intent from another.
            free = random.random() < novelty
            pool = self._by_name[name] if free else self._by_intent[sample.intent, name]
            words = random.choice(pool or [words])
        if name in self._types or name in self._patterns:
            return words
        if random.random() < self._rates.invented_value * novelty:
            kept = random.randrange(len(words)) if len(words) > 1 else -1
            words = tuple(
                word
                if index == kept or random.random() < 0.25 or word.lower() in self._small_words
                else self._like(word, name, random)
                for index, word in enumerate(words)
            )
        if novelty >= _OPEN and name not in self._repeated:
            return self._longer(words, name, random)
        is_modified = random.random() < self._rates.modified_value * novelty
        return self._modified(words, name, random) if is_modified else words

    def _longer(self, words: Words, name: str, random: Random) -> Words:
        while random.random() < self._rates.longer_value:
            place = random.randint(0, len(words))
            word = self._like(random.choice(random.choice(self._by_name[name])), name, random)
            words = (*words[:place], word, *words[place:]) if word.isalnum() else words
        return words

    def _modified(self, words: Words, name: str, random: Random) -> Words:
        """`velvet cloak`, in a slot that has such values as `red scarf`."""
        models = self._modifiers[name]
        if not models or name in self._of_people or len(words) > 2 or not self._is_plain(words[0]):
            return words
        return (self._like(random.choice(models), None, random), *words[-random.randint(1, 2) :])

    def _is_plain(self, word: str) -> bool:
        return word.isalpha() and word.lower() not in self._small_words

    def _like(self, word: str, name: str | None, random: Random) -> str:
        """Another word for the slot of this name, or with `None` for any slot."""
        if word.isdecimal():
            return word[:-2] + str(random.randrange(100 if len(word) > 1 else 10)).zfill(
                len(word[-2:])
            )
        if not word[0].isalpha():
            return word
        if name in self._of_people:
            return self._people.name(random)
        if random.random() < _COINED:
            return self._lexicon.coined(random)
        if random.random() * self._novelty.get(name or "", 1.0) ** 2 < _NEAR:
            return self._lexicon.near(word, random)
        return self._lexicon.any(random)

    def _words(self, text: str) -> Words:
        return tuple(plain_sample(text, self._characters).words)
