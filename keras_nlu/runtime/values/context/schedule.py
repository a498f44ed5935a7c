"""Gives each time of a request its day, and its morning or evening, from the rest of it."""

from collections.abc import Iterator
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

from keras_nlu.runtime.values import times
from keras_nlu.runtime.values.context import mentions
from keras_nlu.runtime.values.context.mentions import Mention
from keras_nlu.runtime.values.context.request import Request, SlotWords
from keras_nlu.runtime.values.intervals import range_of_clocks
from keras_nlu.runtime.values.single import resolve, value_tokens
from keras_nlu.runtime.values.vocabulary import vocabulary


class _Time(NamedTuple):
    """A time slot, with what the request says about it elsewhere."""

    slot: int
    tokens: list[str]
    day: Mention | None
    parts: list[str]
    is_unclear: bool
    """Whether it could be on any of several days."""


def schedule(request: Request, now: datetime) -> dict[int, date | datetime | None]:
    """By slot index: each time that depends on other words, and each date that a time is on.

    A date is here because its time may move it: after nine on a Wednesday, `wednesday at 9 am`
    is a week away. `now` has no time zone and no fraction of a second.
    """
    found: dict[int, date | datetime | None] = {}
    said = list(_times(request, now.date()))
    for first, second in pairwise(said):
        if _is_range(request, first, second) and (ends := _range(first, second, now)):
            found[first.slot], found[second.slot] = ends
    chosen: dict[int, date] = {}  # by where the day was said, so that times which share it agree
    for time in said:
        if time.slot in found or not (time.day or time.parts or time.is_unclear):
            continue
        is_shared = sum(other.day == time.day for other in said) > 1
        found[time.slot] = _moment(time, is_shared, chosen, now)
        if time.day and time.day.slot is not None and time.day.first in chosen:
            slot = request.slots[time.day.slot]
            if slot.kind == "date" and resolve("date", *request.said(slot), now) is not None:
                found[time.day.slot] = chosen[time.day.first]
    return found


def _times(request: Request, today: date) -> Iterator[_Time]:
    slots = request.slots
    indices = [index for index, slot in enumerate(slots) if slot.kind == "time"]
    named = [
        mentions.in_slot(request, index, today)
        for index, slot in enumerate(slots)
        if slot.kind in ("date", "period")
    ]
    near = {i: mentions.beside(request, slots[i].first, slots[i].last, today) for i in indices}
    for mention in (mention for found in near.values() for mention in found if mention.day):
        if not any(mention.first < other.last and other.first < mention.last for other in named):
            named.append(mention)
    named.sort(key=lambda mention: mention.first)
    for index in indices:
        slot = slots[index]
        far = mentions.at_the_ends(request, slot.first, slot.last, today)
        days = _partners(request, slot, [mention for mention in named if mention.day])
        days = days or ([] if any(one.day for one in named) else [one for one in far if one.day])
        loose = _partners(request, slot, [one for one in named if one.parts and not one.day])
        with_parts = [
            *(mention for mention in near[index] if not mention.day),
            *days[:1],
            *(loose if len(loose) == 1 else []),
            *(mention for mention in far if not mention.day and len(indices) == 1),
        ]
        yield _Time(
            index,
            value_tokens("time", *request.said(slot)),
            days[0] if len(days) == 1 else None,
            next((mention.parts for mention in with_parts if mention.parts), []),
            len(days) > 1,
        )


def _partners(request: Request, time: SlotWords, named: list[Mention]) -> list[Mention]:
    """The mentions that a time may belong to: by role and group, then by where they stand."""

    def labels(mention: Mention) -> tuple[str | None, str | None]:
        slot = None if mention.slot is None else request.slots[mention.slot]
        return (slot.role, slot.group) if slot else (None, None)

    own = (time.role, time.group)
    options = [mention for mention in named if labels(mention) == own] or [
        mention
        for mention in named
        if all(a is None or b is None or a == b for a, b in zip(labels(mention), own, strict=True))
    ]
    if len(options) < 2:
        return options
    tables = vocabulary()
    gaps = [(min(one.last, time.last), max(one.first, time.first)) for one in options]
    touching = [
        mention
        for mention, gap in zip(options, gaps, strict=True)
        if all(request.free_word(index) in tables.time_links for index in range(*gap))
    ]
    in_clause = [
        mention
        for mention, gap in zip(options, gaps, strict=True)
        if not request.has_free(*gap, tables.clause_breaks)
    ]
    peers = [
        slot for slot in request.slots if slot.kind == "time" and (slot.role, slot.group) == own
    ]
    in_order = [options[peers.index(time)]] if len(peers) == len(options) else []
    return next((found for found in (touching, in_clause, in_order) if len(found) == 1), options)


def _moment(
    time: _Time, is_shared: bool, chosen: dict[int, date], now: datetime
) -> datetime | None:
    today = now.date()
    own = times.clock(time.tokens, today)
    if own is None:
        return times.from_now(time.tokens, now)
    if time.parts == mentions.BY_DAY and len(own.readings) == 1:
        time = time._replace(parts=[])
    if own.day or (time.day is None and not time.is_unclear):
        parts = [] if time.day and time.parts == time.day.parts else time.parts
        found = times.moment(time.tokens, now, parts)
        return found or (times.moment(time.tokens, now) if len(own.readings) == 1 else None)
    if time.day is None:
        return None
    in_parts = times.clock(time.tokens, today, time.parts)
    # In `tomorrow morning at 9 and at 1 pm`, the morning is only the first time's.
    if in_parts is None and not (is_shared and len(own.readings) == 1):
        return None
    readings = (in_parts or own).readings
    if time.day.first in chosen:
        dated = times.on_first_of([chosen[time.day.first]], readings, now)
    else:
        dated = times.on_day(time.day.day, readings, now)
    if dated is None or (in_parts is None and dated.moment < now):
        return None
    chosen[time.day.first] = dated.day
    return dated.moment


def _is_range(request: Request, first: _Time, second: _Time) -> bool:
    """True in `tomorrow from 4 to 6`, but not in `move it from 7 to 6 tomorrow`."""
    tables = vocabulary()
    start, end = request.slots[first.slot], request.slots[second.slot]
    link = request.free_word(start.last) if end.first == start.last + 1 else None
    is_between = link == "and" and request.free_word(start.first - 1) == "between"
    return (
        (is_between or link in tables.range_links)
        and first.day is not None
        and first.day == second.day
        and not request.has_free(0, start.first, tables.moving)
    )


def _range(first: _Time, second: _Time, now: datetime) -> tuple[datetime, datetime] | None:
    """The part of the day is that of the start or, if that can't be, of the end."""
    parts = first.parts or second.parts
    for start_parts, end_parts in ((parts, []), ([], parts)):
        start = times.clock(first.tokens, now.date(), start_parts)
        end = times.clock(second.tokens, now.date(), end_parts)
        if start and end and first.day and not start.day and not end.day:
            return range_of_clocks(start._replace(day=first.day.day), end, now)
    return None
