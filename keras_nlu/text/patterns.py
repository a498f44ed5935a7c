"""A slot's regular expression as a table, which every runtime walks in the same way."""

import string
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from keras_nlu.errors import NLUError

DEAD = -1
"""The state from which nothing matches."""

_TO_UPPER = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)
_CODE_POINTS = 0x110000
_SAMPLE_LENGTH = 10


class PatternMatch(NamedTuple):
    """A run of words that fits a pattern."""

    start: int
    """The first word."""
    end: int
    """The word after the last."""
    value: str
    """The words as the pattern spells them: "A-12345" for "a 1 2 3 4 5"."""


@dataclass(frozen=True)
class Pattern:
    r"""A deterministic finite automaton that ignores case. It starts in state 0.

    >>> order = compile_pattern(r"[A-Z]-\d{3}")
    >>> order.fits("b-123")
    True
    >>> order.find("is b 123 here", [(0, 2), (3, 4), (5, 8), (9, 13)])
    [PatternMatch(start=1, end=3, value='B-123')]
    """

    regex: str
    """What the table was compiled from. Matching doesn't use it."""
    starts: tuple[int, ...]
    """The first code point of each run of characters that share a column, ascending from 0."""
    columns: tuple[int, ...]
    """The column of each run."""
    transitions: tuple[tuple[int, ...], ...]
    """For each state and column, the next state, or `DEAD`."""
    accepting: tuple[int, ...]
    """The states in which a match may end."""
    upper: bool
    """Whether the expression asks for capitals only, so that values are written in them."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> "Pattern":
        """Raises `ValueError` for a table that a walk could fall out of."""
        starts, columns = tuple(fields["starts"]), tuple(fields["columns"])
        rows = tuple(map(tuple, fields["transitions"]))
        if not (
            rows
            and starts[:1] == (0,)
            and len(starts) == len(columns)
            and min(columns) >= 0
            and all(max(columns) < len(row) for row in rows)
            and all(min(row) >= DEAD and max(row) < len(rows) for row in rows)
        ):
            raise ValueError(f"the table of the pattern {fields['regex']} is malformed")
        accepting = tuple(fields["accepting"])
        return cls(fields["regex"], starts, columns, rows, accepting, fields["upper"])

    def fits(self, text: str) -> bool:
        """Whether the expression matches all of `text` as it stands, but for case."""
        return self._walk(0, text) in self.accepting

    def find(self, text: str, spans: Sequence[tuple[int, int]]) -> list[PatternMatch]:
        """The leftmost longest matches among the words at `spans`, none overlapping another.

        A speech recogniser adds spaces and drops hyphens, so where the text as written can't go
        on, a few other spellings are tried: see `_joints`.
        """
        words = [text[start:end] for start, end in spans]
        matches = []
        # A walk that meets an earlier one has nothing new to find, which keeps the search linear.
        visited: set[tuple[int, int]] = set()
        start = 0
        while start < len(words):
            state, end, parts = 0, start, []
            for index in range(start, len(words)):
                before = words[index - 1] if index > start else ""
                spaced = index > start and spans[index - 1][1] < spans[index][0]
                state, part = self._read(state, before, spaced, words[index])
                if state == DEAD or (index, state) in visited:
                    break
                visited.add((index, state))
                parts.append(part)
                if state in self.accepting:
                    end = index + 1
            if end > start:
                value = "".join(parts[: end - start])
                value = value.translate(_TO_UPPER) if self.upper else value
                matches.append(PatternMatch(start, end, value))
            start = max(end, start + 1)
        return matches

    def sample(self, random: Random) -> str:
        """A short text that fits, of letters and digits wherever the expression allows them."""
        distances, choices = self._distances, self._choices
        length = random.randint(1, _SAMPLE_LENGTH)
        state, text = 0, ""
        while True:
            moves = {
                column: target
                for column, target in enumerate(self.transitions[state])
                if target in distances
            }
            if state in self.accepting and (len(text) >= length or not moves):
                return text
            if len(text) >= length + distances[0] + _SAMPLE_LENGTH:
                moves = {c: to for c, to in moves.items() if distances[to] < distances[state]}
            # Every way on is as likely as any other, however many characters lead there.
            target = random.choice(sorted(set(moves.values())))
            options = [choices[column] for column in moves if moves[column] == target]
            plainest = min(rank for rank, _ in options)
            text += random.choice("".join(some for rank, some in options if rank == plainest))
            state = target

    def _walk(self, state: int, text: str) -> int:
        for character in text:
            if state == DEAD:
                break
            column = self.columns[bisect_right(self.starts, ord(character)) - 1]
            state = self.transitions[state][column]
        return state

    def _read(self, state: int, before: str, spaced: bool, word: str) -> tuple[int, str]:
        """The state after `word`, which follows the word `before`, and how it was spelt."""
        spelt, last = [], before[-1:]
        alone = len(before) == len(word) == 1
        for character in word:
            for joint in self._joints(state, last, character, spaced, alone):
                if (target := self._walk(state, joint + character)) != DEAD:
                    break
            else:
                return DEAD, ""
            spelt.append(joint + character)
            state, last, spaced = target, character, False
        return state, "".join(spelt)

    def _joints(
        self, state: int, last: str, character: str, spaced: bool, alone: bool
    ) -> tuple[str, ...]:
        """What may stand between two characters, beginning with what was written."""
        if not last:
            return ("",)
        if not spaced:
            beside_digit = last in string.digits or character in string.digits
            return ("", "-", " ") if beside_digit else ("",)
        # A space is dropped between characters that were spelt out, and where the expression
        # itself passes from one kind to another. Otherwise \w+ would take a whole sentence.
        turns = _kind(last) != _kind(character) and (
            self._walk(state, last) != self._walk(state, character)
        )
        if alone or turns:
            return (" ", "", "-")
        # A hyphen stands for a space only where the expression demands one, unlike in [\w-]+.
        return (" ", "-") if self._walk(state, character) == DEAD else (" ",)

    @cached_property
    def _distances(self) -> dict[int, int]:
        """For each state that leads to a match, the fewest characters that it takes."""
        sources: dict[int, list[int]] = {}
        for state, row in enumerate(self.transitions):
            for target in dict.fromkeys(row):
                sources.setdefault(target, []).append(state)
        distances = dict.fromkeys(self.accepting, 0)
        queue = list(distances)
        for target in queue:
            for state in sources.get(target, ()):
                if state not in distances:
                    distances[state] = distances[target] + 1
                    queue.append(state)
        return distances

    @cached_property
    def _choices(self) -> dict[int, tuple[int, str]]:
        """For each column, how unusual its plainest characters are, and those characters."""
        letters = string.ascii_uppercase if self.upper else string.ascii_lowercase
        plain = (letters + string.digits, "-", " ", string.punctuation)
        found: dict[int, dict[int, str]] = {}
        ends = (*self.starts[1:], _CODE_POINTS)
        for start, end, column in zip(self.starts, ends, self.columns, strict=True):
            ranks = found.setdefault(column, {})
            for character in map(chr, range(start, min(end, start + 128))):
                other = len(plain) + (not character.isprintable())
                rank = next((at for at, some in enumerate(plain) if character in some), other)
                ranks[rank] = ranks.get(rank, "") + character
        return {column: min(ranks.items()) for column, ranks in found.items()}


def compile_pattern(regex: str) -> Pattern:
    r"""Compiles a regular expression in Python's syntax.

    Case is ignored. `^`, `$` and `\b` may stand at the ends, where they change nothing, since a
    match is always whole words.

    Raises:
        NLUError: If no table can hold the expression, or its table would be too large.
    """
    from keras_nlu.text.patterns_compiler import compile_table  # parsing needs no compiler

    try:
        pattern = Pattern(regex, *compile_table(regex))
    except ValueError as error:
        shown = regex if len(regex) <= 80 else regex[:80] + "…"
        raise NLUError(f'the pattern "{shown}" {error}') from None
    if not any(target in pattern._distances for target in pattern.transitions[0]):
        raise NLUError(f'the pattern "{regex}" matches no text; write one such as \\d{{5}}')
    return pattern


def _kind(character: str) -> int:
    """Tells digits, punctuation and the rest apart, without asking a Unicode database."""
    return 0 if character in string.digits else 1 if character in string.punctuation else 2
