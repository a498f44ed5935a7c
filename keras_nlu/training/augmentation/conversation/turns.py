"""Samples made of stretches of words, each with a cue."""

from collections.abc import Sequence
from typing import NamedTuple

from keras_nlu.runtime.network import Cue
from keras_nlu.training.augmentation.english import Token, Tokens, segments_of
from keras_nlu.training.corpus import Sample


class Stretch(NamedTuple):
    tokens: Tokens
    cue: Cue = Cue.PLAIN


def cued(sample: Sample, *stretches: Stretch) -> Sample:
    """`sample` with these words in place of its own."""
    return sample._replace(
        segments=segments_of([token for one in stretches for token in one.tokens]),
        cues=tuple(one.cue for one in stretches for _ in one.tokens),
    )


def untagged(tokens: Sequence[Token]) -> Tokens:
    return tuple(Token(token.word) for token in tokens)


def unfinished(tokens: Tokens) -> Tokens:
    """Without a closing stop or courtesy, so that more can follow."""
    while len(tokens) > 1 and tokens[-1].key in (".", "?", "!", ",", "please", "thanks"):
        tokens = tokens[:-1]
    return tokens
