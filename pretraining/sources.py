"""Other assistants' requests, and the endless run of their variations."""

import gzip
import json
import re
from collections.abc import Iterator, Set
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from keras_nlu import Dataset, Example, Span
from keras_nlu.text.characters import Characters
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.corpus import Corpus, Sample, Segment
from keras_nlu.training.recipes import Augmentation


class Source(NamedTuple):
    file: str
    share: float
    """Of the utterances in pretraining."""
    has_intents: bool = True
    has_slots: bool = True
    turns: bool = False
    """Whether it is the turns of a dialogue, which need not be single requests."""


SOURCES = (
    Source("hwu64.jsonl.gz", 0.27),
    Source("clinc150.jsonl.gz", 0.24, has_slots=False),
    Source("sgd.jsonl.gz", 0.18),
    Source("sgd.jsonl.gz", 0.17, turns=True),
    Source("slurp.txt.gz", 0.10, has_intents=False, has_slots=False),
    Source("taskmaster4.txt.gz", 0.04, has_intents=False, has_slots=False, turns=True),
)
_TYPES = {"date": "date", "time": "time"}
# The Schema-Guided Dialogue data names a slot anew for each service.
_KINDS = {
    "date": "date",
    "time$": "time",
    "city|location|origin|destination|^area$|^where_to$|^from$|^to$": "place_name",
    "^(directed_by|director|starring|cast|actors|receiver)$": "person",
    "^(contact|recipient|dentist|doctor|stylist).*name$": "person",
    "^(theater|restaurant|hotel|property)_name$": "business_name",
    "^title$": "movie_name",
    "^artist$": "artist_name",
    "^(number_of_days|stay_length)$": "count",
    "amount$": "amount",
}
# What is out of scope for any assistant. Another action or thing may be another intent's request.
_NEAR_MISSES = {"negation": 3, "refusal": 1, "cancellation": 3, "question": 4, "remark": 2}
_RATES = Augmentation(near_miss=0.3, near_miss_kinds=_NEAR_MISSES, unrelated=0.01, typo=0, slur=0)
_TURN_RATES = replace(_RATES, near_miss=0.0, compound=0.0, condition=0.0, answer=0.0)
_PASSES = 10  # so that about a third of the utterances are as their source has them
_SWAPPED_UTTERANCES, _SWAPPED_WORDS = 0.25, 0.25


class Sources:
    """`excluded` holds the folded words of each line that must not be learned."""

    def __init__(
        self, folder: Path, characters: Characters, excluded: Set[tuple[str, ...]]
    ) -> None:
        self._characters = characters
        self._parts = [
            [e for e in _read(folder, source) if _key(e.text, characters) not in excluded]
            for source in SOURCES
        ]
        self._excluded = excluded
        everything = Dataset(tuple(example for part in self._parts for example in part))
        self.corpus = Corpus.read(everything, characters)

    def samples(self, lexicon: Lexicon, random: Random) -> Iterator[Sample]:
        lexicon.prepare(word for sample in self.corpus.samples for word in sample.words)
        streams, start = [], 0
        for source, part in zip(SOURCES, self._parts, strict=True):
            samples = self.corpus.samples[start : (start := start + len(part))]
            corpus = replace(self.corpus, dataset=Dataset(tuple(part)), samples=samples)
            rates = _TURN_RATES if source.turns else _RATES
            stream = Stream(corpus, _TYPES, self._characters, lexicon, (), rates)
            streams.append((source, stream.samples(random, _PASSES)))
        while True:
            for source, stream_samples in random.choices(streams, [s.share for s in SOURCES], k=99):
                sample = _as_labelled(next(stream_samples), source)
                if random.random() < _SWAPPED_UTTERANCES:
                    sample = _with_other_words(sample, lexicon, random)
                if sample.words and _key(sample.text, self._characters) not in self._excluded:
                    yield sample


def keys(texts: list[str], characters: Characters) -> set[tuple[str, ...]]:
    return {_key(text, characters) for text in texts}


def _key(text: str, characters: Characters) -> tuple[str, ...]:
    return tuple(word for word in characters.folded_words(text) if word.isalnum())


def _read(folder: Path, source: Source) -> Iterator[Example]:
    with gzip.open(folder / source.file, "rt", encoding="utf-8") as lines:
        for line in lines:
            if not source.has_intents:
                yield Example(line.strip(), source.file)
                continue
            record = json.loads(line)
            is_act = record["intent"].isupper()
            if is_act == source.turns:
                slots = (Span(_kind(s["name"]), s["start"], s["end"]) for s in record["slots"])
                yield Example(record["text"], record["intent"], tuple(slots))


def _kind(slot: str) -> str:
    return next((kind for names, kind in _KINDS.items() if re.search(names, slot)), slot)


def _as_labelled(sample: Sample, source: Source) -> Sample:
    """Without the labels that its source doesn't have."""
    sample = sample._replace(
        intent=sample.intent if source.has_intents else None,
        tagged=sample.tagged and source.has_slots,
    )
    return sample._replace(in_scope=None, cues=sample.cues or None) if source.turns else sample


def _with_other_words(sample: Sample, lexicon: Lexicon, random: Random) -> Sample:
    """The sources have a quarter of the vocabulary. This way the teacher shows the rest."""

    def swapped(word: str) -> str:
        draw = random.random() / _SWAPPED_WORDS
        if draw >= 1 or not word.isalpha():
            return word
        return lexicon.near(word, random) if draw < 0.6 else lexicon.any(random)

    segments = (Segment(tuple(map(swapped, words)), slot) for words, slot in sample.segments)
    return Sample(tuple(segments), None, None, tagged=False, cues=None)
