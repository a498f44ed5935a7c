"""The slot types whose value is the number that was said."""

from keras_nlu.runtime.values.integers import cardinal, ordinal, spoken_year
from keras_nlu.runtime.values.quantities import fraction, signed, unsigned
from keras_nlu.runtime.values.tokens import without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary


def number(tokens: list[str]) -> float | None:
    value = signed(tokens)
    return spoken_year(tokens) if value is None else value


def position(tokens: list[str]) -> int | None:
    """`third`, `the third one`, or a plain `3`."""
    value = ordinal(tokens[:-1] if tokens[-1:] == ["one"] else tokens)
    return cardinal(tokens) if value is None else value


def percentage(tokens: list[str]) -> float | None:
    """`half` is 50, but `half a percent` is 0.5."""
    if tokens[-1:] == ["%"]:
        return signed(tokens[:-1])
    share = fraction(tokens)
    return signed(tokens) if share is None else 100 * share


def temperature(tokens: list[str]) -> float | None:
    tables = vocabulary()
    tokens = without_trailing(tokens, tables.temperature_units)
    sign = tables.temperature_signs.get(tokens[-1]) if tokens else None
    if sign is None:
        return signed(tokens)
    value = unsigned(without_trailing(tokens[:-1], tables.temperature_units))
    return None if value is None else sign * value
