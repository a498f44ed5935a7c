"""Stretches of time: `this weekend`, `tomorrow morning`, `from 2 to 4`, `the next three days`."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from keras_nlu.runtime.values import times
from keras_nlu.runtime.values.calendar_days import add_months, day_number, month_start, year_of
from keras_nlu.runtime.values.dates import day, moved
from keras_nlu.runtime.values.durations import DAY, duration
from keras_nlu.runtime.values.times import Clock, midnight
from keras_nlu.runtime.values.tokens import find, without_leading
from keras_nlu.runtime.values.vocabulary import vocabulary

_SATURDAY = 5
_YEARS = range(1900, 2100)  # outside them, `ten thirty` and `1400` are times of day
_OPENERS = ("from", "between")


class Interval(NamedTuple):
    start: datetime
    end: datetime
    """The first moment that is no longer in it."""


def interval(tokens: list[str], now: datetime) -> Interval | None:
    if tokens[:1] == ["in"] and not day(tokens, now.date(), now.date()):  # unlike `in three days`
        tokens = tokens[1:]
    found = _named(tokens, now, now.date()) or _beside_now(tokens, now)
    if found is None:
        ranges = {_range(left, right, now) for left, right in _sides(tokens)} - {None}
        found = ranges.pop() if len(ranges) == 1 else None
    return found if found and found.start < found.end else None


def _named(tokens: list[str], now: datetime, earliest: date) -> Interval | None:
    """A day or a part of one, a weekend, a week, a month or a year."""
    today = now.date()
    rest, parts = times.without_parts(tokens)
    if parts:
        hours = vocabulary().usual_hours.get(parts[0])
        if hours is None or len(parts) > 1:
            return None
        is_over = earliest == today and now.hour >= hours[1]
        found = day(rest, today, earliest) if rest else earliest + timedelta(is_over)
        if found is None:
            return None
        return Interval(*(midnight(found) + timedelta(hours=hour) for hour in hours))
    if found := day(tokens, today, earliest):
        return _days(found, 1)
    if found := month_start(tokens, today, earliest):
        return _months(found, 1)
    if (year := year_of(tokens, today)) and (year in _YEARS or tokens[-1] == "year"):
        return _months(date(year, 1, 1), 12)
    return _week(tokens, today)


def _week(tokens: list[str], today: date) -> Interval | None:
    if tokens[1:] == ["after", "next"]:
        unit, weeks = tokens[0], 2
    elif len(tokens) == 1:
        unit, weeks = tokens[0], 0
    elif len(tokens) == 2 and tokens[0] in vocabulary().week_shifts:
        unit, weeks = tokens[1], vocabulary().week_shifts[tokens[0]]
    else:
        return None
    monday = today + timedelta(7 * weeks - today.weekday())
    if unit == "weekend":
        return _days(monday + timedelta(_SATURDAY), 2)
    return _days(monday, 7) if unit == "week" else None


def _beside_now(tokens: list[str], now: datetime) -> Interval | None:
    """`the next two hours`, `the past week`, `until friday`, `the rest of the day`, `since may`."""
    if tokens[:2] == ["rest", "of"]:
        whole = _named(["today"] if tokens[2:] == ["day"] else tokens[2:], now, now.date())
        return Interval(now, whole.end) if whole and whole.start <= now else None
    if tokens[:1] == ["until"]:
        return _range(["now"], tokens[1:], now)
    if tokens[:1] == ["since"]:
        start = _latest_start(tokens[1:], now)
        return Interval(start, now) if start else None
    sign = vocabulary().stretch_signs.get(tokens[0]) if tokens else None
    if sign is None:
        return None
    length = ["a", *tokens[1:]] if len(tokens) == 2 else tokens[1:]
    if (seconds := duration(length)) is not None:
        other = now + timedelta(seconds=sign * int(seconds + 0.5))
    elif found := moved(now.date(), sign, length):
        other = datetime.combine(found, now.time())
    else:
        return None
    return Interval(min(now, other), max(now, other))


def _latest_start(tokens: list[str], now: datetime) -> datetime | None:
    """When a weekday, a date or a month last began."""
    if len(tokens) == 1 and tokens[0] in vocabulary().usual_hours:
        tokens = ["today", *tokens]
    for days_back in (6, 30, 364):
        found = _named(tokens, now, now.date() - timedelta(days_back))
        if found and found.start <= now:
            return found.start
    return None


def _sides(tokens: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way to cut a range in two. `2-4` is one token."""
    links = vocabulary().range_links
    for index, token in enumerate(tokens):
        before, after = tokens[:index], tokens[index + 1 :]
        if token in links or (token == "and" and "between" in before):
            yield before, after
        elif token.count("-") == 1:
            left, _, right = token.partition("-")
            yield [*before, left], [right, *after]


