"""Days that are named by their place in the calendar: `march 3rd`, `2031-03-03`, `the fifth`."""

from datetime import date

from keras_nlu.runtime.values.integers import cardinal, digits, ordinal, spoken_year
from keras_nlu.runtime.values.tokens import find, without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary

_LONGEST_WAIT = 8  # years between two 29 Februaries, as from 2096 to 2104
_LINKS = (",", "of")


def calendar_day(tokens: list[str], earliest: date) -> date | None:
    """With no year, or no month, the first such day from `earliest` on."""
    months = vocabulary().months
    index = find(tokens, months)
    if index is None:
        if (day := ordinal(tokens)) is not None:
            return _next_in_any_month(day, earliest)
        return _numeric(tokens[0], earliest) if len(tokens) == 1 else None
    month, before, after = months[tokens[index]], tokens[:index], tokens[index + 1 :]
    if before:
        return _named(without_trailing(before, _LINKS), month, after, earliest)
    for cut in (1, 2):
        if found := _named(after[:cut], month, after[cut:], earliest):
            return found
    return None


def add_months(start: date, months: int) -> date | None:
    """The same day of the month, or the last day of a month that is too short."""
    year, month = divmod(12 * start.year + start.month - 1 + months, 12)
    for day in range(start.day, start.day - 4, -1):
        if found := _existing(year, month + 1, day):
            return found
    return None


def _named(
    day_tokens: list[str], month: int, year_tokens: list[str], earliest: date
) -> date | None:
    day = ordinal(day_tokens) or cardinal(day_tokens)
    if day is None:
        return None
    if not year_tokens:
        return _next_in_any_year(month, day, earliest)
    year_tokens = without_leading(year_tokens, _LINKS)
    year = spoken_year(year_tokens) or cardinal(year_tokens)
    return _existing(year, month, day) if year is not None and year >= 1000 else None


def _numeric(token: str, earliest: date) -> date | None:
    """Year first, or day and month in whichever order is the only possible one."""
    separator = "/" if "/" in token else "-" if "-" in token else "."
    parts = token.split(separator)
    numbers = [number for number in map(digits, parts) if number is not None]
    if len(numbers) != len(parts):
        return None
    if len(parts) == 3 and len(parts[0]) == 4:
        return _existing(numbers[0], numbers[1], numbers[2])
    has_year = len(parts) == 3 and len(parts[2]) == 4
    # With no year, `3-15` may be a range and `3.15` a time.
    if not has_year and (len(parts) != 2 or separator != "/"):
        return None
    month, day = sorted(numbers[:2])
    if month != day and day <= 12:
        return None
    if has_year:
        return _existing(numbers[2], month, day)
    return _next_in_any_year(month, day, earliest)


def _next_in_any_year(month: int, day: int, earliest: date) -> date | None:
    for year in range(earliest.year, earliest.year + _LONGEST_WAIT + 1):
        if (found := _existing(year, month, day)) and found >= earliest:
            return found
    return None


def _next_in_any_month(day: int, earliest: date) -> date | None:
    for ahead in range(3):  # from 31 January, the next 30th is in March
        year, month = divmod(12 * earliest.year + earliest.month - 1 + ahead, 12)
        if (found := _existing(year, month + 1, day)) and found >= earliest:
            return found
    return None


def _existing(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except (ValueError, OverflowError):
        return None
