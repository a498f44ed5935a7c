"""The slot types whose value is the number that was said."""

from collections.abc import Container

from keras_nlu.runtime.values.integers import cardinal, ordinal, spoken_hundreds, spoken_year
from keras_nlu.runtime.values.quantities import fraction, signed, unsigned
from keras_nlu.runtime.values.tokens import without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary


def number(tokens: list[str]) -> float | None:
    if len(tokens) > 1 and tokens[-1] in vocabulary().thousands:
        tokens = [*tokens[:-1], "thousand"]
    value = _amount(tokens)
    return spoken_year(tokens) if value is None else value


def position(tokens: list[str]) -> int | None:
    """`third`, `the third one`, or a plain `3`."""
    value = ordinal(tokens[:-1] if tokens[-1:] == ["one"] else tokens)
    return cardinal(tokens) if value is None else value


def percentage(tokens: list[str]) -> float | None:
    """`half` is 50, but `half a percent` is 0.5."""
    if tokens[-1:] == ["%"]:
        return _amount(tokens[:-1])
    if "%" in tokens:
        return signed(_without_unit(tokens, ("%",)))
    share = fraction(tokens)
    return signed(tokens) if share is None else 100 * share


def temperature(tokens: list[str]) -> float | None:
    tables = vocabulary()
    tokens = without_trailing(tokens, tables.temperature_units)
    sign = tables.temperature_signs.get(tokens[-1]) if tokens else None
    if sign is None:
        return _amount(_without_unit(tokens, tables.temperature_units))
    value = unsigned(without_trailing(tokens[:-1], tables.temperature_units))
    return None if value is None else sign * value


def _amount(tokens: list[str]) -> float | None:
    value = signed(tokens)
    return spoken_hundreds(tokens) if value is None else value


def _without_unit(tokens: list[str], units: Container[str]) -> list[str]:
    """`21 degrees and a half` as `21 and a half`."""
    if tokens[-3:-1] != ["and", "a"]:
        return tokens
    whole = without_trailing(tokens[:-3], units)
    return [*(["one"] if whole == ["a"] else whole), *tokens[-3:]]
