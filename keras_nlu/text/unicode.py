"""Builds a model's character tables from Python's Unicode database, once, in training."""

import unicodedata
from collections.abc import Iterable, Set
from functools import cache
from itertools import chain, groupby

from keras_nlu.text import characters
from keras_nlu.text.characters import Characters

_UNSPACED = (
    (0x0E00, 0x0EFF),  # Thai, Lao
    (0x1000, 0x109F),  # Myanmar
    (0x1780, 0x17FF),  # Khmer
    (0x3005, 0x30FF),  # ideographic iteration marks, hiragana, katakana
    (0x31F0, 0x31FF),  # small katakana
    (0x3400, 0x9FFF),  # Han
    (0xF900, 0xFAFF),  # Han, compatibility forms
    (0xFF66, 0xFF9D),  # half-width katakana
    (0x20000, 0x3FFFF),  # Han, supplementary planes
)
# The other planes are empty or private, and take the class of the last code point before them.
_PLANES = (range(0x40000), range(0xE0000, 0xE1000))
# Latin, Greek and Cyrillic; Vietnamese; kana.
_ACCENTED = (range(0xC0, 0x500), range(0x1EA0, 0x1F00), range(0x3040, 0x3100))
_TYPOGRAPHY = str.maketrans("‘’‚‛′´`“”„‟″‐‑‒–—―−", "'''''''" + '"""""' + "-------")
_LONG_RUN = 20
_ZERO_WIDTH_SPACE = "\u200b"
_HALF_WIDTH_VOICING = "\uff9e\uff9f"


def build_characters(
    fold_case: bool = True, strip_accents: bool = False, alphabet: Set[str] | None = None
) -> Characters:
    """Tables that fold to compatibility decompositions (NFKD) and to ASCII quotes and dashes.

    With an `alphabet`, a decomposition that leads outside it is left out to save space: its word is
    unknown to the model either way. Letters with case always fold, since lists ignore case.
    """
    foldings = {
        character: folded
        for character, folded in _foldings(fold_case, strip_accents).items()
        if alphabet is None or set(folded) <= alphabet or character.swapcase() != character
    }
    return Characters(*_class_runs(), foldings)


def accented_foldings(table: Characters) -> dict[str, str]:
    """What each character would fold to if `table` kept its accents, where it strips them."""
    kept = {one: _fold(one, True, False) for one in map(chr, chain(*_ACCENTED))}
    return {
        one: folded
        for one, folded in kept.items()
        if len(folded) > len(table.fold(one)) and unicodedata.category(folded[-1]) == "Mn"
    }


def whole_tokens(table: Characters) -> Characters:
    """The same tables, except that digits and symbols don't part words: a corpus's own tokens."""
    joined = str.maketrans(dict.fromkeys((characters.DIGIT, characters.SYMBOL), characters.LETTER))
    return Characters(table.starts, table.classes.translate(joined), table.foldings)


def characters_of(texts: Iterable[str]) -> Characters:
    """Uncased tables that hold for these texts only, and take no time to build."""
    found = sorted({"\0", *"".join(texts)})
    foldings = {character: _fold(character, True, False) for character in found}
    return Characters(list(map(ord, found)), "".join(map(_class_of, found)), foldings)


def _class_of(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "Z" or category in ("Cc", "Cs") or character == _ZERO_WIDTH_SPACE:
        return characters.SPACE
    if category == "Cf":
        return characters.INVISIBLE
    if category[0] == "M" or character in _HALF_WIDTH_VOICING:
        return characters.MARK
    if category[0] == "L":
        unspaced = any(first <= ord(character) <= last for first, last in _UNSPACED)
        return characters.UNSPACED if unspaced else characters.LETTER
    return characters.DIGIT if category == "Nd" else characters.SYMBOL


@cache
def _category_runs() -> list[tuple[str, str]]:
    """Each run of characters of one category, after that category."""
    everything = map(chr, chain(*_PLANES))
    return [(kind, "".join(run)) for kind, run in groupby(everything, unicodedata.category)]


@cache
def _class_runs() -> tuple[list[int], str]:
    special = [(code, code) for code in map(ord, _ZERO_WIDTH_SPACE + _HALF_WIDTH_VOICING)]
    edges = {code for first, last in (*_UNSPACED, *special) for code in (first, last + 1)}
    starts, classes = [], [""]
    for code in sorted(edges.union(ord(run[0]) for _, run in _category_runs())):
        if (kind := _class_of(chr(code))) != classes[-1]:
            starts.append(code)
            classes.append(kind)
    return starts, "".join(classes)


@cache
def _foldings(fold_case: bool, strip_accents: bool) -> dict[str, str]:
    runs = (
        run
        for category, run in _category_runs()
        if category not in ("Cn", "Co", "Cs", "Cc") and category[0] != "Z"
    )
    # Most characters lie in long runs of a script with no case, where nothing changes.
    changing = (run for run in runs if len(run) < _LONG_RUN or not _stays(run))
    foldings = ((one, _fold(one, fold_case, strip_accents)) for one in chain(*changing))
    return {character: folded for character, folded in foldings if folded != character}


def _stays(run: str) -> bool:
    return unicodedata.category(run[0]) in ("Lo", "So") and run == unicodedata.normalize(
        "NFKD", run.casefold()
    )


def _fold(character: str, fold_case: bool, strip_accents: bool) -> str:
    folded = unicodedata.normalize("NFKD", character.translate(_TYPOGRAPHY))
    if fold_case:
        folded = unicodedata.normalize("NFKD", folded.casefold())
    return "".join(part for part in folded if _is_kept(part, strip_accents))


def _is_kept(character: str, strip_accents: bool) -> bool:
    category = unicodedata.category(character)
    if category == "Mn":
        return not strip_accents and "VARIATION SELECTOR" not in unicodedata.name(character, "")
    return category not in ("Cf", "Zs")
