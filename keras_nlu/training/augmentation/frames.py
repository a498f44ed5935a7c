"""Fills a frame of `english.yml`, such as `don't {do}`, with the parts of an example."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from keras_nlu.training.augmentation.english import (
    Order,
    Token,
    Tokens,
    Words,
    english,
    is_plain_word,
)
from keras_nlu.training.corpus import OUTSIDE

_VERB_FORMS = ("do", "doing", "did", "done")


def fill(frame: Words, order: Order | None, parts: Mapping[str, Tokens]) -> Tokens | None:
    """The filled frame, or `None` if it needs an order or a part that is missing."""
    made: list[Token] = []
    for word in frame:
        name, brace, plural = word.removeprefix("{").partition("}")
        if not brace:
            part: Tokens = (Token(word),)
        elif name not in _VERB_FORMS:
            part = parts[name]
        else:
            part = (Token(english().inflect(order.verb, name)), *order.rest) if order else ()
        if not part:
            return None
        made += part
        if plural and is_plain_word(made[-1].word):
            made[-1] = made[-1]._replace(word=made[-1].word.removesuffix("s") + plural)
    return tuple(made)


def details(tokens: Tokens) -> Iterator[Tokens]:
    """Each slot, with the preposition and determiner before it: `for seven`, `in the hall`."""
    language, start = english(), 0
    for (slot, _), group in groupby(tokens, lambda token: (token.slot, token.segment)):
        end = start + len(list(group))
        if slot != OUTSIDE:
            first = start - (start > 0 and tokens[start - 1].key in language.determiners)
            led = first > 0 and tokens[first - 1].key in language.prepositions
            yield tokens[first - 1 if led else start : end]
        start = end
