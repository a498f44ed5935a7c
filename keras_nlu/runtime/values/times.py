"""Moments: a clock reading with perhaps a day and a period, or a distance from now."""

from datetime import date, datetime, time, timedelta

from keras_nlu.runtime.values.clocks import Readings, readings
from keras_nlu.runtime.values.dates import day
from keras_nlu.runtime.values.durations import DAY, HOUR, duration, shift
from keras_nlu.runtime.values.tokens import without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary

# On a named day, `at 7` is likelier to be in the morning and `at 3` in the afternoon.
_FIRST_LIKELY_HOUR = 5


def moment(tokens: list[str], now: datetime) -> datetime | None:
    """`now` has no time zone and no fraction of a second."""
    if tokens == ["now"]:
        return now
    if (shifted := shift(tokens)) and (seconds := duration(shifted[1])) is not None:
        return now + timedelta(seconds=shifted[0] * int(seconds + 0.5))
    known = vocabulary().periods
    periods = [known[token] for token in tokens if token in known]
    if periods:
        # A comma keeps the neighbours apart, so that `5pm to 6pm` isn't read as `5 to 6`.
        tokens = _trimmed(["," if token in known else token for token in tokens])
    if clock := _readings_in(tokens, periods):
        start = _midnight(now.date())
        wait = min((seconds - (now - start).seconds) % DAY for seconds in clock)
        return now + timedelta(seconds=wait)
    if day(tokens, now.date(), now.date()):
        return None  # the end of `march 3 2031` is not 20:31
    found = set()
    for cut in range(1, len(tokens)):
        first, second = _trimmed(tokens[:cut]), _trimmed(tokens[cut:])
        for day_tokens, clock_tokens in ((first, second), (second, first)):
            if clock := _readings_in(clock_tokens, periods):
                found.add(_on_day(day_tokens, clock, now))
    found.discard(None)
    return found.pop() if len(found) == 1 else None


def _readings_in(tokens: list[str], periods: list[list[int]]) -> Readings:
    """The readings that lie in every period. The small hours of a night fall on the next day."""
    clock = readings(tokens, bool(periods))
    for first, last in periods:
        start, end = first * HOUR, last * HOUR
        clock = [
            seconds + DAY if seconds + DAY < end else seconds
            for seconds in clock
            if (seconds - start) % DAY < end - start
        ]
    return clock


def _on_day(tokens: list[str], clock: Readings, now: datetime) -> datetime | None:
    """The likeliest reading that is still to come or, on a day that is over, the likeliest."""
    today = now.date()
    clock = sorted(clock, key=lambda seconds: (seconds - _FIRST_LIKELY_HOUR * HOUR) % DAY)
    moments = [
        _midnight(found) + timedelta(seconds=seconds)
        for earliest in (today, today + timedelta(1))
        if (found := day(tokens, today, earliest))
        for seconds in clock
    ]
    return next((one for one in moments if one >= now), moments[0] if moments else None)


def _midnight(start: date) -> datetime:
    return datetime.combine(start, time())


def _trimmed(tokens: list[str]) -> list[str]:
    joining = vocabulary().joining
    return without_trailing(without_leading(tokens, joining), joining)
