"""Candidates for the entries that some words sound like: `thin cross` for `thin crust`."""

from collections.abc import Collection, Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.decoding.entries import Reading, is_carrier, listed_value
from keras_nlu.runtime.decoding.lattice import Lattice
from keras_nlu.runtime.decoding.search import Span
from keras_nlu.runtime.network import SURE, Query
from keras_nlu.text.lists import Value
from keras_nlu.text.names import Difference, difference, is_name
from keras_nlu.text.phonetic_lists import Near
from keras_nlu.text.phonetics import edit_distance

MAX_WORDS = 5
FOR_SOUND = 1.3
"""What each character of a sound is worth, in nats, less those that its edits cancel."""
MAX_COST = 8.0
"""Words that the network is more against than this, in nats, aren't looked up."""
_OTHER_SLOT = 0.3  # of another slot's probability counts, since a misheard name could be anything
_COMMON_ODDS, _RARE_ODDS = 0.01, 0.2  # the least odds of a word's being in a slot
_SHORT = 3  # letters; such a word beside an entry, as `the` is, is no part of a longer one
_NAME_LEAD = 2  # edits by which a name must be nearer than any other
_NEAR_FACTOR, _NAME_FACTOR, _FOR_DISTANCE = 0.75, 0.45, 1.75


class _Entry(NamedTuple):
    value: Value | None
    bonus: float
    factor: float
    phrase: str | None = None


_UNDECIDED = _Entry(None, 0.0, 1.0)