def _range(left: list[str], right: list[str], now: datetime) -> Interval | None:
    today = now.date()
    left = without_leading(left, _OPENERS)
    if not left or not right:
        return None
    if left == ["now"]:
        if (end := times.moment(right, now)) is None and (last := _named(right, now, today)):
            end = last.end
        return Interval(now, end) if end else None
    days = _range_of_days(left, right, now)
    first = times.clock(["," if token in _OPENERS else token for token in left], today)
    second = times.clock(right, today)
    clocks = range_of_clocks(first, second, now) if first and second else None
    return None if days and clocks else days or clocks  # `1900 to 2030` may be hours or years


def _range_of_days(left: list[str], right: list[str], now: datetime) -> Interval | None:
    """The last day is included. `2 to 5 june` and `june 2 to 5` name their month once."""
    today, months = now.date(), vocabulary().months
    has_month = find(left, months) is not None
    if find(right, months) is None:
        first = _named(left, now, today)
        if first is None:
            return None
        if has_month and (number := day_number(right)) is not None:
            right = [str(number), "th"]
        last = _named(right, now, first.start.date())
    else:
        last = _named(right, now, today)
        if last is None:
            return None
        earliest = last.start.date() - timedelta(364) if has_month else today
        if (number := day_number(left)) is not None:
            left, earliest = [str(number), "th"], last.start.date() - timedelta(27)
        first = _named(left, now, earliest)
    return Interval(first.start, last.end) if first and last else None


def range_of_clocks(first: Clock, second: Clock, now: datetime) -> Interval | None:
    """A day that only one of them has is the day of both."""
    if first.day and second.day:
        start = times.on_day(first.day, first.readings, now)
        if start is None or (last_day := day(second.day, now.date(), start.day)) is None:
            return None
        end = times.on_first_of([last_day], second.readings, start.moment)
        return Interval(start.moment, end.moment) if end else None
    # Without am or pm it is the shortest stretch, and by day where it can be: `9 to 5`.
    pairs = [
        (begin, (finish - begin - 1) % DAY + 1)
        for begin in times.likeliest_first(first.readings)
        for finish in second.readings
    ]
    shortest = min(length for _, length in pairs)
    starts = [begin for begin, length in pairs if length == shortest]
    starts = [begin for begin in starts if begin + shortest <= DAY] or starts
    if second.readings[0] > DAY:  # `from 1 to 3 tonight`
        starts = [second.readings[0] - shortest]
    length, tokens = timedelta(seconds=shortest), first.day or second.day
    not_over = now - length + timedelta(seconds=1)
    if tokens:
        days = [day(tokens, now.date(), now.date() + timedelta(ahead)) for ahead in (0, 1)]
        found = times.on_first_of([one for one in days if one], starts, not_over)
        return Interval(found.moment, found.moment + length) if found else None
    elapsed = (not_over - midnight(not_over.date())).seconds
    begins = not_over + timedelta(seconds=min((begin - elapsed) % DAY for begin in starts))
    return Interval(begins, begins + length)


def _days(first: date, count: int) -> Interval:
    return Interval(midnight(first), midnight(first + timedelta(count)))


def _months(first: date, count: int) -> Interval | None:
    end = add_months(first, count)
    return Interval(midnight(first), midnight(end)) if end else None
