"""From a regular expression to the table of a `Pattern`.

Python's `re` reads the syntax and says which characters each part takes, so an expression means
what it means in Python. greenery makes the automaton deterministic. Its own operators can't be
stopped when an automaton explodes, so it is led by a function that counts the states.
"""

import re
import string
import sys
import warnings
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import accumulate
from operator import xor
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any, NamedTuple

import numpy as np
from greenery.charclass import Charclass
from greenery.fsm import crawl

MAX_LENGTH = 1_000
"""The most characters in an expression."""
MAX_STATES = 1_000
"""The most states in a table."""
MAX_CELLS = 50_000
"""The most states times columns in a table."""

_MAX_PARTS = 10 * MAX_STATES
_END = 1  # as a set of positions: the end of the expression
_TOO_LARGE = (
    f"needs a table of more than {MAX_STATES:,} states or {MAX_CELLS:,} cells; "
    "use smaller counts in {…}, or a list for a long choice of words"
)
_UNSUPPORTED = {
    "ASSERT": "a look-ahead or look-behind",
    "ASSERT_NOT": "a look-ahead or look-behind",
    "FAILURE": "a look-ahead or look-behind",
    "AT": "^, $, \\b or \\B inside the value",
    "ATOMIC_GROUP": "an atomic group",
    "GROUPREF": "a back-reference",
    "GROUPREF_EXISTS": "a condition on a group",
    "POSSESSIVE_REPEAT": "a possessive repeat",
}


class Table(NamedTuple):
    """The fields of a `Pattern` after its expression."""

    starts: tuple[int, ...]
    columns: tuple[int, ...]
    transitions: tuple[tuple[int, ...], ...]
    accepting: tuple[int, ...]
    upper: bool


@lru_cache(maxsize=64)
def compile_table(regex: str) -> Table:
    """Raises a `ValueError` that completes the sentence "the pattern …"."""
    try:
        tree = _parse(regex)
        positions = _Positions()
        first = positions.sequence(tree, _END, tree.state.flags, opens=True, closes=True)
    except RecursionError:
        raise ValueError("has too many groups inside one another; write it with fewer") from None

    runs = _runs(positions.atoms)
    columns = {some: column for column, some in enumerate(dict.fromkeys(runs.values()))}
    # One character stands for each column. greenery wants the last to be "all the others".
    letters = "".join(map(chr, range(len(columns) - 1)))
    takers = dict(zip([*map(Charclass, letters), ~Charclass(letters)], columns, strict=True))
    seen = {first}

    def follow(state: int, column: Charclass) -> int:
        target = 0
        for position in _members(state & takers[column]):
            target |= positions.follows[position]
        if target:
            seen.add(target)
        if len(seen) > MAX_STATES or len(seen) * len(takers) > MAX_CELLS:
            raise ValueError(_TOO_LARGE)
        return target

    automaton = crawl(takers, first, lambda state: bool(state & _END), follow)
    live = [
        state
        for state, row in automaton.map.items()
        if state == 0 or state in automaton.finals or set(row.values()) != {state}
    ]
    numbers = {state: number for number, state in enumerate(live)}
    return Table(
        starts=tuple(runs),
        columns=tuple(columns[some] for some in runs.values()),
        transitions=tuple(
            tuple(numbers.get(automaton.map[state][part], -1) for part in takers) for state in live
        ),
        accepting=tuple(numbers[state] for state in sorted(automaton.finals)),
        upper=_wants_capitals(positions.atoms),
    )


class _Atom(NamedTuple):
    """A part of an expression that takes one character, as `re` parsed it."""

    operator: Any
    argument: Any
    flags: int

    def runs(self, flags: int = 0) -> re.Pattern[str]:
        """An expression for one or more of this atom."""
        state = _parser.State()
        state.flags = self.flags | flags
        atom = _parser.SubPattern(state, [(self.operator, self.argument)])
        repeat = (_parser.MAX_REPEAT, (1, _parser.MAXREPEAT, atom))
        compiled: re.Pattern[str] = _compiler.compile(_parser.SubPattern(state, [repeat]))
        return compiled


