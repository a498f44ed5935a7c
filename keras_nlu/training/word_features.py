"""An annotator's classes for the samples of a run, and for parsing with real word features."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from keras_nlu.annotators.classes import ENTITIES, Annotator, class_indices
from keras_nlu.annotators.named import named_annotator
from keras_nlu.annotators.rules import annotate
from keras_nlu.errors import NLUError
from keras_nlu.models.network import Classes, KerasNetwork
from keras_nlu.runtime.parser import Parser
from keras_nlu.text.characters import Characters
from keras_nlu.training.corpus import Sample, plain_sample

UNKNOWN = -1

WordClasses: TypeAlias = Callable[[Sample], Classes]


def rule_classes(sample: Sample) -> Classes:
    return annotate(sample.words)


class AnnotatedClasses:
    """Annotates `samples` once. An annotator is too slow for each variation of them, so there a
    segment keeps the classes that it had in an example, and any other words have none."""

    def __init__(self, annotator: Annotator | str, samples: Sequence[Sample]) -> None:
        if isinstance(annotator, str):
            annotator = named_annotator(annotator)
        found = class_indices(annotator, [sample.words for sample in samples])
        self._whole: dict[tuple[str, ...], Classes] = {}
        self._segments: dict[tuple[str, ...], Classes] = {}
        for sample, (cases, entities) in zip(samples, found, strict=True):
            self._whole[tuple(sample.words)], end = (cases, entities), 0
            for words, _ in sample.segments:
                start, end = end, end + len(words)
                self._segments.setdefault(words, (cases[start:end], entities[start:end]))

    def __call__(self, sample: Sample) -> Classes:
        if (classes := self._whole.get(tuple(sample.words))) is not None:
            return classes
        parts = [self._segments.get(w, ([UNKNOWN] * len(w),) * 2) for w, _ in sample.segments]
        return [c for part in parts for c in part[0]], [e for part in parts for e in part[1]]


def text_classes(classes: WordClasses, characters: Characters) -> Callable[[str], Classes]:
    return lambda text: classes(plain_sample(text, characters))


def annotated(parser: Parser, annotator: Annotator | str, texts: Sequence[str]) -> Parser:
    """A parser of `texts` that is given their word features, where `parser` predicts them."""
    network, characters = parser.network, parser.bundle.tokenizer.characters
    assert isinstance(network, KerasNetwork)
    if not network.model.slot_features or network.model.num_entities < len(ENTITIES):
        raise NLUError("this model wasn't trained with an annotator; leave the annotator out")
    classes = AnnotatedClasses(annotator, [plain_sample(text, characters) for text in texts])
    return Parser(parser.bundle, KerasNetwork(network.model, text_classes(classes, characters)))
