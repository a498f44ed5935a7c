"""Examples as tokens with tags, and tags as spans again."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from keras_nlu.data import Example, Span
from keras_nlu.data.messages import excerpt
from keras_nlu.errors import NLUError
from keras_nlu.runtime.labels import SlotLabel
from keras_nlu.text.unicode import characters_of

MAX_TOKENS = 512

_TOKEN = re.compile(r"[^\s?!,;]+|\S")
_DIGIT = re.compile(r"\d")


class Sentence(NamedTuple):
    words: list[str]
    """In lower case, with 0 for each digit."""
    columns: list[tuple[str, ...]]
    bounds: list[tuple[int, int]]


class Tag(NamedTuple):
    slot: SlotLabel | None = None
    begins: bool = False


def normal(word: str) -> str:
    return _DIGIT.sub("0", word.lower())


@dataclass(frozen=True)
class Scheme:
    """How one data set is cut into tokens, and the tags that it has. Tag 0 is outside any slot."""

    whole_tokens: bool
    """Whether tokens lie between spaces, as in a tagged corpus, or follow our own rule."""
    tags: Sequence[Tag]

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Scheme":
        whole = all(map(_slots_fit_tokens, examples))
        cutter = cls(whole, ())
        seen = (tag for example in examples for tag in _tags(example, cutter.sentence(example)))
        tags = list(dict.fromkeys([Tag(), *seen]))
        if len(tags) == 1:
            raise NLUError("a tagger learns slots, and the examples have none; mark some")
        return cls(whole, tags)

    def sentence(self, example: Example) -> Sentence:
        text = example.text
        if self.whole_tokens:
            bounds = [match.span() for match in _TOKEN.finditer(text)]
        else:
            bounds = list(characters_of([text]).words(text))
        if len(bounds) > MAX_TOKENS:
            raise NLUError(
                f"{example.origin or 'the text'}: a tagger reads up to {MAX_TOKENS} tokens, and "
                f"this has {len(bounds)}; split it: {excerpt(text)}"
            )
        starts = [match.start() for match in re.finditer(r"\S+", text)]
        rows = example.columns or [()] * len(starts)
        columns = [rows[bisect_right(starts, start) - 1] for start, _ in bounds]
        return Sentence([normal(text[start:end]) for start, end in bounds], columns, bounds)

    def targets(self, example: Example, sentence: Sentence) -> list[int]:
        return [self.tags.index(tag) for tag in _tags(example, sentence)]

    def spans(self, sentence: Sentence, tags: Sequence[int]) -> tuple[Span, ...]:
        """As in conlleval, a tag that continues no slot of its name starts one."""
        spans: list[Span] = []
        previous = None
        for (start, end), index in zip(sentence.bounds, tags, strict=True):
            slot, begins = self.tags[index]
            if slot is not None:
                start = spans.pop().start if slot == previous and not begins else start
                spans.append(Span(slot.name, start, end, None, slot.role, slot.group))
            previous = slot
        return tuple(spans)


def _slots_fit_tokens(example: Example) -> bool:
    edges = {edge for match in _TOKEN.finditer(example.text) for edge in match.span()}
    return all({span.start, span.end} <= edges for span in example.slots)


def _tags(example: Example, sentence: Sentence) -> list[Tag]:
    tags = [Tag()] * len(sentence.bounds)
    for span in example.slots:
        begins = True
        for index, (start, end) in enumerate(sentence.bounds):
            if span.start < end and start < span.end:
                tags[index], begins = (
                    Tag(SlotLabel(span.name, span.role, span.group), begins),
                    False,
                )
    return tags
