"""The word tables of `vocabulary.json`, which a port to another language can read as they are."""

from functools import cache
from typing import Any


class Vocabulary:
    """One attribute for each table. The rules for numbers and the calendar read tokens, that is,
    words after `rewrites`. Those for addresses and for a slot's surroundings read words."""

    def __init__(self, tables: dict[str, Any]) -> None:
        self.ignored: frozenset[str] = frozenset(tables["ignored"])
        self.hesitations: frozenset[str] = frozenset(tables["hesitations"])
        self.pauses: frozenset[str] = frozenset(tables["pauses"])
        self.leading: frozenset[str] = frozenset(tables["leading"])
        self.leading_duration: frozenset[str] = self.leading.union(tables["leading_duration"])
        self.leading_period: frozenset[str] = frozenset(tables["leading_period"])
        self.leading_phone: frozenset[str] = frozenset(tables["leading_phone"])
        self.joining: frozenset[str] = frozenset(tables["joining"])  # between a day and a time

        # By first word, longest phrase first.
        self.rewrites: dict[str, list[tuple[list[str], list[str]]]] = {}
        for phrase in sorted(tables["rewrites"], key=len, reverse=True):
            words, replacement = phrase.split(), tables["rewrites"][phrase].split()
            self.rewrites.setdefault(words[0], []).append((words, replacement))

        self.signs: dict[str, int] = tables["signs"]
        self.cardinals: dict[str, int] = tables["cardinals"]
        self.scales: dict[str, int] = tables["scales"]
        self.thousands: list[str] = tables["thousands"]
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
        # The hours that a clock may show in a part of the day, and those that the part means
        # by itself. An hour beyond 24 is on the next day.
        self.day_parts: dict[str, list[int]] = tables["day_parts"]
        self.usual_hours: dict[str, list[int]] = tables["usual_hours"]
        self.range_links: list[str] = tables["range_links"]
        self.stretch_signs: dict[str, int] = tables["stretch_signs"]

        self.named_days: dict[str, int] = tables["named_days"]
        self.date_signs: dict[str, int] = tables["date_signs"]
        self.week_shifts: dict[str, int] = tables["week_shifts"]
        self.weekdays: dict[str, int] = tables["weekdays"]
        self.months: dict[str, int] = tables["months"]

        self.email_symbols: dict[str, str] = tables["email_symbols"]
        self.phone_separators: list[str] = tables["phone_separators"]
        self.repeats: dict[str, int] = tables["repeats"]

        # By type and the word next to a slot: phrases that belong to its value, the longest first.
        self.words_before = _phrases(tables["words_before"], -1)
        self.words_after = _phrases(tables["words_after"], 0)

        self.day_words: frozenset[str] = frozenset(tables["day_words"])  # outside any slot
        self.day_links: frozenset[str] = frozenset(tables["day_links"])  # after such words
        self.time_links: frozenset[str] = frozenset(tables["time_links"])  # beside a time slot
        self.clause_breaks: frozenset[str] = frozenset(tables["clause_breaks"])
        self.recurring: frozenset[str] = frozenset(tables["recurring"])
        self.moving: frozenset[str] = frozenset(tables["moving"])  # `from 7 to 6` is no range

        self.level_signs: dict[str, int] = tables["level_signs"]
        self.length_signs: dict[str, int] = tables["length_signs"]
        self.comparatives: frozenset[str] = frozenset(tables["comparatives"])
        self.degrees: dict[str, int] = tables["degrees"]
        self.adjective_signs: dict[str, int] = tables["adjective_signs"]  # after `more` or `less`
        self.additions: frozenset[str] = frozenset(tables["additions"])
        self.adding: dict[str, int] = tables["adding"]  # the words before and after an amount
        self.approximations: frozenset[str] = frozenset(tables["approximations"])
        self.level_markers: frozenset[str] = frozenset(tables["level_markers"])
        self.steps: frozenset[str] = frozenset(tables["steps"])
        self.closings: frozenset[str] = frozenset(tables["closings"])
        self.after_length: frozenset[str] = frozenset(tables["after_length"])
        self.conjunctions: frozenset[str] = frozenset(tables["conjunctions"])
        self.verbless_openings: frozenset[str] = frozenset(tables["verbless_openings"])
        self.describing: frozenset[str] = frozenset(tables["describing"])  # it is `too` dim
        self.phrasal_verbs: frozenset[str] = frozenset(tables["phrasal_verbs"])  # `pick` up
        self.amount_units = self.steps | self.temperature_units | {"per", "cent"}
        # What a slot may hold around its amount. `a` stays, for `a quarter of an hour`.
        self.before_amount = (self.approximations - {"a", "an"}).union(
            self.additions, self.level_markers, ("by", "up", "down", "+", "plus")
        )
        self.after_amount = self.comparatives.union(self.degrees, ("up", "down"))
        # A request with none of these has no change, so a new rule for one must add its words.
        self.change_cues = self.additions.union(
            self.level_signs,
            self.length_signs,
            self.degrees,
            (phrase.split()[0] for phrase in self.adding),
            ("by", "+", "plus", "-", "minus"),
        )


def _phrases(
    by_type: dict[str, list[str]], nearest: int
) -> dict[tuple[str, str | None], list[list[str]]]:
    indexed: dict[tuple[str, str | None], list[list[str]]] = {}
    for kind, phrases in by_type.items():
        for words in sorted(map(str.split, phrases), key=len, reverse=True):
            indexed.setdefault((kind, words[nearest]), []).append(words)
    return indexed


@cache
def vocabulary() -> Vocabulary:
    # Imported here so that a model with no typed slot pays nothing at start-up.
    import json
    from pathlib import Path

    return Vocabulary(json.loads(Path(__file__).with_name("vocabulary.json").read_bytes()))
