"""Utterances that a model should reject, for users who have written few or none."""

from collections.abc import Sequence
from importlib import resources
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from keras_nlu.runtime.network import Query
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.corpus import Sample, Segment, plain_sample

if TYPE_CHECKING:
    from keras_nlu.models.network import KerasNetwork

_MAX_COMPARED = 3_000
_TOO_NEAR = 0.02


def shipped_negatives(
    samples: Sequence[Sample], tokenizer: Tokenizer, network: "KerasNetwork"
) -> list[Sample]:
    """Our generic sentences, less any that might belong to one of the user's intents.

    One is left out if the encoder finds it as near to an example as the loneliest examples are to
    their own nearest neighbours.
    """
    lines = resources.files(__package__).joinpath("negatives.txt").read_text("utf-8").splitlines()
    negatives = [plain_sample(line, tokenizer.characters, False) for line in lines[1:] if line]
    texts = sorted({sample.text for sample in samples})
    compared = Random(0).sample(texts, min(len(texts), _MAX_COMPARED))
    everything = [*compared, *(sample.text for sample in negatives)]
    rows = network.outputs([Query(tokenizer(text), []) for text in everything])
    vectors = np.stack([row["summary"] for row in rows])
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    similarity = vectors @ vectors[: len(compared)].T
    np.fill_diagonal(similarity, -1)
    own, theirs = np.split(similarity.max(axis=1), [len(compared)])
    limit = np.quantile(own, _TOO_NEAR)
    return [sample for sample, near in zip(negatives, theirs, strict=True) if near < limit]


def nonsense(lexicon: Lexicon, random: Random) -> Sample:
    """Random words, jumbled letters or bare symbols, which are out of scope in any language."""
    words = [lexicon.any(random) for _ in range(random.randint(1, 7))]
    kind = random.random()
    if kind < 0.35:
        words = ["".join(random.sample(word, len(word)))[:6] for word in words[:4]]
    elif kind < 0.45:
        words = random.choices("?!.,-*#@&\U0001f600\u2603", k=random.randint(1, 3))
    return Sample((Segment(tuple(words)),), None, False, tagged=False, cues=None)
