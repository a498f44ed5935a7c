"""Typed slot values in English: `an hour and a half` is 5400."""

from collections.abc import Sequence
from datetime import datetime, timezone

from keras_nlu.runtime.values import dates, durations, measures, times
from keras_nlu.runtime.values.integers import MAX_DIGITS
from keras_nlu.runtime.values.tokens import tokenize, without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary

__all__ = ["TYPES", "resolve"]

TYPES: tuple[str, ...] = (
    "number",
    "ordinal",
    "percentage",
    "temperature",
    "duration",
    "time",
    "date",
)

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
        kind: One of `TYPES`.
        words: The slot's folded words.
        spans: The start and end of each word, which tell `1,200` from `1, 200`.
        now: What dates and times are relative to.
    """
    if kind not in TYPES or len(words) > _MAX_WORDS:
        return None
    tables = vocabulary()
    leading = tables.leading_duration if kind == "duration" else tables.leading
    tokens = without_leading(tokenize(words, spans), leading)
    if kind in _NUMERIC:
        return _rounded(_NUMERIC[kind](tokens))
    try:
        return _time(tokens, now) if kind == "time" else _date(tokens, now)
    except OverflowError:  # outside the years 1 to 9999
        return None


def _rounded(value: float | None) -> int | float | None:
    """Without the noise of binary arithmetic, which would make `1.1 hours` 3960.0000000000005."""
    if isinstance(value, float):
        value = float(f"{value:.{MAX_DIGITS}g}")
    if value is None or abs(value) >= 10**MAX_DIGITS:
        return None
    return value if value % 1 else int(value)


def _time(tokens: list[str], now: datetime) -> str | None:
    found = times.moment(tokens, now.replace(microsecond=0, tzinfo=None))
    if found is not None and (offset := now.utcoffset()) is not None:
        found = found.replace(tzinfo=timezone(offset))
    return None if found is None else found.isoformat()


def _date(tokens: list[str], now: datetime) -> str | None:
    today = now.date()
    found = dates.day(without_trailing(tokens, vocabulary().periods), today, today)
    return None if found is None else found.isoformat()
