"""What a clock shows: `7:30`, `half past six`, `seven oh five`, `noon`."""

from keras_nlu.runtime.values.durations import DAY, HOUR, MINUTE
from keras_nlu.runtime.values.integers import cardinal, digit_pair, digits
from keras_nlu.runtime.values.tokens import find, is_digits
from keras_nlu.runtime.values.vocabulary import vocabulary

HALF_DAY = DAY // 2

# Seconds from the start of the day: one reading, or two when it may be am or pm.
Readings = list[int]


def readings(tokens: list[str], has_part: bool) -> Readings:
    """With `has_part`, a leading zero doesn't imply the 24-hour clock, as in `07:30 pm`."""
    tables = vocabulary()
    if not tokens:
        return []
    if (index := find(tokens, tables.clock_signs)) is not None:
        sign = tables.clock_signs[tokens[index]]
        minutes = _minutes_from_hour(tokens[:index], sign)
        return [] if minutes is None else _near_hour(tokens[index + 1 :], sign * minutes)
    if tokens[0] == "half":
        return _near_hour(tokens[1:], 30)
    if (seconds := _with_unit(tokens)) is not None:
        return _both_halves(seconds) if has_part and seconds < 13 * HOUR else [seconds]
    is_padded = tokens[0] in ("oh", "zero") or tokens[0].startswith("0")
    if not is_padded and (on_the_hour := _near_hour(tokens, 0)):
        return on_the_hour
    seconds = _written(tokens[0]) if len(tokens) == 1 else _spoken(tokens)
    if seconds is None:
        return []
    is_exact = not 1 <= seconds // HOUR <= 12 or (is_padded and not has_part)
    return [seconds] if is_exact else _both_halves(seconds)


def is_before_twelve(tokens: list[str], found: Readings) -> bool:
    """Whether the tokens, which read as `found`, count back from twelve: `ten to twelve`."""
    signs = vocabulary().clock_signs
    counts_back = any(signs.get(token) == -1 for token in tokens)
    return counts_back and any(seconds % HALF_DAY > 11 * HOUR for seconds in found)


def _with_unit(tokens: list[str]) -> int | None:
    """The 24-hour clock of `0700 hours`, `18h30` and `18h`. `5 hours` and `5h` are lengths."""
    if tokens[1:2] == ["h"] and (hour := digits(tokens[0])) is not None:
        if len(tokens) > 2:
            return _seconds(hour, digit_pair(tokens[2:]), 0)
        return _seconds(hour, 0, 0) if hour > 12 or tokens[0].startswith("0") else None
    if len(tokens) < 2 or vocabulary().seconds.get(tokens[-1]) != HOUR:
        return None
    if len(tokens) == 2:
        return _written(tokens[0]) if len(tokens[0]) > 3 and "." not in tokens[0] else None
    is_military = tokens[0] in ("oh", "zero") or cardinal(tokens[:-1]) is None
    return _spoken(tokens[:-1]) if is_military or tokens[-2] == "hundred" else None


def _both_halves(seconds: int) -> Readings:
    return [seconds % HALF_DAY, seconds % HALF_DAY + HALF_DAY]


def _near_hour(tokens: list[str], minutes: int) -> Readings:
    if tokens[-1:] == ["oclock"]:
        tokens = tokens[:-1]
    named = vocabulary().named_hours.get(tokens[0]) if len(tokens) == 1 else None
    hour = named or cardinal(tokens)
    if not hour or hour > 24:
        return []
    seconds = hour * HOUR + minutes * MINUTE
    return [seconds] if named or hour > 12 else _both_halves(seconds)


def _minutes_from_hour(tokens: list[str], sign: int) -> int | None:
    tables = vocabulary()
    if not tokens:
        return None
    if tokens[:-1] in ([], ["a"]) and tokens[-1] in tables.clock_fractions:
        return tables.clock_fractions[tokens[-1]]
    has_unit = tables.seconds.get(tokens[-1]) == MINUTE
    count = tokens[:-1] if has_unit else tokens
    minutes = 1 if has_unit and count == ["a"] else cardinal(count)
    if not minutes or minutes >= 60:
        return None
    # `two to four` is far more often a range than 3:58.
    return None if sign < 0 and not has_unit and minutes % 5 else minutes


def _written(token: str) -> int | None:
    """`7:30`, `7.30`, `19:30:15`, `0730`."""
    if is_digits(token) and len(token) in (3, 4):
        parts = [token[:-2], token[-2:]]
    else:
        parts = token.split(":" if ":" in token else ".")
    if len(parts) > (3 if ":" in token else 2) or len(parts[0]) > 2:
        return None
    minutes, seconds = (digit_pair([part]) for part in [*parts[1:], "00", "00"][:2])
    return _seconds(digits(parts[0]), minutes, seconds)


def _spoken(tokens: list[str]) -> int | None:
    """`seven thirty`, `oh seven oh five`, `nineteen hundred`, `7:30 o'clock`."""
    if tokens[1:] == ["oclock"]:
        return _written(tokens[0])
    if tokens[0] == "oh" or (tokens[0] == "zero" and len(tokens) > 2):
        tokens = tokens[1:]
    for cut in (1, 2):
        minutes = 0 if tokens[cut:] == ["hundred"] else digit_pair(tokens[cut:])
        if (seconds := _seconds(cardinal(tokens[:cut]), minutes, 0)) is not None:
            return seconds
    return None


def _seconds(hour: int | None, minutes: int | None, seconds: int | None) -> int | None:
    if hour is None or minutes is None or seconds is None or max(minutes, seconds) >= 60:
        return None
    total = hour * HOUR + minutes * MINUTE + seconds
    return total if total <= DAY else None
