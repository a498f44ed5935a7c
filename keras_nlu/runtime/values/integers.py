"""Whole numbers: cardinals, ordinals and years. Each rule reads all of its tokens, or none."""

from keras_nlu.runtime.values.tokens import is_digits
from keras_nlu.runtime.values.vocabulary import vocabulary

MAX_DIGITS = 15  # what a double holds exactly


def digits(token: str) -> int | None:
    return int(token) if len(token) <= MAX_DIGITS and is_digits(token) else None


def cardinal(tokens: list[str]) -> int | None:
    """`7`, `1,200`, `twenty one`, `a hundred and five`, `3 million`."""
    tables = vocabulary()
    if len(tokens) == 1 and tokens[0] not in tables.scales:
        value = tables.cardinals.get(tokens[0])
        return _grouped_digits(tokens[0]) if value is None else value
    scales = [tables.scales.get(token, 0) for token in tokens]
    if scale := max(scales, default=0):
        index = scales.index(scale)
        return _around_scale(tokens[:index], scale, tokens[index + 1 :])
    if len(tokens) != 2:
        return None
    tens, units = tables.cardinals.get(tokens[0], 0), tables.cardinals.get(tokens[1], 0)
    return tens + units if tens >= 20 and 1 <= units <= 9 else None


def ordinal(tokens: list[str]) -> int | None:
    """`3rd`, `twenty first`."""
    if len(tokens) == 2 and tokens[1] == "th":
        return _grouped_digits(tokens[0])
    last = vocabulary().ordinals.get(tokens[-1]) if tokens else None
    return None if last is None else cardinal([*tokens[:-1], last])


def digit_pair(tokens: list[str]) -> int | None:
    """The last two digits of a year or a time: `oh five`, `05`, `forty five`."""
    if len(tokens) == 2 and tokens[0] in ("oh", "zero"):
        value = cardinal(tokens[1:])
        return value if value is not None and value < 10 else None
    if len(tokens) == 1 and is_digits(tokens[0]):
        return int(tokens[0]) if len(tokens[0]) == 2 else None
    value = cardinal(tokens)
    return value if value is not None and 10 <= value < 100 else None


def spoken_year(tokens: list[str]) -> int | None:
    """`nineteen oh five`, `twenty thirty`. Other pairs, such as `forty fifty`, are not years."""
    century = vocabulary().cardinals.get(tokens[0], 0) if tokens else 0
    rest = digit_pair(tokens[1:]) if 10 <= century <= 20 else None
    return None if rest is None else 100 * century + rest


def spoken_hundreds(tokens: list[str]) -> int | None:
    """`two fifty`, `one oh five`."""
    hundreds = vocabulary().cardinals.get(tokens[0], 0) if tokens else 0
    rest = digit_pair(tokens[1:]) if 1 <= hundreds <= 9 else None
    return None if rest is None else 100 * hundreds + rest


def _grouped_digits(token: str) -> int | None:
    if "," not in token:
        return digits(token)
    first, *groups = token.split(",")
    if not 1 <= len(first) <= 3 or first[0] == "0" or any(len(group) != 3 for group in groups):
        return None
    return digits(token.replace(",", ""))


def _around_scale(before: list[str], scale: int, after: list[str]) -> int | None:
    count = 1 if before in ([], ["a"]) else cardinal(before)
    if not count or count >= (1000 if scale >= 1000 else 100):
        return None
    if not after:
        return count * scale
    rest = cardinal(after[1:] if after[0] == "and" else after)
    return count * scale + rest if rest and rest < scale else None
