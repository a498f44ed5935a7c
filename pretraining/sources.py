"""The endless run of utterances that the compact encoder learns from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from benchmarks.assistants import Kind, Line
from keras_nlu import Dataset, Example
from keras_nlu.text.characters import Characters
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.corpus import Corpus, Sample, Segment, plain_sample
from keras_nlu.training.recipes import Augmentation
from pretraining.corpora import Corpora


class Source(NamedTuple):
    file: str
    share: float
    """Of the utterances in pretraining."""
    has_intents: bool = True
    has_slots: bool = True
    turns: bool = False
    """Whether it is the turns of a dialogue, which need not be single requests."""
    keeps: Callable[[str], bool] = bool
    """Which intents' lines are read."""


REQUESTS = (
    Source("hwu64.jsonl.gz", 0.10),
    Source("clinc150.jsonl.gz", 0.09, has_slots=False),
    Source("topv2.jsonl.gz", 0.08, keeps=lambda intent: not intent.startswith("UNSUPPORTED")),
    Source("sgd.jsonl.gz", 0.05, keeps=lambda intent: not intent.isupper()),
    Source("sgd.jsonl.gz", 0.05, turns=True, keeps=str.isupper),
    Source("multidogo.jsonl.gz", 0.03, has_intents=False, has_slots=False, turns=True),
    Source("slurp.txt.gz", 0.03, has_intents=False, has_slots=False),
    Source("taskmaster4.txt.gz", 0.01, has_intents=False, has_slots=False, turns=True),
)
TEXTS = {"tatoeba.txt.gz": 0.09, "conceptnet.tsv.gz": 0.06, "almond_paraphrases.jsonl.gz": 0.02}
"""Read as they are, with no labels."""
_WRITTEN, _WRITTEN_VARIED, _WORDS = 0.22, 0.12, 0.05

_TYPES = {"date": "date", "time": "time"}
# What is out of scope for any assistant. Another action or thing may be another intent's request.
_NEAR_MISSES = {"negation": 3, "refusal": 1, "cancellation": 3, "question": 4, "remark": 2}
_RATES = Augmentation(near_miss=0.3, near_miss_kinds=_NEAR_MISSES, unrelated=0.01, typo=0, slur=0)
_TURN_RATES = replace(_RATES, near_miss=0.0, compound=0.0, condition=0.0, answer=0.0)
_PASSES = 10  # so that about a third of the utterances are as their source has them
_SWAPPED_UTTERANCES, _SWAPPED_WORDS = 0.25, 0.25
_SWAPPED_WRITTEN = 0.5  # they are few, and would otherwise repeat


class Sources:
    def __init__(self, corpora: Corpora, characters: Characters) -> None:
        self._corpora, self._characters = corpora, characters
        self._parts = [
            [e for e in corpora.public(source.file) if source.keeps(e.intent or "")]
            for source in REQUESTS
        ]
        labelled = (
            replace(
                example,
                intent=example.intent if source.has_intents else source.file,
                slots=example.slots if source.has_slots else (),
            )
            for source, part in zip(REQUESTS, self._parts, strict=True)
            for example in part
        )
        self.corpus = Corpus.read(Dataset(tuple(labelled)), characters)
        self._assistants = corpora.written()
        self._written = [self._as_written(line) for lines in self._assistants for line in lines]
        self._texts = {file: list(map(self._plain, corpora.public(file))) for file in TEXTS}

    def words(self) -> Iterator[str]:
        """Of every line, once."""
        for samples in (self.corpus.samples, self._written, *self._texts.values()):
            yield from (word for sample in samples for word in sample.words)

    def samples(self, lexicon: Lexicon, random: Random) -> Iterator[Sample]:
        lexicon.prepare(self.words())
        runs = [
            (_WRITTEN, _SWAPPED_WRITTEN, _shuffled(self._written, random)),
            (_WRITTEN_VARIED, 0.0, self._varied_assistants(lexicon, random)),
            (_WORDS, 0.0, _shuffled([_unlabelled((word,)) for word in lexicon.words], random)),
        ]
        for file, share in TEXTS.items():
            runs.append((share, _SWAPPED_UTTERANCES, _shuffled(self._texts[file], random)))
        start = 0
        for source, part in zip(REQUESTS, self._parts, strict=True):
            samples = self.corpus.samples[start : (start := start + len(part))]
            corpus = replace(self.corpus, dataset=Dataset(tuple(part)), samples=samples)
            varied = self._varied(corpus, source, lexicon, random)
            runs.append((source.share, _SWAPPED_UTTERANCES, varied))
        while True:
            for _, swapped, run in random.choices(runs, [share for share, *_ in runs], k=99):
                sample = next(run)
                if random.random() < swapped:
                    sample = _with_other_words(sample, lexicon, random)
                if sample.words and self._corpora.allows(sample.text):
                    yield sample

    def _varied(
        self, corpus: Corpus, source: Source, lexicon: Lexicon, random: Random
    ) -> Iterator[Sample]:
        rates = _TURN_RATES if source.turns else _RATES
        stream = Stream(corpus, _TYPES, self._characters, lexicon, (), rates)
        for sample in stream.samples(random, _PASSES):
            yield sample._replace(
                intent=sample.intent if source.has_intents else None,
                tagged=sample.tagged and source.has_slots,
                in_scope=None if source.turns else sample.in_scope,
                cues=sample.cues or None if source.turns else sample.cues,
            )

    def _varied_assistants(self, lexicon: Lexicon, random: Random) -> Iterator[Sample]:
        source, runs = Source("", 0, has_intents=False, has_slots=False), []
        for lines in self._assistants:
            orders = (e for kind, e in lines if kind in (Kind.PLAIN, Kind.PARAPHRASE))
            corpus = Corpus.read(Dataset(tuple(orders)), self._characters)
            runs.append(self._varied(corpus, source, lexicon, random))
        while True:
            yield next(random.choice(runs))

    def _as_written(self, line: Line) -> Sample:
        """A nearby request is another assistant's, so it is a request all the same."""
        return self._plain(line.example)._replace(in_scope=line.kind != Kind.NO_REQUEST)

    def _plain(self, example: Example) -> Sample:
        return _unlabelled(tuple(plain_sample(example.text, self._characters).words))


def _unlabelled(words: tuple[str, ...]) -> Sample:
    return Sample((Segment(words),), None, None, tagged=False, cues=None)


def _shuffled(samples: Sequence[Sample], random: Random) -> Iterator[Sample]:
    while True:
        yield from random.sample(samples, len(samples))


def _with_other_words(sample: Sample, lexicon: Lexicon, random: Random) -> Sample:
    """The sources lack much of the vocabulary. This way the teacher shows the rest."""

    def swapped(word: str) -> str:
        draw = random.random() / _SWAPPED_WORDS
        if draw >= 1 or not word.isalpha():
            return word
        return lexicon.near(word, random) if draw < 0.7 else lexicon.any(random)

    return _unlabelled(tuple(map(swapped, sample.words)))
