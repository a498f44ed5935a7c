"""Words of a value that the tagger left outside its slot, such as `in` before `20 minutes`."""

from datetime import datetime

from keras_nlu.runtime.values.context.request import Request, SlotWords
from keras_nlu.runtime.values.single import resolve
from keras_nlu.runtime.values.vocabulary import vocabulary


def widest_bounds(request: Request, slot: SlotWords, now: datetime) -> tuple[int, int]:
    """The slot with the known phrases beside it, where it resolves with them."""
    if slot.kind is None or slot.canonical is not None:
        return slot.first, slot.last
    tables, kind = vocabulary(), slot.kind
    before = tables.words_before.get((kind, request.free_word(slot.first - 1)), ())
    after = tables.words_after.get((kind, request.free_word(slot.last)), ())
    if not (before or after):
        return slot.first, slot.last

    def resolves(first: int, last: int) -> bool:
        return resolve(kind, request.words[first:last], request.spans[first:last], now) is not None

    firsts = [
        slot.first - len(phrase)
        for phrase in before
        if _is_at(request, slot.first - len(phrase), phrase)
        and not (phrase == ["in"] and resolves(slot.first, slot.last))  # check in 8h30
    ]
    lasts = [
        slot.last + len(phrase)
        for phrase in after
        if _is_at(request, slot.last, phrase) and not _is_at(request, slot.last, ["am", "i"])
    ]
    for first in [*firsts, slot.first]:
        for last in [*lasts, slot.last]:
            if (first, last) != (slot.first, slot.last) and resolves(first, last):
                return first, last
    return slot.first, slot.last


def _is_at(request: Request, first: int, phrase: list[str]) -> bool:
    return all(request.free_word(first + offset) == word for offset, word in enumerate(phrase))
