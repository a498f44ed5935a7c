"""Lengths of time, in seconds."""

from keras_nlu.runtime.values.integers import cardinal, digits
from keras_nlu.runtime.values.quantities import fraction, unsigned
from keras_nlu.runtime.values.tokens import find
from keras_nlu.runtime.values.vocabulary import vocabulary

MINUTE, HOUR, DAY = 60, 3600, 86400


def duration(tokens: list[str]) -> float | None:
    """Counts with their units, largest unit first, and perhaps a remainder with no unit."""
    tables = vocabulary()
    if len(tokens) == 1 and tokens[0].count(":") == 2:
        return _stopwatch(tokens[0])
    if tokens[-1:] == ["long"]:
        tokens = tokens[:-1]
    if tokens and tokens[0] in tables.lone_units:
        tokens = ["a", *tokens]
    total: float = 0
    unit = None
    while (index := find(tokens, tables.seconds)) is not None:
        count, smaller = unsigned(tokens[:index]), tables.seconds[tokens[index]]
        if count is None or (unit is not None and smaller >= unit):
            return None
        total, unit, tokens = total + count * smaller, smaller, tokens[index + 1 :]
        if len(tokens) > 1 and tokens[0] == "and":
            tokens = tokens[1:]
    if unit is None:
        return None
    remainder = _remainder(tokens, unit) if tokens else 0
    return None if remainder is None else total + remainder


def shift(tokens: list[str]) -> tuple[int, list[str]] | None:
    """The direction and the length in `in …`, `… ago`, `… later` and `… from now`."""
    if tokens[-2:] == ["from", "now"]:
        return 1, tokens[1:-2] if tokens[0] == "in" else tokens[:-2]
    if tokens[:1] in (["in"], ["after"]):
        return 1, tokens[1:]
    sign = vocabulary().shift_signs.get(tokens[-1]) if tokens else None
    return None if sign is None else (sign, tokens[:-1])


def _remainder(tokens: list[str], unit: float) -> float | None:
    """The end of `an hour and a half` or of `2 minutes 30`."""
    if (part := fraction(tokens)) is not None:
        return part * unit
    count = cardinal(tokens)
    if count is None or count >= 60 or unit not in (MINUTE, HOUR):
        return None
    return count * unit / 60


def _stopwatch(token: str) -> int | None:
    hours, minutes, seconds = map(digits, token.split(":"))
    if hours is None or minutes is None or seconds is None or max(minutes, seconds) >= 60:
        return None
    return hours * HOUR + minutes * MINUTE + seconds
