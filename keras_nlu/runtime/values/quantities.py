"""Numbers that may have a sign, decimals or a fraction."""

from keras_nlu.runtime.values.integers import MAX_DIGITS, cardinal, digit_pair, digits
from keras_nlu.runtime.values.tokens import find, is_digits
from keras_nlu.runtime.values.vocabulary import vocabulary


def signed(tokens: list[str]) -> float | None:
    sign = vocabulary().signs.get(tokens[0]) if tokens else None
    if sign is None:
        return unsigned(tokens)
    value = unsigned(tokens[1:])
    return None if value is None else sign * value


def unsigned(tokens: list[str]) -> float | None:
    """`a`, `twelve`, `2.5`, `one and a half`, `half a`, `two point five million`."""
    if not tokens:
        return None
    if (whole := 1 if tokens == ["a"] else cardinal(tokens)) is not None:
        return whole
    scale = vocabulary().scales.get(tokens[-1])
    if scale is None:
        return _broken(tokens)
    count = _broken(tokens[:-1])
    return count * scale if count is not None and count < 1000 else None


def fraction(tokens: list[str]) -> float | None:
    """A fraction below one: `half`, `a third`, `3/4`, `three quarters of a`."""
    tables = vocabulary()
    for link in ("a", "of"):
        if tokens[-1:] == [link]:
            tokens = tokens[:-1]
    if not tokens:
        return None
    if len(tokens) == 1 and "/" in tokens[0]:
        top, _, bottom = tokens[0].partition("/")
        numerator, denominator = digits(top), digits(bottom)
    else:
        is_one = tokens[:-1] == ["a"] or (len(tokens) == 1 and tokens[0] in tables.lone_fractions)
        numerator = 1 if is_one else cardinal(tokens[:-1])
        denominator = tables.denominators.get(tokens[-1])
    if not numerator or not denominator or numerator >= denominator:
        return None
    return numerator / denominator


def _broken(tokens: list[str]) -> float | None:
    """A number that is said with decimals or a fraction."""
    if len(tokens) == 1 and "." in tokens[0]:
        whole, _, decimals = tokens[0].partition(".")
        return _decimal(cardinal([whole]), decimals)
    if "point" in tokens:
        index = tokens.index("point")
        before = tokens[:index]
        return _decimal(
            0 if before in ([], ["oh"]) else cardinal(before), _spoken_digits(tokens[index + 1 :])
        )
    if "and" in tokens:
        index = len(tokens) - 1 - tokens[::-1].index("and")
        return _mixed(tokens[:index], tokens[index + 1 :])
    if len(tokens) == 2 and "/" in tokens[1]:
        return _mixed(tokens[:1], tokens[1:])
    return fraction(tokens)


def _mixed(before: list[str], after: list[str]) -> float | None:
    whole, part = cardinal(before), fraction(after)
    if whole is None or part is None:
        return None
    scales = vocabulary().scales
    if before[-1] not in scales:
        return whole + part
    # `a million and a half` adds half a million, but `a hundred and a half` could be 100.5.
    if before[-1] == "hundred" or find(before[:-1], scales) is not None:
        return None
    return whole + part * scales[before[-1]]


def _decimal(whole: int | None, decimals: str) -> float | None:
    if whole is None or not is_digits(decimals) or len(f"{whole or ''}{decimals}") > MAX_DIGITS:
        return None
    return float(f"{whole}.{decimals}")


def _spoken_digits(tokens: list[str]) -> str:
    """What follows `point`: `one four`, `oh five`, `twenty five`, `25`."""
    if (pair := digit_pair(tokens)) is not None:
        return f"{pair:02}"
    cardinals = vocabulary().cardinals
    spoken = ""
    for token in tokens:
        digit = 0 if token == "oh" else cardinals.get(token)
        spoken += str(digit) if digit is not None and digit < 10 else token
    return spoken
