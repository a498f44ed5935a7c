"""Email addresses and phone numbers, written or dictated. Both read words, not tokens."""

from collections.abc import Sequence

from keras_nlu.runtime.values.tokens import find, is_digits, without_leading, without_trailing
from keras_nlu.runtime.values.vocabulary import vocabulary

_SHORTEST_PHONE, _LONGEST_PHONE = 3, 15  # an emergency number; the international limit


def email(words: Sequence[str], spans: Sequence[tuple[int, int]]) -> str | None:
    """`sam.lee@example.com`, `sam dot lee at example dot com`."""
    tables = vocabulary()
    chunks = [chunk.rstrip(",!?") for chunk in _unspaced(words, spans)]
    chunks = [chunk for chunk in chunks if chunk not in tables.hesitations]
    # In `info at example dot com`, the first word is the name however it is spelled.
    while len(chunks) > 1 and chunks[0] in tables.leading and chunks[1] not in tables.email_symbols:
        chunks = chunks[1:]
    address = ""
    while chunks:
        end = find(chunks, tables.email_symbols)
        part = _name(chunks[:end])
        if part is None:
            return None
        address += part if end is None else part + tables.email_symbols[chunks[end]]
        chunks = [] if end is None else chunks[end + 1 :]
    address = address.removesuffix(".")
    return address if _is_address(address) else None


def phone(words: Sequence[str]) -> str | None:
    """The digits, after a `+` if one was said."""
    tables = vocabulary()
    kept = [word for word in words if word not in tables.hesitations]
    kept = without_trailing(without_leading(kept, tables.leading_phone), tables.pauses)
    prefix = "+" if kept[:1] in (["+"], ["plus"]) else ""
    kept = kept[len(prefix) :]
    if prefix and kept[1:4] == ["(", "0", ")"]:  # dialled only inside the country
        kept = kept[:1] + kept[4:]
    number = _dictated_digits(kept)
    if number is None or not _SHORTEST_PHONE <= len(number) <= _LONGEST_PHONE:
        return None
    return prefix + number


def _unspaced(words: Sequence[str], spans: Sequence[tuple[int, int]]) -> list[str]:
    chunks: list[str] = []
    for index, word in enumerate(words):
        if index and spans[index - 1][1] == spans[index][0]:
            chunks[-1] += word
        else:
            chunks.append(word)
    return chunks


def _name(chunks: list[str]) -> str | None:
    """What stands between two symbols: one word, spelled letters, and digits at the end."""
    end = find(chunks[1:], vocabulary().cardinals)
    letters, spoken = (chunks, []) if end is None else (chunks[: end + 1], chunks[end + 1 :])
    number = _dictated_digits(spoken)
    # `sam lee` may be samlee or sam.lee, and `sam oh one` samoh1 or sam01.
    if number is None or sum(len(chunk) > 1 and not is_digits(chunk) for chunk in letters) > 1:
        return None
    return "".join(letters) + number


def _is_address(address: str) -> bool:
    name, _, domain = address.partition("@")
    labels = domain.split(".")
    return (
        all(_is_made_of(part, "_-+'") for part in name.split("."))
        and all(_is_made_of(label, "-") for label in labels)
        and len(labels) > 1
        and len(labels[-1]) > 1
        and labels[-1].isalpha()
    )


def _is_made_of(part: str, symbols: str) -> bool:
    return part != "" and part.isascii() and all(c.isalnum() or c in symbols for c in part)


def _dictated_digits(words: list[str]) -> str | None:
    """`555-0102`, `oh seven double five`, `eight hundred`, `twenty two ninety nine`."""
    tables = vocabulary()
    number, repeats = "", 1
    previous = 0  # the value of the word before, if it was a number in words
    for index, word in enumerate(words):
        value = 0 if word in ("oh", "o") else tables.cardinals.get(word)
        if value is not None or is_digits(word):
            said = word if value is None else str(value)
            if repeats > 1 and len(said) > 1:
                return None
            if previous >= 20 and repeats == 1 and value is not None and 0 < value < 10:
                number = number[:-1]
            number, repeats = number + said * repeats, 1
        elif repeats > 1:
            return None
        elif word in tables.repeats:
            repeats = tables.repeats[word]
        elif word in ("hundred", "thousand") and previous:
            # `five hundred twelve` may be 512 or 50012.
            if index + 1 < len(words) and tables.cardinals.get(words[index + 1], 0) >= 10:
                return None
            number += str(tables.scales[word])[1:]
        elif word not in tables.phone_separators:
            return None
        if word != "-":  # which joins the halves of `twenty-two`
            previous = value or 0
    return number if repeats == 1 else None
