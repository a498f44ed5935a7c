"""The candidates of lists and patterns, and what a span's words stand for in them."""

from collections.abc import Collection, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.decoding.lattice import Lattice
from keras_nlu.runtime.decoding.search import Span
from keras_nlu.runtime.network import LIKELY, Floats, Query
from keras_nlu.runtime.queries import pattern_matches
from keras_nlu.text.lists import Match, Value, strength
from keras_nlu.text.tokenizer import Utterance

FOR_CLOSED = 2.0
"""What it is worth, in nats, to be exactly an entry of a list that allows nothing else."""
MAX_NARROWED = 12
"""The most words of a span that a closed list looks among for an entry."""


class Reading(NamedTuple):
    """What a span's words stand for. The slot holds those from `start` up to `end`."""

    start: int
    end: int
    value: Value | None = None
    """`None` where neither the list nor the pattern has these words."""
    factor: float = 1.0
    """The chance that the value is the one that was meant."""
    fits: bool = True
    """False if a closed list or a strict pattern refuses some of the span's words."""
    phrase: str | None = None
    """The listed phrase that the words only sound like."""


def weighted_matches(
    bundle: Bundle, query: Query, tags: Floats, ignored: Collection[int]
) -> list[tuple[Match, float]]:
    """The matches that count as evidence, each with a weight from 0 to 1."""
    weighted = []
    for match in query.matches:
        weight = _weight(bundle, query.utterance, match)
        if weight is None or match.start in ignored:
            continue
        # A message may hold a name from a list, and stays whole.
        if not any(tags.item(match.start, 2 * slot + 2) > LIKELY for slot in bundle.text_slots):
            weighted.append((match, weight))
    return weighted


def _weight(bundle: Bundle, utterance: Utterance, match: Match) -> float | None:
    """A training value has none, since it is only a hint to the network."""
    index, start, end, phrase = match
    if phrase in bundle.lists.listed[index]:
        said = " ".join(utterance.words[start:end])
        is_common = said in bundle.common_words or phrase in bundle.common_words
        return 0.0 if is_common else float(strength(phrase) ** 1.5)
    given = bundle.patterns and bundle.patterns.get(bundle.labels.list_names[index])
    if given and given.value(utterance.text, utterance.spans[start:end]):
        return given.trust * sqrt(strength(phrase))
    return None


def boundaries(bundle: Bundle, matches: Sequence[Match]) -> set[int]:
    """The words at which a listed entry follows straight on another of the same list."""
    listed = [one for one in matches if stands_apart(bundle, one.list_index, one.phrase)]
    ends = {(match.list_index, match.end) for match in listed}
    return {match.start for match in listed if (match.list_index, match.start) in ends}


def stands_apart(bundle: Bundle, list_index: int, phrase: str) -> bool:
    """Whether it is listed. A common word, as in `kings of soul`, must also have been a value."""
    entries = bundle.lists.entries[bundle.labels.list_names[list_index]]
    is_plain = phrase in bundle.common_words and phrase not in entries.seen
    return phrase in entries.listed and not is_plain


def propose_matches(
    lattice: Lattice, bundle: Bundle, weighted: Sequence[tuple[Match, float]]
) -> None:
    for (index, start, end, _), weight in weighted:
        is_closed = bundle.lists.entries[bundle.labels.list_names[index]].closed
        bonus = bundle.constants.for_bounds * weight + FOR_CLOSED * is_closed
        for slot in bundle.labels.slots_by_list[index]:
            lattice.propose((start, end, slot), bonus)


def read_span(bundle: Bundle, utterance: Utterance, span: Span) -> Reading:
    """An entry, else the pattern's spelling, else a part of the words that is one of those."""
    start, end, slot = span
    if slot not in bundle.looked_up_slots:
        return Reading(start, end)
    name = bundle.labels.slots[slot].name
    if (value := listed_value(bundle, utterance, name, start, end)) is not None:
        return Reading(start, end, value)
    is_closed = bundle.lists.entries[name].closed
    given = bundle.patterns and bundle.patterns.get(name)
    if is_closed:
        parts = _entries_within(bundle, utterance, name, start, end)
    elif given:
        found = list(pattern_matches(bundle, given.pattern, utterance, start, end))
        parts = (Reading(*one) for one in found if len(found) == 1)
    else:
        return Reading(start, end)
    is_strict, part = is_closed or bool(given and given.strict), next(parts, None)
    if part is None or not (is_strict or part[:2] == (start, end)):
        return Reading(start, end, fits=not is_strict)
    # "the kitchen" is the kitchen, but "john smith" may be someone else than John.
    dropped = utterance.words[start : part.start] + utterance.words[part.end : end]
    return part._replace(fits=is_carrier(bundle, name, dropped))


def _entries_within(
    bundle: Bundle, utterance: Utterance, name: str, start: int, end: int
) -> Iterator[Reading]:
    """The longest first, and of those the leftmost."""
    for size in range(end - start - 1, 0, -1) if end - start <= MAX_NARROWED else ():
        for first in range(start, end - size + 1):
            if (value := listed_value(bundle, utterance, name, first, first + size)) is not None:
                yield Reading(first, first + size, value)


def listed_value(
    bundle: Bundle, utterance: Utterance, name: str, start: int, end: int
) -> Value | None:
    """The value of the entry that these words are, by their accents, their phrase or their key."""
    entries, words = bundle.lists.entries[name], utterance.words[start:end]
    if entries.accented and bundle.phonetics is not None:
        text = utterance.text[utterance.spans[start][0] : utterance.spans[end - 1][1]]
        value = entries.accented.get(bundle.phonetics.accented(text, bundle.tokenizer.characters))
        if value is not None:
            return value
    value = entries.listed.get(" ".join(words))
    if value is None and bundle.phonetic_lists and name in bundle.phonetic_lists.by_name:
        return bundle.phonetic_lists.by_name[name].same(words)
    return value


def is_carrier(bundle: Bundle, name: str, words: Sequence[str]) -> bool:
    """Whether these words only carry a value, as `the` does: common, and in no training value."""
    seen = bundle.lists.entries[name].seen_words
    return bundle.common_words.issuperset(words) and seen.isdisjoint(words)
