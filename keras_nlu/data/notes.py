"""Warnings about data, collected so that each kind is given once."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from keras_nlu.data.messages import quote, quote_all
from keras_nlu.errors import NLUError

_FURTHER_PLACES = 3


@dataclass
class _Kind:
    origin: str
    message: str
    places: Counter[str] = field(default_factory=Counter)

    def __str__(self) -> str:
        first, count = f"{self.origin}: {self.message}", self.places.total()
        if count == 1:
            return first
        further = ", ".join(islice(self.places, 1, 1 + _FURTHER_PLACES))
        return f"{first} There are {count} of this kind{further and ', the next at '}{further}."


class Notes:
    """Warnings in waiting. Each kind keeps its first message, its count and its places."""

    def __init__(self) -> None:
        self._kinds: dict[str, _Kind] = {}
        self._names: dict[str, dict[str, str]] = {}

    def add(self, origin: str, message: str, kind: str = "", name: str = "") -> None:
        """Note a warning.

        Args:
            kind: What groups it with warnings that quote other data. By default, the message.
            name: What it is about, which is shown beside the place if it isn't the first.
        """
        place = f"{origin} ({quote(name)})" if name else origin
        self._kinds.setdefault(kind or message, _Kind(origin, message)).places[place] += 1

    def add_name(self, origin: str, message: str, name: str) -> None:
        """Note one of the things that a message lists."""
        self._names.setdefault(message, {}).setdefault(name, origin)

    def update(self, other: "Notes") -> None:
        for key, kind in other._kinds.items():
            self._kinds.setdefault(key, _Kind(kind.origin, kind.message)).places.update(kind.places)
        for message, names in other._names.items():
            for name, origin in names.items():
                self.add_name(origin, message, name)

    def messages(self) -> list[str]:
        listed = []
        for message, names in self._names.items():
            first, *others = dict.fromkeys(names.values())
            place = f"{first} (and elsewhere)" if others else first
            listed.append(f"{place}: {message}: {quote_all(list(names))}.")
        return listed + list(map(str, self._kinds.values()))


class OddLines:
    """Lines that are left out with a warning, unless they are so many that the file is misread."""

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._problems: list[str] = []

    def add(self, origin: str, problem: str, kind: str = "") -> None:
        self._problems.append(f"{origin}: {problem}")
        self._notes.add(origin, f"{problem} It is left out.", kind)

    def check(self, kept: int) -> None:
        """Raises the first problem if no line is left, or if more lines are odd than not."""
        count = len(self._problems)
        if count > kept:
            rest = f" {count - 1} more can't be used either." if count > 1 else ""
            raise NLUError(self._problems[0] + rest)
