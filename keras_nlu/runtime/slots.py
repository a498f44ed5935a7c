"""What lists and types do to slots: before decoding, and to their values after it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from math import exp, prod

from keras_nlu.runtime import values
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.confidence import calibrate
from keras_nlu.runtime.decoding import Found
from keras_nlu.runtime.network import Floats, Query
from keras_nlu.runtime.result import Slot
from keras_nlu.text.lists import Match, Value, strength

# In nats, for an entry of full strength: how much likelier each of its words is to be in the slot,
# and how much less likely the slot is to have other bounds.
FOR_SLOT, FOR_BOUNDS = 14.0, 4.0


def favour_listed(tags: Floats, matches: Sequence[Match], bundle: Bundle) -> Floats:
    """Raises the odds that an entry which the user listed is exactly one slot."""
    changed = False
    for index, first, last, phrase in matches:
        if phrase in bundle.lists.listed[index] and phrase not in bundle.common_words:
            weight = strength(phrase) ** 1.5
            kind, bounds = exp(FOR_SLOT * weight), exp(FOR_BOUNDS * weight)
            for slot in bundle.labels.slots_by_list[index]:
                begin, inside = 2 * slot + 1, 2 * slot + 2
                tags[first:last, begin : inside + 1] *= kind
                tags[first, inside] /= bounds
                tags[first + 1 : last, begin] /= bounds
                tags[last : last + 1, inside] /= bounds
            changed = True
    return tags / tags.sum(1, keepdims=True) if changed else tags


def filled_slots(
    bundle: Bundle,
    text: str,
    query: Query,
    found: list[Found],
    chances: list[float],
    now: datetime | None,
) -> Iterator[Slot]:
    """The slots with their values. One with a closed list shrinks to an entry, or is dropped."""
    spans, words, *_ = query[0]
    for index, first, last in found:
        name, role, group = bundle.labels.slots[index]
        entries = bundle.lists.entries[name]
        # The next word counts too: its tag says that the slot ends here.
        confidence = calibrate(prod(chances[first : last + 1]), bundle.slot_calibration)
        value = entries.listed.get(" ".join(words[first:last])) if entries.listed else None
        if entries.closed and value is None:
            inside = _longest_entry(words, first, last, entries.listed)
            if inside is None:
                continue
            first, last, value = inside
        if name in bundle.types:
            value = _typed(bundle, name, value, words[first:last], spans[first:last], now)
        start, end = spans[first][0], spans[last - 1][1]
        if value is None:
            value = bundle.tokenizer.characters.visible(text[start:end])
        yield Slot(name, text[start:end], value, start, end, confidence, role, group)


def _longest_entry(
    words: Sequence[str], first: int, last: int, listed: Mapping[str, Value]
) -> tuple[int, int, Value] | None:
    for size in range(last - first - 1, 0, -1):
        for start in range(first, last - size + 1):
            if (value := listed.get(" ".join(words[start : start + size]))) is not None:
                return start, start + size, value
    return None


def _typed(
    bundle: Bundle,
    name: str,
    listed: Value | None,
    words: Sequence[str],
    spans: Sequence[tuple[int, int]],
    now: datetime | None,
) -> Value | None:
    """Resolves a list's canonical value if there is one (`max` as `100`), or else the words."""
    if isinstance(listed, str):
        characters = bundle.tokenizer.characters
        words, spans = characters.folded_words(listed), list(characters.words(listed))
    elif listed is not None:
        return listed
    lower = [word.lower() for word in words]
    resolved = values.resolve(bundle.types[name], lower, spans, now or datetime.now())
    return listed if resolved is None else resolved