class _Positions:
    """An expression as numbered atoms, and what may follow each. A set of them is a bit mask.

    Each method takes the positions that follow a part, and returns those that may begin it.
    `opens` and `closes` say whether the part is at an end of the expression.
    """

    def __init__(self) -> None:
        self.follows = [0]
        self.atoms: dict[_Atom, int] = {}
        self._parts = 0

    def sequence(self, parts: Any, after: int, flags: int, opens: bool, closes: bool) -> int:
        self._parts += 1 + len(parts)
        if self._parts > _MAX_PARTS:
            raise ValueError(_TOO_LARGE)
        solid = [at for at, (operator, _) in enumerate(parts) if operator is not _parser.AT]
        for at in reversed(range(len(parts))):
            first = opens and (not solid or at <= solid[0])
            last = closes and (not solid or at >= solid[-1])
            after = self._part(parts[at], after, flags, first, last)
        return after

    def _part(self, part: Any, after: int, flags: int, opens: bool, closes: bool) -> int:
        operator, argument = part
        match operator.name:
            case "LITERAL" | "NOT_LITERAL" | "ANY" | "IN":
                members = tuple(argument) if operator is _parser.IN else argument
                atom, position = _Atom(operator, members, flags), self._add(after)
                self.atoms[atom] = self.atoms.get(atom, 0) | position
                return position
            case "SUBPATTERN":
                _, added, removed, parts = argument
                flags = _compiler._combine_flags(flags, added, removed)
                return self.sequence(parts, after, flags, opens, closes)
            case "BRANCH":
                first = 0
                for parts in argument[1]:
                    first |= self.sequence(parts, after, flags, opens, closes)
                return first
            case "MAX_REPEAT" | "MIN_REPEAT":
                once = argument[1] == 1
                return self._repeat(argument, after, flags, opens and once, closes and once)
            case "AT" if _is_at_its_end(argument.name, opens, closes):
                return after
        what = _UNSUPPORTED.get(operator.name, operator.name)
        raise ValueError(f"has {what}, which a table can't hold; write it without")

    def _repeat(self, repeat: Any, after: int, flags: int, opens: bool, closes: bool) -> int:
        least, most, parts = repeat
        first = after
        if most is _parser.MAXREPEAT:
            # The loop leads back to positions that aren't known yet, so a spare one stands in.
            loop, count = self._add(0), len(self.follows)
            first |= self.sequence(parts, after | loop, flags, opens, closes) & ~loop
            for position in range(count, len(self.follows)):
                if self.follows[position] & loop:
                    self.follows[position] = self.follows[position] & ~loop | first
        else:
            for _ in range(most - least):
                first = after | self.sequence(parts, first, flags, opens, closes)
        for _ in range(least):
            first = self.sequence(parts, first, flags, opens, closes)
        return first

    def _add(self, after: int) -> int:
        self.follows.append(after)
        return 1 << (len(self.follows) - 1)


def _parse(regex: str) -> Any:
    if len(regex) > MAX_LENGTH:
        raise ValueError(f"is longer than {MAX_LENGTH:,} characters; use a list for many values")
    if re.search(r"\[:\^?[a-z]+:\]", regex):
        raise ValueError("has a POSIX class; write a range such as [a-z] or [0-9] in its place")
    try:
        with warnings.catch_warnings(action="ignore", category=FutureWarning):
            # Dialogflow and LUIS name a group without Python's P.
            return _parser.parse(re.sub(r"(?<!\\)\(\?<(?=\w+>)", "(?P<", regex))
    except (re.error, OverflowError) as error:
        raise ValueError(f"is not a regular expression in Python's syntax: {error}") from None


def _is_at_its_end(anchor: str, opens: bool, closes: bool) -> bool:
    if anchor == "AT_BOUNDARY":
        return opens or closes
    return opens if anchor.startswith("AT_BEGINNING") else closes and anchor.startswith("AT_END")


def _runs(atoms: Mapping[_Atom, int]) -> dict[int, int]:
    """The first code point of each run of characters, and the positions that take the run."""
    changes = {0: 0}
    for atom, positions in atoms.items():
        for edge in _edges(atom):
            changes[edge] = changes.get(edge, 0) ^ positions
    starts = sorted(edge for edge in changes if edge <= sys.maxunicode)
    return dict(zip(starts, accumulate(map(changes.__getitem__, starts), xor), strict=True))


@lru_cache(maxsize=1024)
def _edges(atom: _Atom) -> tuple[int, ...]:
    """The code points at which an atom starts and stops taking characters, ignoring case."""
    runs = atom.runs(re.IGNORECASE)
    if atom.operator is _parser.LITERAL:  # a pass over all characters takes milliseconds
        same = {chr(atom.argument), *"".join(runs.findall(_cased_characters()))}
        return tuple(edge for code in map(ord, same) for edge in (code, code + 1))
    return tuple(edge for run in runs.finditer(_all_characters()) for edge in run.span())


def _wants_capitals(atoms: Mapping[_Atom, int]) -> bool:
    # As written: (?i)[A-Z] takes both cases, but shows how its author spells a value.
    written = [atom._replace(flags=atom.flags & ~_parser.SRE_FLAG_IGNORECASE) for atom in atoms]
    return any(atom.runs().search(string.ascii_uppercase) for atom in written) and not any(
        atom.runs().search(string.ascii_lowercase) for atom in written
    )


@cache
def _all_characters() -> str:
    return np.arange(sys.maxunicode + 1, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")


@cache
def _cased_characters() -> str:
    first_planes = _all_characters()[:0x20000]
    return "".join(character for character in first_planes if character.swapcase() != character)


def _members(positions: int) -> Iterator[int]:
    while positions:
        position = positions.bit_length() - 1
        yield position
        positions ^= 1 << position
