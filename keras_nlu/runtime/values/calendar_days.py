"""Days that are named by their place in the calendar: `march 3rd`, `2031-03-03`, `the fifth`."""

from datetime import date

from keras_nlu.runtime.values.integers import cardinal, digits, ordinal, spoken_year
from keras_nlu.runtime.values.tokens import find, is_digits, without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary

_LONGEST_WAIT = 8  # years between two 29 Februaries, as from 2096 to 2104
_LINKS = (",", "/", "of")


def calendar_day(tokens: list[str], today: date, earliest: date) -> date | None:
    """With no year, or no month, the first such day from `earliest` on."""
    if found := _within_month(tokens, today, earliest):
        return found
    months = vocabulary().months
    index = find(tokens, months)
    if index is None:
        if (day := ordinal(tokens)) is not None:
            return _next_in_any_month(day, earliest)
        return _numeric(tokens[0], earliest) if len(tokens) == 1 else None
    month, before, after = months[tokens[index]], tokens[:index], tokens[index + 1 :]
    before, after = without_trailing(before, _LINKS), without_leading(after, ("/",))
    if len(before) == 1 and len(before[0]) == 4 and is_digits(before[0]):  # 2030-Jul-19
        before, after = after, before
    if before:
        return _named(before, month, after, today, earliest)
    if len(after) == 1:  # Jul-19-2030
        parts = after[0].replace("/", "-").split("-")
        after = parts if len(parts) == 2 and len(parts[1]) == 4 else after
    for cut in (1, 2):
        if found := _named(after[:cut], month, after[cut:], today, earliest):
            return found
    return None


def day_number(tokens: list[str]) -> int | None:
    """`5`, `5th`, `fifth`."""
    return ordinal(tokens) or cardinal(tokens)


def month_start(tokens: list[str], today: date, earliest: date) -> date | None:
    """The first day of `next month`, `may 2031` or `may`, which may have begun by `earliest`."""
    tables = vocabulary()
    shift = tables.week_shifts.get(tokens[0]) if len(tokens) == 2 else None
    if tokens == ["month"] or (shift is not None and tokens[1] == "month"):
        return add_months(today.replace(day=1), shift or 0)
    if shift is not None and tokens[1] in tables.months:
        month = tables.months[tokens[1]]
        years = {1: month <= today.month, 0: 0, -1: -(month >= today.month)}[shift]
        return _existing(today.year + years, month, 1)
    if not tokens or tokens[0] not in tables.months:
        return None
    month = tables.months[tokens[0]]
    if len(tokens) == 1:
        return _existing(earliest.year + (month < earliest.month), month, 1)
    year = year_of(without_leading(tokens[1:], _LINKS), today)
    return None if year is None else _existing(year, month, 1)


def year_of(tokens: list[str], today: date) -> int | None:
    """`2031`, `twenty thirty one`, `next year`."""
    shifts = vocabulary().week_shifts
    if tokens == ["year"]:
        return today.year
    if len(tokens) == 2 and tokens[0] in shifts and tokens[1] == "year":
        year: int | None = today.year + shifts[tokens[0]]
    else:
        year = spoken_year(tokens) or cardinal(tokens)
    return year if year is not None and 1000 <= year <= date.max.year else None


def add_months(start: date, months: int) -> date | None:
    """The same day of the month, or the last day of a month that is too short."""
    year, month = divmod(12 * start.year + start.month - 1 + months, 12)
    for day in range(start.day, start.day - 4, -1):
        if found := _existing(year, month + 1, day):
            return found
    return None


def _within_month(tokens: list[str], today: date, earliest: date) -> date | None:
    """`the first of next month`, `the last friday of may`, `the end of the month`."""
    index = find(tokens, ("of", "in"))
    if index is not None:
        place, month = tokens[:index], tokens[index + 1 :]
    elif tokens[-1:] == ["month"]:
        place, month = tokens[:-2], tokens[-2:]
    else:
        return None
    first = month_start(month, today, earliest)
    if first is None or not place:
        return None
    found = _place_in_month(place, first)
    # `may` and `the month` come round again, unlike `this month`.
    if len(month) == 1 and found and found < earliest:
        first = add_months(first, 1 if month == ["month"] else 12)
        return _place_in_month(place, first) if first else None
    return found


def _place_in_month(place: list[str], first: date) -> date | None:
    days = [found for day in range(1, 32) if (found := _existing(first.year, first.month, day))]
    weekday = vocabulary().weekdays.get(place[-1])
    if weekday is not None:
        days = [one for one in days if one.weekday() == weekday]
    if weekday is not None or place[-1] == "day":
        place = place[:-1]
    if place in (["last"], ["end"]):
        return days[-1]
    number = 1 if place in (["start"], ["beginning"]) else ordinal(place)
    return days[number - 1] if number and number <= len(days) else None


def _named(
    day_tokens: list[str], month: int, year_tokens: list[str], today: date, earliest: date
) -> date | None:
    day = day_number(day_tokens)
    if day is None:
        return None
    if not year_tokens:
        return _next_in_any_year(month, day, earliest)
    year = year_of(without_leading(year_tokens, _LINKS), today)
    return None if year is None else _existing(year, month, day)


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
