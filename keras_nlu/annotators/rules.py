"""The built-in annotator: case as typed, and English numeric entities by rule."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise

from keras_nlu.annotators.classes import CASES, ENTITIES, case_of
from keras_nlu.text.unicode import characters_of

_ALONE = {
    "NUMBER": """zero one two three four five six seven eight nine ten eleven twelve thirteen
        fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty
        seventy eighty ninety hundred thousand million dozen half""",
    "ORDINAL": """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
        thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
        thirtieth""",
    "TIME": "noon midday midnight morning afternoon evening night tonight",
    "DATE": """today tomorrow yesterday weekend monday tuesday wednesday thursday friday saturday
        sunday january february march april june july august september october november december""",
}
_AFTER_A_NUMBER = {
    "ORDINAL": "st nd rd th",
    "PERCENT": "% percent",
    "MONEY": "dollar dollars euro euros pound pounds cent cents € $ £",
    "DURATION": """second seconds minute minutes hour hours day days week weeks month months year
        years""",
    "TIME": "am pm o oclock :",
}
_CLOCK_WORDS = {
    "a.m.": "am", "a.m": "am", "p.m.": "pm", "p.m": "pm", "o'clock": "oclock", "o’clock": "oclock",
}  # fmt: skip
_NUMBER = ENTITIES.index("NUMBER")


def _by_word(table: dict[str, str]) -> dict[str, int]:
    return {word: ENTITIES.index(kind) for kind, words in table.items() for word in words.split()}


_ENTITY_OF, _UNIT_OF = _by_word(_ALONE), _by_word(_AFTER_A_NUMBER)


def annotate(words: Sequence[str]) -> tuple[list[int], list[int]]:
    """Each word's index in `CASES` and in `ENTITIES`. A unit lends its class to its number.

    A corpus's token that holds several of our words, such as `5pm`, takes the first class in it.
    """
    parts = [_lower_parts(word) for word in words]
    found = iter(_entities([part for row in parts for part in row]))
    entities = [next(filter(None, list(islice(found, len(row)))), 0) for row in parts]
    return [CASES.index(case_of(word)) for word in words], entities


def numeric_entities(words: Sequence[str]) -> list[str]:
    """The classes that `annotate` gives, were `o'clock`, `a.m.` and `p.m.` each one word."""
    tokens, sizes, at = [], [], 0
    while at < len(words):
        runs = (words[at : at + size] for size in (4, 3))
        run = next((r for r in runs if "".join(r).lower() in _CLOCK_WORDS), words[at : at + 1])
        tokens.append("".join(run))
        sizes.append(len(run))
        at += len(run)
    _, entities = annotate(tokens)
    return [ENTITIES[e] for e, size in zip(entities, sizes, strict=True) for _ in range(size)]


@lru_cache(maxsize=50_000)
def parts_of(token: str) -> tuple[str, ...]:
    """The words of our own rule in a corpus's token: `5pm` has two, and `st.` too."""
    return tuple(token[start:end] for start, end in characters_of([token]).words(token))


@lru_cache(maxsize=50_000)
def _lower_parts(word: str) -> tuple[str, ...]:
    for written, plain in _CLOCK_WORDS.items():
        if word.lower().endswith(written):
            word = word[: -len(written)] + plain
    return tuple(part.lower() for part in parts_of(word))


def _entities(words: Sequence[str]) -> list[int]:
    entities = [_NUMBER if word.isdecimal() else _ENTITY_OF.get(word, 0) for word in words]
    for before, here in pairwise(range(len(words))):
        if entities[before] == _NUMBER and words[here] in _UNIT_OF:
            entities[here] = _UNIT_OF[words[here]]
            while before >= 0 and entities[before] == _NUMBER:
                entities[before] = entities[here]
                before -= 1
    return entities
