"""Days, by name, by weekday, by distance from another day or by the calendar."""

from datetime import date, timedelta

from keras_nlu.runtime.values.calendar_days import add_months, calendar_day
from keras_nlu.runtime.values.durations import DAY, duration, shift
from keras_nlu.runtime.values.quantities import unsigned
from keras_nlu.runtime.values.tokens import find, without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary


def day(tokens: list[str], today: date, earliest: date) -> date | None:
    """A day that recurs, such as `monday` or `the fifth`, is the first one from `earliest` on."""
    named_days = vocabulary().named_days
    if len(tokens) == 1 and tokens[0] in named_days:
        return today + timedelta(named_days[tokens[0]])
    return (
        _from_today(tokens, today)
        or _from_another_day(tokens, today)
        or _weeks_after(tokens, today)
        or _by_weekday(tokens, today, earliest)
        or calendar_day(tokens, today, earliest)
    )


def _from_today(tokens: list[str], today: date) -> date | None:
    """`in three days`, `two weeks ago`."""
    shifted = shift(tokens)
    return moved(today, *shifted) if shifted else None


def _from_another_day(tokens: list[str], today: date) -> date | None:
    """`the day after tomorrow`, `a week on friday`."""
    signs = vocabulary().date_signs
    index = find(tokens, signs)
    if index is None:
        return None
    start = day(tokens[index + 1 :], today, today)
    return moved(start, signs[tokens[index]], tokens[:index]) if start else None


def _weeks_after(tokens: list[str], today: date) -> date | None:
    """`a week tomorrow`, `two weeks today`, `friday week`."""
    tables = vocabulary()
    if len(tokens) == 2 and tokens[1] == "week":
        tokens = ["a", "week", tokens[0]]
    if len(tokens) < 3 or not (tokens[-1] in tables.named_days or tokens[-1] in tables.weekdays):
        return None
    if tables.seconds.get(tokens[-2], 0) < 7 * DAY:
        return None
    start = day(tokens[-1:], today, today)
    return moved(start, 1, tokens[:-1]) if start else None


def moved(start: date, sign: int, length: list[str]) -> date | None:
    """The day that lies a whole number of days or months from `start`."""
    unit = vocabulary().calendar_units.get(length[-1]) if length else None
    if unit is None:
        seconds = duration(length)
        if seconds is None or seconds % DAY:
            return None
        return start + timedelta(sign * (seconds // DAY))
    count = unsigned(length[:-1])
    if count is None or count * unit % 1:
        return None
    return add_months(start, sign * int(count * unit))


def _by_weekday(tokens: list[str], today: date, earliest: date) -> date | None:
    tables = vocabulary()
    index = find(tokens, tables.weekdays)
    if index is None:
        return None
    weekday = tables.weekdays[tokens[index]]
    rest = without_trailing(tokens[:index], ("on",)) + without_leading(tokens[index + 1 :], ("of",))
    if rest in ([], ["this"]):
        return _first(weekday, earliest)
    if rest == ["next"]:
        return _first(weekday, today + timedelta(1))
    if rest == ["after", "next"]:
        return _first(weekday, today + timedelta(8))
    if rest in (["last"], ["past"]):
        return _first(weekday, today - timedelta(7))
    if len(rest) == 2 and rest[0] in tables.week_shifts and rest[1] == "week":
        return today + timedelta(7 * tables.week_shifts[rest[0]] + weekday - today.weekday())
    # The weekday must come first, because `the first monday` is not `monday the first`.
    found = calendar_day(rest, today, earliest) if index == 0 else None
    return found if found and found.weekday() == weekday else None


def _first(weekday: int, earliest: date) -> date:
    return earliest + timedelta((weekday - earliest.weekday()) % 7)
