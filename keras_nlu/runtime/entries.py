"""What a slot's words stand for in its list or its pattern."""

from typing import NamedTuple

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.decoding import Found
from keras_nlu.text.hearing import HeardList
from keras_nlu.text.lists import Value
from keras_nlu.text.tokenizer import Utterance


class Reading(NamedTuple):
    start: int
    end: int
    value: Value | None = None
    """`None` where neither the list nor the pattern has these words."""
    factor: float = 1.0
    """What the confidence is multiplied by."""
    unlisted: bool = False
    """Whether a closed list refused the words that the tagger chose."""


def look_up(bundle: Bundle, utterance: Utterance, found: Found) -> Reading:
    """An exact entry, else the pattern's spelling, else a near entry, else a part of the words."""
    slot, start, end = found
    name = bundle.labels.slots[slot].name
    entries, given = bundle.lists.entries[name], bundle.patterns and bundle.patterns.get(name)
    doubt = bundle.constants.unlisted_factor
    if (value := _listed(bundle, utterance, name, start, end)) is not None:
        return Reading(start, end, value)
    if given and not entries.closed:
        inside = given.pattern.find(utterance.text, utterance.spans[start:end])
        if len(inside) == 1 and (given.strict or inside[0].end - inside[0].start == end - start):
            first, last = start + inside[0].start, start + inside[0].end
            dropped = utterance.words[start:first] + utterance.words[last:end]
            sure = bundle.common_words.issuperset(dropped)
            return Reading(first, last, inside[0].value, 1.0 if sure else doubt)
    if bundle.hearing and (value := _near(bundle, utterance, name, start, end)) is not None:
        return Reading(start, end, value, bundle.hearing.near_factor)
    if not entries.closed:
        return Reading(start, end, None, doubt if given and given.strict else 1.0)
    for size in range(end - start - 1, 0, -1):
        for first in range(start, end - size + 1):
            if (value := _listed(bundle, utterance, name, first, first + size)) is not None:
                # "the kitchen" is the kitchen, but "john smith" may be someone else than John.
                dropped = utterance.words[start:first] + utterance.words[first + size : end]
                sure = is_frame(bundle, name, dropped)
                return Reading(first, first + size, value, 1.0 if sure else doubt, not sure)
    return Reading(start, end, None, doubt, True)


def _listed(bundle: Bundle, utterance: Utterance, name: str, start: int, end: int) -> Value | None:
    entries, words = bundle.lists.entries[name], utterance.words[start:end]
    if entries.accented and bundle.hearing is not None:
        text = utterance.text[utterance.spans[start][0] : utterance.spans[end - 1][1]]
        value = entries.accented.get(bundle.hearing.accented(text, bundle.tokenizer.characters))
        if value is not None:
            return value
    value = entries.listed.get(" ".join(words))
    if value is None and (heard := _heard(bundle, name)):
        return heard.same(words)
    return value


def _near(bundle: Bundle, utterance: Utterance, name: str, start: int, end: int) -> Value | None:
    heard = _heard(bundle, name)
    if heard is None or name in bundle.types:
        return None
    words, pieces, speller = utterance.words[start:end], bundle.tokenizer.pieces, bundle.speller

    def is_known(word: str) -> bool:
        trained = word in bundle.common_words or (speller is not None and word in speller.known)
        return trained or word in pieces.ids

    return heard.near(words, is_known, by_sound=not is_frame(bundle, name, words))


def _heard(bundle: Bundle, name: str) -> HeardList | None:
    return None if bundle.heard_lists is None else bundle.heard_lists.by_name.get(name)


def is_frame(bundle: Bundle, name: str, words: list[str]) -> bool:
    """Whether these are all common words, and none was part of a training value of the slot."""
    return bundle.common_words.issuperset(words) and bundle.lists.entries[
        name
    ].seen_words.isdisjoint(words)
