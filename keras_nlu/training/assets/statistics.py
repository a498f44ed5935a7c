"""What the parser learns from counting: which slots repeat, which words occur, what fits."""

from collections import Counter
from collections.abc import Mapping
from math import log

from keras_nlu.runtime.constants import SlotCounts
from keras_nlu.text.characters import Characters
from keras_nlu.text.patterns import Pattern
from keras_nlu.text.slot_patterns import SlotPattern
from keras_nlu.text.spelling import Spelling
from keras_nlu.training.corpus import Corpus

_REPEAT_COST = 8.0
_JOINED_COST = 2.0  # "the TV and the lamp" are two devices, though no example had two
_TEXT_COST = 16.0
_RARE_REPEATS = 0.01  # a smaller share of a slot's examples is taken for slips in labelling
_JOINERS = ("and", "or", "plus", ",", "&")

_MAX_SPELLINGS = 3000  # about 11 KB in the file
_MIN_LENGTH, _LOOSE_LENGTH = 3, 6


def slot_counts(corpus: Corpus, types: Mapping[str, str]) -> SlotCounts:
    having, repeating = Counter[int](), Counter[int]()
    for sample in corpus.samples:
        counts = Counter(segment.slot for segment in sample.segments)
        having.update(counts.keys())
        repeating.update(slot for slot, count in counts.items() if count > 1)
    costs, joined = [], []
    for slot, label in enumerate(corpus.labels.slots):
        if repeating[slot] > _RARE_REPEATS * having[slot]:
            cost = joined_cost = 0.0
        elif types.get(label.name) == "text":
            cost = joined_cost = _TEXT_COST
        else:  # a few examples without a repeat are weak evidence
            cost = round(min(_REPEAT_COST, 3 + 2 * log(1 + having[slot])), 2)
            joined_cost = _JOINED_COST
        costs.append(cost)
        joined.append(joined_cost)
    return SlotCounts(costs, joined, _JOINERS)


def spelling(counts: Counter[str]) -> Spelling:
    """Words with equal counts are sorted, since the data's order would spell its sentences."""
    words = [word for word in counts if len(word) > 2 and word.isalpha()]
    words.sort(key=lambda word: (-counts[word], word))
    return Spelling(words[:_MAX_SPELLINGS], _MIN_LENGTH, _LOOSE_LENGTH)


def slot_patterns(corpus: Corpus, characters: Characters) -> dict[str, SlotPattern]:
    return {
        name: _slot_pattern(name, pattern, corpus, characters)
        for name, pattern in corpus.patterns.items()
        if name in corpus.labels.list_names
    }


def _slot_pattern(
    name: str, pattern: Pattern, corpus: Corpus, characters: Characters
) -> SlotPattern:
    given = SlotPattern(pattern, 1.0, True)
    matches, right, strict = 0, 0, True
    for example in corpus.dataset:
        text, spans = example.text, list(characters.words(example.text))
        labelled = [
            [span for span in spans if span[0] < slot.end and slot.start < span[1]]
            for slot in example.slots
            if slot.name == name
        ]
        found = given.pattern.find(text, spans)
        matches += len(found)
        right += sum(spans[match.start : match.end] in labelled for match in found)
        strict = strict and all(given.value(text, words) for words in labelled)
    return SlotPattern(given.pattern, round(((right + 1) / (matches + 1)) ** 2, 3), strict)
