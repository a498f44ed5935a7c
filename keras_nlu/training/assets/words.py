"""Chooses the values and words of the training data that a model keeps.

A sentence that is repeated counts once, and out-of-scope examples don't count.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from keras_nlu.export.privacy import MAX_SEEN_VALUES, is_contact, private_slots
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.corpus import OUTSIDE, Corpus, Sample, Segment

_LEAST_SENTENCES = 2
_OVERRUN = 4  # words on either side of a value
_COMMON_SHARE = 0.002
_MAX_DIGITS = 2  # a longer number may be a code or an amount


class KeptWords(NamedTuple):
    values: Mapping[str, list[str]]
    """For each slot with no type or pattern, the phrases that fill it in several sentences."""
    frames: Counter[str]
    """Each kept word from outside the slots, or from a number or a time, with its sentences."""
    words: Counter[str]
    """Those, and the words of `values`."""
    common: frozenset[str]


def kept_words(corpus: Corpus, tokenizer: Tokenizer, types: Mapping[str, str]) -> KeptWords:
    """A word of only one sentence is kept if the encoder's own vocabulary has it."""
    fold, names = tokenizer.characters.fold, [slot.name for slot in corpus.labels.slots]
    folded = (
        Sample(tuple(Segment(tuple(map(fold, words)), slot) for words, slot in one.segments), None)
        for one in corpus.samples
    )
    sentences = {sample.text: sample for sample in folded}
    private = private_slots(types, corpus.patterns)
    values = _repeated_values(sentences, names, private.union(types))
    repeated = {(name, phrase) for name, phrases in values.items() for phrase in phrases}
    frames, words = Counter[str](), Counter[str]()
    for sample in sentences.values():
        plain, valued = dict[str, int](), dict[str, int]()
        for said, slot in sample.segments:
            name, phrase = None if slot == OUTSIDE else names[slot], " ".join(said)
            if (name, phrase) in repeated:
                valued |= dict.fromkeys(said, 1)
            elif (name is None or name in types.keys() - private) and not is_contact(phrase):
                plain |= {w: 1 for w in said if not (w.isdigit() and len(w) > _MAX_DIGITS)}
        frames.update(plain)
        words.update(plain | valued)
    known = tokenizer.pieces.ids
    frames, words = (
        Counter({w: n for w, n in counts.items() if n >= _LEAST_SENTENCES or w in known})
        for counts in (frames, words)
    )
    least = max(_LEAST_SENTENCES, _COMMON_SHARE * len(sentences))
    return KeptWords(values, frames, words, frozenset(w for w, n in words.items() if n >= least))


def _repeated_values(
    sentences: Mapping[str, Sample], names: list[str], left_out: Collection[str]
) -> dict[str, list[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    overruns = Counter[tuple[str, str]]()
    for sample in sentences.values():
        said, start, filled = sample.words, 0, dict[tuple[str, str], None]()
        for words, slot in sample.segments:
            end = start + len(words)
            if slot != OUTSIDE and names[slot] not in left_out:
                filled[names[slot], " ".join(words)] = None
                overruns.update((names[slot], phrase) for phrase in _overruns(said, start, end))
            start = end
        for name, phrase in filled:
            is_sentence = " " in phrase and phrase in sentences
            if phrase and not is_sentence and not is_contact(phrase):
                counts[name][phrase] += 1
    values = {}
    for name, own in counts.items():
        trusted = (p for p, n in own.most_common() if n >= max(_LEAST_SENTENCES, overruns[name, p]))
        values[name] = sorted(islice(trusted, MAX_SEEN_VALUES))
    return values


def _overruns(words: list[str], start: int, end: int) -> Iterator[str]:
    """The phrases that are a value and some words beside it.

    The longest entry matches. So a stray `[my alarms]` would hide every `my [alarms]`.
    """
    for first in range(max(0, start - _OVERRUN), start + 1):
        for last in range(end, min(len(words), end + _OVERRUN) + 1):
            if (first, last) != (start, end):
                yield " ".join(words[first:last])
