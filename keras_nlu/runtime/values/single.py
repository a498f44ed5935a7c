"""The value that one slot's words have by themselves."""

from collections.abc import Sequence
from datetime import date, datetime, timezone

from keras_nlu.runtime.values import contacts, dates, durations, intervals, measures, times
from keras_nlu.runtime.values.integers import MAX_DIGITS
from keras_nlu.runtime.values.tokens import is_count, tokenize, without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary

_MAX_WORDS = 40  # more than any value needs, and a bound on the time that a slot can take
_NUMERIC = {
    "number": measures.number,
    "ordinal": measures.position,
    "percentage": measures.percentage,
    "temperature": measures.temperature,
    "duration": durations.duration,
}


def resolve(
    kind: str, words: Sequence[str], spans: Sequence[tuple[int, int]], now: datetime
) -> str | int | float | None:
    """The value of a slot, or None if its words don't say exactly one value of that type.

    Args:
        kind: One of `TYPES`. A `text` slot has no value but its text, and so gives None.
        words: The slot's folded words, in lower case.
        spans: The start and end of each word, which tell `1,200` from `1, 200`.
        now: What dates and times are relative to.
    """
    if len(words) > _MAX_WORDS:
        return None
    if kind in _NUMERIC:
        return rounded(_NUMERIC[kind](value_tokens(kind, words, spans)))
    if kind in ("time", "date", "period"):
        try:
            return _on_the_calendar(kind, value_tokens(kind, words, spans), now)
        except OverflowError:  # outside the years 1 to 9999
            return None
    if kind == "email":
        return contacts.email(words, spans)
    return contacts.phone(words) if kind == "phone" else None


def value_tokens(kind: str, words: Sequence[str], spans: Sequence[tuple[int, int]]) -> list[str]:
    """The tokens without those that only lead up to a value, such as `at about`."""
    if len(words) > _MAX_WORDS:
        return ["..."]  # which no rule reads
    tables = vocabulary()
    leading = {"duration": tables.leading_duration, "period": tables.leading_period}
    tokens = without_leading(tokenize(words, spans), leading.get(kind, tables.leading))
    if tokens[-2:] == ["'", "s"] and len(tokens) > 2 and not is_count(tokens[-3]):  # not `the 80's`
        tokens = tokens[:-2]
    is_article = len(tokens) > 1 and tokens[0] == "a" and is_count(tokens[1])  # a 5 minute timer
    return tokens[1:] if is_article else tokens


def on_the_wall(now: datetime) -> datetime:
    """`now` as the rules take it, with no time zone and no fraction of a second."""
    return now.replace(microsecond=0, tzinfo=None)


def iso(found: date | datetime, now: datetime) -> str:
    """A moment gets the UTC offset of `now`, if that has one."""
    if isinstance(found, datetime) and (offset := now.utcoffset()) is not None:
        found = found.replace(tzinfo=timezone(offset))
    return found.isoformat()


def _on_the_calendar(kind: str, tokens: list[str], now: datetime) -> str | None:
    if kind == "period":
        ends = intervals.interval(tokens, on_the_wall(now))
        return f"{iso(ends.start, now)}/{iso(ends.end, now)}" if ends else None
    if kind == "time":
        moment = times.moment(tokens, on_the_wall(now))
        return iso(moment, now) if moment else None
    day = dates.day(without_trailing(tokens, vocabulary().day_parts), now.date(), now.date())
    return iso(day, now) if day else None


def rounded(value: float | None) -> int | float | None:
    """Without the noise of binary arithmetic, which would make `1.1 hours` 3960.0000000000005."""
    if isinstance(value, float):
        value = float(f"{value:.{MAX_DIGITS}g}")
    if value is None or abs(value) >= 10**MAX_DIGITS:
        return None
    return value if value % 1 else int(value)
