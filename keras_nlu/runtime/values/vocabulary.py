"""The word tables of `vocabulary.json`, which a port to another language can read as they are."""

from functools import cache
from typing import Any


class Vocabulary:
    """One attribute for each table. Only `ignored`, `pauses` and `rewrites` hold raw words; the
    others hold tokens, that is, words after rewriting."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.ignored: frozenset[str] = frozenset(tables["ignored"])
        self.pauses: frozenset[str] = frozenset(tables["pauses"])
        self.leading: frozenset[str] = frozenset(tables["leading"])
        self.leading_duration: frozenset[str] = self.leading.union(tables["leading_duration"])
        self.joining: frozenset[str] = frozenset(tables["joining"])  # between a day and a time

        # By first word, longest phrase first.
        self.rewrites: dict[str, list[tuple[list[str], list[str]]]] = {}
        for phrase in sorted(tables["rewrites"], key=len, reverse=True):
            words, replacement = phrase.split(), tables["rewrites"][phrase].split()
            self.rewrites.setdefault(words[0], []).append((words, replacement))

        self.signs: dict[str, int] = tables["signs"]
        self.cardinals: dict[str, int] = tables["cardinals"]
        self.scales: dict[str, int] = tables["scales"]
        self.ordinals: dict[str, str] = tables["ordinals"]
        self.denominators: dict[str, int] = tables["denominators"]
        self.lone_fractions: list[str] = tables["lone_fractions"]  # need no numerator

        self.temperature_units: frozenset[str] = frozenset(tables["temperature_units"])
        self.temperature_signs: dict[str, int] = tables["temperature_signs"]

        self.seconds: dict[str, float] = tables["seconds"]
        self.lone_units: list[str] = tables["lone_units"]  # need no count
        self.calendar_units: dict[str, int] = tables["calendar_units"]  # in months
        self.shift_signs: dict[str, int] = tables["shift_signs"]

        self.named_hours: dict[str, int] = tables["named_hours"]
        self.clock_fractions: dict[str, int] = tables["clock_fractions"]
        self.clock_signs: dict[str, int] = tables["clock_signs"]
        self.periods: dict[str, list[int]] = tables["periods"]  # hours; beyond 24 is the next day

        self.named_days: dict[str, int] = tables["named_days"]
        self.date_signs: dict[str, int] = tables["date_signs"]
        self.week_shifts: dict[str, int] = tables["week_shifts"]
        self.weekdays: dict[str, int] = tables["weekdays"]
        self.months: dict[str, int] = tables["months"]


@cache
def vocabulary() -> Vocabulary:
    # Imported here so that a model with no typed slot pays nothing at start-up.
    import json
    from pathlib import Path

    return Vocabulary(json.loads(Path(__file__).with_name("vocabulary.json").read_bytes()))
