"""The days and parts of the day that a request names, in slots or in the words around them."""

from datetime import date
from typing import NamedTuple

from keras_nlu.runtime.values.context.request import Request
from keras_nlu.runtime.values.dates import day
from keras_nlu.runtime.values.single import value_tokens
from keras_nlu.runtime.values.times import without_parts
from keras_nlu.runtime.values.tokens import find, without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary

BY_DAY = ["by day"]
"""The part of the day that `every day at 7` implies. It gives way to any that is said."""

_LONGEST = 8  # words, as in `on the day after tomorrow in the morning`


class Mention(NamedTuple):
    first: int
    last: int
    day: list[str]
    """The tokens that name a day, if any do. In a slot, they may not resolve."""
    parts: list[str]
    """Such as `morning`."""
    slot: int | None = None
    """The index of the slot that it is."""


def in_slot(request: Request, index: int, today: date) -> Mention:
    """A date or period slot, with the part of the day that is said beside it."""
    slot, recurring = request.slots[index], vocabulary().recurring
    tokens = value_tokens(slot.kind or "", *request.said(slot))
    rest, parts = without_parts([token for token in tokens if token not in recurring])
    rest = without_leading(rest, ("of",))
    is_dateless = find(tokens, recurring) is not None and not day(rest, today, today)
    first, last = slot.first, slot.last
    for near in beside(request, slot.first, slot.last, today):
        if not near.day and not parts:
            first, last, parts = min(first, near.first), max(last, near.last), near.parts
    if is_dateless:
        return Mention(first, last, [], parts or BY_DAY, index)
    return Mention(first, last, rest, parts, index)


def beside(request: Request, first: int, last: int, today: date) -> list[Mention]:
    """What the free words just after and just before a slot name."""
    found = (_starting_at(request, last, today), _ending_at(request, first, today))
    return [mention for mention in found if mention]


def at_the_ends(request: Request, first: int, last: int, today: date) -> list[Mention]:
    """What opens or closes the clause of a time: `tonight wake me at 11`."""
    tables, found = vocabulary(), []
    while request.free_word(first - 1) in tables.leading:
        first -= 1
    opening = _starting_at(request, 0, today)
    if opening and not request.has_free(opening.last, first, tables.clause_breaks):
        found.append(opening)
    closing = _ending_at(request, len(request.words), today)
    if closing and not request.has_free(last, closing.first, tables.clause_breaks):
        found.append(closing)
    # Away from a slot, a bare `night` is more often a `night light` than a time of day.
    return [
        mention
        for mention in found
        if mention.day or request.has_free(mention.first, mention.last, ("in", "at"))
    ]


def _starting_at(request: Request, first: int, today: date) -> Mention | None:
    end = request.free_after(first, _LONGEST)
    if request.has_free(first, end, vocabulary().day_words):
        for last in range(end, first, -1):
            if found := _read(request, first, last, today):
                return found
    return None


def _ending_at(request: Request, last: int, today: date) -> Mention | None:
    start = request.free_before(last, _LONGEST)
    if request.has_free(start, last, vocabulary().day_words):
        for first in range(start, last):
            if found := _read(request, first, last, today):
                return None if request.free_word(first - 1) == "good" else found
    return None


def _read(request: Request, first: int, last: int, today: date) -> Mention | None:
    """It needs a word that can only be about days, which `the first` and `sun` are not."""
    tables = vocabulary()
    if not request.has_free(first, last, tables.day_words):
        return None
    tokens = without_leading(request.tokens(first, last), ("at", "for", "on"))
    rest, parts = without_parts(without_trailing(tokens, tables.day_links))
    if any(part not in tables.usual_hours for part in parts):
        return None
    is_read = day(rest, today, today) is not None if rest else bool(parts)
    return Mention(first, last, rest, parts) if is_read else None
