"""Typed slot values in English: `an hour and a half` is 5400."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import NamedTuple

from keras_nlu.runtime.values.context.bounds import widest_bounds
from keras_nlu.runtime.values.context.changes import change_in
from keras_nlu.runtime.values.context.request import Request, SlotWords, Spans
from keras_nlu.runtime.values.context.schedule import schedule
from keras_nlu.runtime.values.single import iso, on_the_wall, resolve

__all__ = ["TYPES", "Resolved", "SlotWords", "resolve", "resolve_all"]

TYPES: tuple[str, ...] = (
    "number",
    "ordinal",
    "percentage",
    "temperature",
    "duration",
    "time",
    "date",
    "period",
    "email",
    "phone",
    "text",
)

_AMOUNTS = ("number", "percentage", "temperature", "duration")


class Resolved(NamedTuple):
    """What a slot means in its request. The fields are those of `Slot`."""

    value: str | int | float | None = None
    """None if the slot has no type, or its words don't say exactly one value."""
    relative: bool = False
    change: int | float | None = None


def resolve_all(
    slots: Sequence[SlotWords], words: Sequence[str], spans: Spans, now: datetime
) -> list[Resolved]:
    """The values of all the slots of one request, each read with the words and slots around it.

    Args:
        slots: Every slot, typed or not, in the order in which they were said.
        words: The request's folded words, in lower case.
        spans: The start and end of each word.
        now: What dates and times are relative to.
    """
    request = Request(slots, words, spans)
    for index, slot in enumerate(slots):
        if (bounds := widest_bounds(request, slot, now)) != (slot.first, slot.last):
            request.place(index, *bounds)
    scheduled: dict[int, date | datetime | None] = {}
    if times := [index for index, slot in enumerate(slots) if slot.kind == "time"]:
        try:
            scheduled = schedule(request, on_the_wall(now))
        except OverflowError:  # outside the years 1 to 9999
            scheduled = dict.fromkeys(times)
    resolved = []
    for index, slot in enumerate(request.slots):
        if index in scheduled:
            found = scheduled[index]
            resolved.append(Resolved(iso(found, now) if found else None))
        else:
            resolved.append(_resolved(request, slot, now))
    return resolved


def _resolved(request: Request, slot: SlotWords, now: datetime) -> Resolved:
    if slot.kind is None:
        return Resolved()
    change = change_in(request, slot) if slot.kind in _AMOUNTS else None
    if change is None:
        return Resolved(resolve(slot.kind, *request.said(slot), now))
    amount = [request.words[i] for i in change.amount], [request.spans[i] for i in change.amount]
    value = resolve(slot.kind, *(slot.canonical or amount), now)
    if not isinstance(value, int | float):
        return Resolved(None, True)
    if value < 0:  # `by -2` has its own direction, which `lower it by -2` makes doubtful
        return Resolved(value, True, None if change.directions else value)
    is_clear = len(change.directions) == 1
    return Resolved(value, True, min(change.directions) * value if is_clear else None)
