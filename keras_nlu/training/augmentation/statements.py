"""Denies what an example reports: `the parcel hasn't arrived`, from `the parcel arrived`."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from keras_nlu.training.augmentation.english import Tokens, english, plain, words_of

_CONTRACTING = ("is", "are", "was", "were", "has", "have")
_CONTRACTED = ("m", "re", "ve")
_WANTING = ("need", "want")
_NOT_PLAIN = frozenset([",", ";", "?", "so", "because", "but", "please", "t", "not", "no", "never"])


def denied(tokens: Tokens, random: Random) -> Tokens | None:
    """`None` unless they are one plain statement, whose verb can be found."""
    language = english()
    start, keys = language.lead_in(tokens), [token.key for token in tokens]
    subjects = {"", *language.pronouns, *language.determiners}  # a slot's key is empty
    if not subjects.intersection(keys[start : start + 1]) or not _NOT_PLAIN.isdisjoint(
        keys[start:]
    ):
        return None
    for place in range(start + 1, len(keys)):
        if keys[place - 1] not in language.determiners and (forms := _negatives(keys[place])):
            if _has_order(keys[place:]):
                break
            subject = tokens[: place - (keys[place - 1] in ("just", "already"))]
            return (*subject, *plain(words_of(random.choice(forms))), *tokens[place + 1 :])
        if keys[place] in language.auxiliaries | language.verbs:
            break
    return None


def _has_order(keys: Sequence[str]) -> bool:
    """That of `i'm off to bed turn it off` would still stand."""
    language = english()
    leading = language.determiners | {"to"}
    return any(key in language.verbs and before not in leading for before, key in pairwise(keys))


def _negatives(verb: str) -> Sequence[str]:
    if verb in _CONTRACTING:
        return f"{verb}n't", f"{verb}n't", f"{verb} not"
    if verb in _CONTRACTED:
        return (f"{verb} not",)
    if (base := verb.removesuffix("s")) in _WANTING:
        return f"{'do' if base == verb else 'does'}n't {base}", f"no longer {verb}"
    for base, (past, participle) in english().irregular.items():
        if verb == past != base:
            return f"didn't {base}", f"couldn't {base}", *_not_yet(participle)
    return _not_yet(verb) if len(verb) > 4 and verb.endswith("ed") else ()


def _not_yet(participle: str) -> Sequence[str]:
    return [f"{negative} {participle}" for negative in ("hasn't", "haven't", "has not", "never")]
