"""How many of a data set's slot values are titles in a list, such as an encyclopedia's."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from itertools import accumulate, chain
from pathlib import Path

from keras_nlu.analysis.slot_means import SlotMeans, slot_means, with_slots
from keras_nlu.data import DataSource
from keras_nlu.data.sources.files import reading
from keras_nlu.errors import NLUError

_PUNCTUATION, _DIGIT = re.compile(r"[^\w\s]"), re.compile(r"\d")


def match_titles(data: DataSource, titles: str | os.PathLike[str] | Iterable[str]) -> SlotMeans:
    """The share of the slots' texts that match a title.

    Capitals and punctuation don't count, and all digits are alike. A text matches a title that
    starts with its words, or that differs from it by one character.

    Args:
        titles: Strings, or a UTF-8 file of any size with a title on each line.
    """
    slots = [
        (span.name, _normal(example.text[span.start : span.end]))
        for example in with_slots(data)
        for span in example.slots
    ]
    lines = _lines(Path(titles)) if isinstance(titles, str | os.PathLike) else titles
    normal = filter(None, map(_normal, lines))
    if (first := next(normal, None)) is None:
        raise NLUError("the list of titles is empty; give one title on each line")
    matched = set(_matches({text for _, text in slots if text}, chain([first], normal)))
    return slot_means((name, text in matched) for name, text in slots)


def _normal(text: str) -> str:
    plain = _PUNCTUATION.sub("", unicodedata.normalize("NFC", text).replace("_", " "))
    return " ".join(_DIGIT.sub("0", plain).lower().split())


def _matches(texts: Collection[str], titles: Iterable[str]) -> Iterator[str]:
    by_half = defaultdict(list)  # one change leaves one half of a text whole
    for text in texts:
        for key in _halves(text, len(text)):
            by_half[key].append(text)
    for title in titles:
        yield from (start for start in accumulate(title.split(), "{} {}".format) if start in texts)
        for length in range(len(title) - 1, len(title) + 2):
            for key in _halves(title, length):
                yield from (text for text in by_half.get(key, ()) if _one_apart(text, title))


def _halves(text: str, length: int) -> list[tuple[int, str]]:
    return [(length, text[: length // 2]), (-length, text[len(text) - length // 2 :])]


def _one_apart(one: str, other: str) -> bool:
    at = len(os.path.commonprefix([one, other]))  # noqa: RUF071 (these aren't paths)
    return one[at + (len(one) >= len(other)) :] == other[at + (len(other) >= len(one)) :]


def _lines(path: Path) -> Iterator[str]:
    try:
        with reading(path), path.open(encoding="utf-8-sig") as file:
            yield from file
    except UnicodeDecodeError:
        raise NLUError(f"{path}: this is not UTF-8 text; unpack it, or save it as UTF-8") from None
