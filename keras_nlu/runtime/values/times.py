"""Moments: a clock reading with perhaps a day and a part of it, or a distance from now."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from keras_nlu.runtime.values.clocks import Readings, is_before_twelve, readings
from keras_nlu.runtime.values.dates import day
from keras_nlu.runtime.values.durations import DAY, HOUR, duration, shift
from keras_nlu.runtime.values.tokens import without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary

# On a named day, `at 7` is likelier to be in the morning and `at 3` in the afternoon.
_FIRST_LIKELY_HOUR = 5
_OTHER_HALF = {"am": "pm", "pm": "am"}


class Clock(NamedTuple):
    readings: Readings
    day: list[str]
    """The tokens that name its day, if any do."""


class Dated(NamedTuple):
    moment: datetime
    day: date
    """The day that was named. The small hours of its night are on the next one."""


def moment(tokens: list[str], now: datetime, parts: Sequence[str] = ()) -> datetime | None:
    """`now` has no time zone and no fraction of a second. `parts` were said elsewhere."""
    if (found := from_now(tokens, now)) is not None:
        return found
    said = clock(tokens, now.date(), parts)
    if said is None:
        return None
    if said.day:
        dated = on_day(said.day, said.readings, now)
        return dated.moment if dated else None
    elapsed = (now - midnight(now.date())).seconds
    return now + timedelta(seconds=min((seconds - elapsed) % DAY for seconds in said.readings))


def from_now(tokens: list[str], now: datetime) -> datetime | None:
    """`now`, `in ten minutes`, `an hour ago`."""
    if tokens == ["now"]:
        return now
    if (shifted := shift(tokens)) and (seconds := duration(shifted[1])) is not None:
        return now + timedelta(seconds=shifted[0] * int(seconds + 0.5))
    return None


def clock(tokens: list[str], today: date, parts: Sequence[str] = ()) -> Clock | None:
    """The tokens as a clock reading and a day, if they divide in only one way."""
    tokens, own_parts = without_parts(tokens)
    parts = [*own_parts, *parts]
    if found := _readings_in(tokens, parts):
        return Clock(found, [])
    if day(tokens, today, today):
        return None  # the end of `march 3 2031` is not 20:31
    ways: list[Clock] = []
    for cut in range(1, len(tokens)):
        first, second = trimmed(tokens[:cut]), trimmed(tokens[cut:])
        for day_tokens, clock_tokens in ((first, second), (second, first)):
            if (found := _readings_in(clock_tokens, parts)) and day(day_tokens, today, today):
                ways.append(Clock(found, day_tokens))
    meanings = {(tuple(way.readings), day(way.day, today, today)) for way in ways}
    return ways[0] if len(meanings) == 1 else None


def on_day(tokens: list[str], found: Readings, now: datetime) -> Dated | None:
    """The likeliest reading that is still to come or, on a day that is over, the likeliest."""
    today = now.date()
    days = [day(tokens, today, earliest) for earliest in (today, today + timedelta(1))]
    return on_first_of([one for one in days if one], found, now)


def on_first_of(days: list[date], found: Readings, now: datetime) -> Dated | None:
    options = [
        Dated(midnight(one) + timedelta(seconds=seconds), one)
        for one in days
        for seconds in likeliest_first(found)
    ]
    return next((one for one in options if one.moment >= now), options[0] if options else None)


def likeliest_first(found: Readings) -> Readings:
    return sorted(found, key=lambda seconds: (seconds - _FIRST_LIKELY_HOUR * HOUR) % DAY)


def without_parts(tokens: list[str]) -> tuple[list[str], list[str]]:
    """The other tokens, and the parts of the day such as `pm` and `morning`."""
    known = vocabulary().day_parts
    parts = [token for token in tokens if token in known]
    # A comma keeps the neighbours apart, so that `5pm to 6pm` isn't read as `5 to 6`.
    rest = trimmed(["," if token in known else token for token in tokens]) if parts else tokens
    return rest, parts


def midnight(start: date) -> datetime:
    return datetime.combine(start, time())


def trimmed(tokens: list[str]) -> list[str]:
    joining = vocabulary().joining
    return without_trailing(without_leading(tokens, joining), joining)


def _readings_in(tokens: list[str], parts: Sequence[str]) -> Readings:
    """The readings that lie in every part. The small hours of a night fall on the next day."""
    found = readings(tokens, bool(parts))
    if is_before_twelve(tokens, found):  # in `quarter to twelve pm`, it is twelve that is pm
        parts = [_OTHER_HALF.get(part, part) for part in parts]
    for part in parts:
        start, end = (hour * HOUR for hour in vocabulary().day_parts[part])
        found = [
            seconds + DAY if seconds + DAY < end else seconds
            for seconds in found
            if (seconds - start) % DAY < end - start
        ]
    return found
