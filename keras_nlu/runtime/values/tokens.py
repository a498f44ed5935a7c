"""Turns a slot's words into the tokens that the rules read. Only this step looks at offsets."""

from collections.abc import Container, Sequence
from functools import cache

from keras_nlu.runtime.values.vocabulary import vocabulary

_INSIDE_NUMERALS = (".", ",", "/", "-")
_FRACTION_SLASH = "\u2044"  # what NFKD puts in ½


def tokenize(words: Sequence[str], spans: Sequence[tuple[int, int]]) -> list[str]:
    """Numerals such as `1,200` and `7:30` made whole, noise dropped and phrases rewritten."""
    if _special_words().isdisjoint(words) and _FRACTION_SLASH not in "".join(words):
        return list(words)
    return _rewritten(_without_noise(_joined(words, spans)))


def is_digits(token: str) -> bool:
    return token.isascii() and token.isdigit()


def without_leading(tokens: list[str], unwanted: Container[str]) -> list[str]:
    start = 0
    while start < len(tokens) and tokens[start] in unwanted:
        start += 1
    return tokens[start:]


def without_trailing(tokens: list[str], unwanted: Container[str]) -> list[str]:
    end = len(tokens)
    while end and tokens[end - 1] in unwanted:
        end -= 1
    return tokens[:end]


def find(tokens: list[str], wanted: Container[str]) -> int | None:
    """The index of the first token that is wanted."""
    for index, token in enumerate(tokens):
        if token in wanted:
            return index
    return None


@cache
def _special_words() -> frozenset[str]:
    """The words that a step of `tokenize` acts on."""
    tables = vocabulary()
    return tables.pauses.union(tables.ignored, tables.rewrites, _INSIDE_NUMERALS, ":")


def _joined(words: Sequence[str], spans: Sequence[tuple[int, int]]) -> list[str]:
    tokens: list[str] = []
    index = 0
    while index < len(words):
        word = words[index]
        index += 1
        if word != ":" and word not in _INSIDE_NUMERALS:
            tokens.append(word.replace(_FRACTION_SLASH, "/"))
            continue
        start, end = spans[index - 1]
        # A colon needn't touch, because tokenised corpora write `7 : 30`.
        has_before = index > 1 and (word == ":" or spans[index - 2][1] == start)
        has_after = index < len(words) and (word == ":" or spans[index][0] == end)
        before = words[index - 2] if has_before else ""
        after = words[index] if has_after else ""
        if is_digits(after) and is_digits(before):
            tokens[-1] += word + after
            index += 1
        elif word == "." and is_digits(after) and not before.isalpha() and before != ".":
            tokens.append("0." + after)
            index += 1
        elif word == "-" and after and not before:
            tokens.append("minus")
        elif word != "-" or not _is_hyphen(before, after):
            tokens.append(word)
    return tokens


def _is_hyphen(before: str, after: str) -> bool:
    """True in `twenty-five`, `10-minute` and `mar-2031`, but not in `5pm-6pm` or `mon-fri`."""
    tables = vocabulary()
    for names in (tables.weekdays, tables.months):
        if before in names and after in names:
            return False
    if before in ("am", "pm"):
        return False
    return before.isalnum() and (after.isalpha() or before in tables.months)


def _without_noise(tokens: list[str]) -> list[str]:
    """A pause is kept, as a comma, only between two numbers: `twenty, five` is not 25."""
    tables = vocabulary()
    kept: list[str] = []
    paused = False
    for token in tokens:
        if token in tables.pauses:
            paused = True
        elif token not in tables.ignored:
            if paused and kept and is_count(kept[-1]) and is_count(token):
                kept.append(",")
            kept.append(token)
            paused = False
    return kept


def is_count(token: str) -> bool:
    return is_digits(token[0]) or token in vocabulary().cardinals


def _rewritten(tokens: list[str]) -> list[str]:
    rewrites = vocabulary().rewrites
    result: list[str] = []
    index = 0
    while index < len(tokens):
        for phrase, replacement in rewrites.get(tokens[index], ()):
            if tokens[index : index + len(phrase)] == phrase:
                result += replacement
                index += len(phrase)
                break
        else:
            result.append(tokens[index])
            index += 1
    return result