class Sounds:
    """Compares the doubtful words of one utterance with the lists."""

    def __init__(self, lattice: Lattice, bundle: Bundle, query: Query) -> None:
        assert bundle.phonetics is not None and bundle.phonetic_lists is not None
        self._lattice, self._bundle, self._query = lattice, bundle, query
        self._phonetics, self._lists = bundle.phonetics, bundle.phonetic_lists.by_name
        self._words = query.utterance.words
        self.undecided = set[Span]()
        """The spans that may be an entry, and may as well be another entry or a new name."""
        self._going_on = {at for start, end, _ in lattice.tagged for at in range(start + 1, end)}
        """The words that continue a slot, by their likeliest tags."""

    def propose(self, slots: Collection[int], ignored: Collection[int]) -> dict[Span, Reading]:
        """Adds the candidates for these slots, and returns what each stands for."""
        lattice, readings = self._lattice, {}
        windows = list(self._windows(ignored))
        outside = list(map(log, lattice.outside))
        for slot in slots if windows else ():
            name = self._bundle.labels.slots[slot].name
            is_open = not self._bundle.lists.entries[name].closed
            odds = [log(self._odds(word, slot)) for word in range(len(outside))]
            for start, end in windows:
                score, span = sum(odds[start:end]), (start, end, slot)
                if score + sum(outside[start:end]) < -MAX_COST:
                    continue
                if is_open and (start in self._going_on or end in self._going_on):
                    continue  # `chris knight` is a new name, though the list has `night`
                if (entry := self._entry(name, start, end)) is _UNDECIDED:
                    self.undecided.add(span)
                elif entry is not None:
                    lattice.scores[span] = max(score, lattice.scores.get(span, score)) + entry.bonus
                    readings[span] = Reading(
                        start, end, entry.value, entry.factor, True, entry.phrase
                    )
        return readings

    def _windows(self, ignored: Collection[int]) -> Iterator[tuple[int, int]]:
        """The short runs that hold a doubtful word, and don't begin or end with punctuation."""
        words, phonetics, skipped = self._words, self._phonetics, set(ignored)
        for start, end, slot in self._lattice.tagged:
            skipped.update(range(start, end) if slot in self._bundle.text_slots else ())
        is_said = [bool(phonetics.part(word)) for word in words]
        doubtful = {word for word in self._doubtful_words() if is_said[word]}
        for start in sorted({word - back for word in doubtful for back in range(MAX_WORDS)}):
            for last in range(start, min(start + MAX_WORDS, len(words))) if start >= 0 else ():
                if last in skipped or not is_said[start]:
                    break
                ends_well = is_said[last] or words[last] in phonetics.units
                if ends_well and not doubtful.isdisjoint(range(start, last + 1)):
                    yield start, last + 1

    def _doubtful_words(self) -> Iterator[int]:
        """Those in no entry that are rare, or might be in a slot, or stand beside an entry."""
        listed, key, exact = self._bundle.lists.listed, self._phonetics.key, set[int]()
        for index, start, end, phrase in self._query.matches:
            said = self._words[start:end]  # a match may be of a word whose spelling was repaired
            if phrase in listed[index] and key(said) == key(phrase.split(" ")):
                exact.update(range(start, end))
        for index, word in enumerate(self._words):
            is_beside = len(word) > _SHORT and (index - 1 in exact or index + 1 in exact)
            is_plain = word in self._bundle.common_words and not is_beside
            if index not in exact and not (is_plain and self._lattice.outside[index] >= SURE):
                yield index

    def _odds(self, word: int, slot: int) -> float:
        """How much the network expects the slot at this word, against its being outside."""
        mass, outside = self._lattice.mass(word, slot), self._lattice.outside[word]
        least = _COMMON_ODDS if self._words[word] in self._bundle.common_words else _RARE_ODDS
        least = least if self._phonetics.part(self._words[word]) else 1.0  # punctuation is silent
        return (mass + _OTHER_SLOT * max(1 - outside - mass, 0)) / outside + least

    def _entry(self, name: str, start: int, end: int) -> _Entry | None:
        """The one entry that these words sound most like."""
        words, listed = self._words[start:end], self._bundle.lists.entries[name].listed
        sound = self._phonetics.sound(words)
        if (
            same := listed_value(self._bundle, self._query.utterance, name, start, end)
        ) is not None:
            is_match = any(match[1:3] == (start, end) for match in self._query.matches)
            return None if is_match else _Entry(same, FOR_SOUND * len(sound), 1.0)
        near = [one for one in self._lists[name].near(sound) if self._may_be(words, one)]
        if not near or self._lists[name].by_key.get(self._phonetics.key(words)) == "":
            return None
        best, value = near[0], listed[near[0].phrase]
        if len(words) == 1 and self._stands_for_itself(name, words[0], value, best.edits):
            return None
        rival = next((one for one in near if listed[one.phrase] != value), None)
        if rival is not None and rival.edits <= best.edits + _NAME_LEAD * is_name(value):
            return _UNDECIDED
        factor = min(_NEAR_FACTOR, 1 - _FOR_DISTANCE * best.edits / best.size)
        if rival is not None:
            factor /= 1 + exp(FOR_SOUND * (rival.surplus - best.surplus))
        said, entry = map(self._phonetics.parts, (words, best.phrase.split(" ")))
        change = difference(said, entry, best.edits == 0)
        if change is Difference.NAME and (is_name(value) or len(entry) == 1):
            return _UNDECIDED
        if is_name(value) and change is not Difference.SLIP:
            factor = min(factor, _NAME_FACTOR)
        return _Entry(value, FOR_SOUND * best.surplus, factor, best.phrase)

    def _stands_for_itself(self, name: str, word: str, value: Value, edits: int) -> bool:
        """A word of the language is what it is, unless only the list's entries will do."""
        bundle = self._bundle
        is_open = is_name(value) or not bundle.lists.entries[name].closed
        return (bundle.is_word(word) and is_open and edits > 0) or is_carrier(bundle, name, [word])

    def _may_be(self, words: Sequence[str], near: Near) -> bool:
        """Not with another number, nor with a word at one end that only takes the sounds apart."""
        phonetics, entry = self._phonetics, near.phrase.split(" ")
        numbers = [phonetics.key(list(filter(phonetics.is_number, one))) for one in (words, entry)]
        if near.edits and numbers[0] not in ("", numbers[1]):
            return False
        return all(
            edit_distance(phonetics.sound(fewer), phonetics.sound(entry)) >= near.edits
            for fewer in (words[1:], words[:-1])
        )
