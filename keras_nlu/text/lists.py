"""Slot lists, and finding their entries in an utterance."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from keras_nlu.errors import NLUError
from keras_nlu.text.characters import Characters

Value: TypeAlias = str | int | float
Match: TypeAlias = tuple[int, int, int, str]
"""A list's index, the first word, the word after the last, and the phrase."""


@dataclass(frozen=True)
class Entries:
    """One slot's list."""

    listed: Mapping[str, Value] = field(default_factory=dict)
    """Each phrase that the user listed, as folded words joined by spaces, and its value."""
    closed: bool = False
    seen: Sequence[str] = ()
    """Phrases that filled the slot in training. They are hints, and outlast a change of list."""


class Lists:
    """The lists of all slots. Matching costs one look-up a word, whatever their size."""

    def __init__(self, entries: Mapping[str, Entries]) -> None:
        self.entries = entries
        self.listed = [one.listed for one in entries.values()]
        # Each phrase maps to the lists that hold it, and each start of a phrase to none.
        self._holders: dict[str, tuple[int, ...]] = {}
        for index, one in enumerate(entries.values()):
            alone = (index,)
            for phrase in {*one.listed, *one.seen}:
                self._holders[phrase] = self._holders.get(phrase, ()) + alone
                start = phrase.rpartition(" ")[0]
                while start and start not in self._holders:
                    self._holders[start] = ()
                    start = start.rpartition(" ")[0]

    def match(self, words: Sequence[str]) -> list[Match]:
        """For each list, its leftmost longest entries in `words`, none overlapping another."""
        matches: list[Match] = []
        latest: dict[int, int] = {}  # each list's last place in `matches`
        find, count = self._holders.get, len(words)
        for start, phrase in enumerate(words):
            end = start + 1
            while (holders := find(phrase)) is not None:
                for index in holders:
                    place = latest.get(index)
                    if place is None or matches[place][2] <= start:
                        latest[index] = len(matches)
                        matches.append((index, start, end, phrase))
                    elif matches[place][1] == start:
                        matches[place] = (index, start, end, phrase)
                if end == count:
                    break
                phrase = f"{phrase} {words[end]}"
                end += 1
        return matches


def strength(phrase: str) -> float:
    """From 0 to 1: the longer a phrase is, the less likely it is to match by chance."""
    return min(len(phrase.encode()) - 1, 16) / 16


def phrases_of(
    values: Iterable[str] | Mapping[str, Iterable[str]], characters: Characters
) -> dict[str, Value]:
    """The phrases of a list that is given as values, or as values with their synonyms."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise NLUError(f"a list's values must be a list of strings or a dict, not {values!r}")
    synonyms = values if isinstance(values, Mapping) else {}
    # A value's own spelling comes last, so that it wins over another value's synonym.
    spellings = [
        (synonym, value)
        for value, others in synonyms.items()
        for synonym in ([others] if isinstance(others, str) else others or ())
    ] + [(value, value) for value in values]
    phrases: dict[str, Value] = {}
    for spelling, value in spellings:
        if not isinstance(spelling, str):
            raise NLUError(f"a list's values and synonyms must be strings, not {spelling!r}")
        phrases[" ".join(characters.folded_words(spelling))] = value
    phrases.pop("", None)
    return phrases
