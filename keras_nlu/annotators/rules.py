"""The built-in annotator: case as typed, and English numeric entities by rule."""

from collections.abc import Sequence
from itertools import pairwise

from keras_nlu.annotators.classes import CASES, ENTITIES, case_of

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
_NUMBER = ENTITIES.index("NUMBER")


def _by_word(table: dict[str, str]) -> dict[str, int]:
    return {word: ENTITIES.index(kind) for kind, words in table.items() for word in words.split()}


_ENTITY_OF, _UNIT_OF = _by_word(_ALONE), _by_word(_AFTER_A_NUMBER)


def annotate(words: Sequence[str]) -> tuple[list[int], list[int]]:
    """Each word's index in `CASES` and in `ENTITIES`. A unit lends its class to its number."""
    lower = [word.lower() for word in words]
    entities = [_NUMBER if word.isdecimal() else _ENTITY_OF.get(word, 0) for word in lower]
    for before, here in pairwise(range(len(words))):
        if entities[before] == _NUMBER and lower[here] in _UNIT_OF:
            entities[here] = _UNIT_OF[lower[here]]
            while before >= 0 and entities[before] == _NUMBER:
                entities[before] = entities[here]
                before -= 1
    return [CASES.index(case_of(word)) for word in words], entities
