"""What a reader finds in one source, before the sources are merged."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from keras_nlu.data.example import Example, SlotList
from keras_nlu.data.messages import quote_all


class ListEntry(NamedTuple):
    """Known values of one slot. Several entries for a slot add up."""

    slot: str
    slot_list: SlotList
    origin: str


class TypeEntry(NamedTuple):
    """The type of one slot."""

    slot: str
    type: str
    origin: str


class Synonym(NamedTuple):
    """Another way to say a value. With no `slot`, it belongs to each slot that has the value."""

    text: str
    value: str
    slot: str | None
    origin: str


class Notes:
    """Warnings in waiting. One that recurs is kept once, with its first place and a count."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._names: dict[str, dict[str, str]] = {}

    def add(self, origin: str, message: str) -> None:
        self._first.setdefault(message, origin)
        self._counts[message] += 1

    def add_name(self, origin: str, message: str, name: str) -> None:
        """Note one of the things that a message lists."""
        self._names.setdefault(message, {}).setdefault(name, origin)

    def messages(self) -> list[str]:
        listed = []
        for message, names in self._names.items():
            first, *others = dict.fromkeys(names.values())
            place = f"{first} (and elsewhere)" if others else first
            listed.append(f"{place}: {message}: {quote_all(list(names))}.")
        return listed + [
            f"{self._first[message]}{f' (and {count - 1} more)' if count > 1 else ''}: {message}"
            for message, count in self._counts.items()
        ]


@dataclass
class Contents:
    """The checked examples of one source, and whatever else it says."""

    examples: list[Example] = field(default_factory=list)
    lists: list[ListEntry] = field(default_factory=list)
    lookups: list[ListEntry] = field(default_factory=list)
    """Lists from a format that lets their names differ from any slot's."""
    types: list[TypeEntry] = field(default_factory=list)
    synonyms: list[Synonym] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    companions: list[Path] = field(default_factory=list)
    """Other files that were read with it."""

    def is_empty(self) -> bool:
        """Whether the source says nothing at all, not even something that isn't used."""
        found = (self.examples, self.lists, self.lookups, self.types, self.synonyms)
        return not any(found) and not self.notes.messages()
