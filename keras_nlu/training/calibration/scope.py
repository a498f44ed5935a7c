"""Completes a trained model: its intents' vectors, and from them the chance of being in scope."""

import math
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keras_nlu.models import JointModel
from keras_nlu.models.intent_vectors import LEARNED, IntentVectors
from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Floats, Query
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.calibration.vectors import (
    intent_vectors,
    name_as_words,
    unit_rows,
    whitening,
)
from keras_nlu.training.corpus import Corpus, Sample
from keras_nlu.training.recipes import Recipe

MAX_EXAMPLES = 2_000
"""Of more training examples than this, an even part is checked after training."""
_PER_INTENT, _WORDINGS, _NEGATIVES = 120, 600, 200


class Rejection(NamedTuple):
    """The one function that says what is in scope. `python -m benchmarks.rejection` fits its
    weights and slope.

    The weighted evidence is put on a scale from the model's typical generated negative, at 0, to
    its typical generated wording, at 1. So the same numbers serve every encoder.
    """

    evidence: tuple[float, ...] = (8.1, 0.4, 0.03, 2.6, -4.2)
    """For each kind that `IntentVectors` has. The learned logit doubts every new wording, so its
    doubt counts for little."""
    trusted: float = 0.2
    """For both sides of the learned logit, if it has learned from the user's out-of-scope examples,
    or the encoder's meanings have had no practice."""
    slope: float = 3.7
    places: tuple[float, float] = (0.14, 0.4)
    """Where on that scale `in_scope` is a half, with few examples in an intent and with many. With
    few, real requests lie further from them. They were chosen on the dev lines of real speech."""
    abundant_topics: float = 0.2
    """Added to that place where topics have so many examples that few real questions are new."""
    when_trusted: float = 0.08
    """Added to that place with `trusted`, under which a familiar wording stands out less."""
    negation_odds: float = 1.0
    """Added to a negation's logit, since to act on one is worse than to refuse a request."""

    def weights(self, corpus: Corpus, topic_share: float, is_practised: bool) -> Floats:
        """How far each kind of evidence counts for an assistant.

        A question on an unknown topic fits no intent well, while a near miss of an order fits that
        order's intent. A meaning's length tells only of orders, and only after practice.
        """
        orders = 1 - topic_share
        shares = [1, max(orders, 0.1), 1, topic_share, orders * is_practised]
        weights = np.multiply(self.evidence, shares, dtype=np.float32)
        if _is_trusted(corpus, is_practised):
            weights[LEARNED] = self.trusted
        return weights

    def place_for(self, corpus: Corpus, topic_share: float, is_practised: bool) -> float:
        few, many = self.places
        stricter = self.abundant_topics * corpus.abundance * topic_share
        stricter += self.when_trusted * _is_trusted(corpus, is_practised)
        return many + corpus.scarcity * (few - many) + stricter


REJECTION = Rejection()


def _is_trusted(corpus: Corpus, is_practised: bool) -> bool:
    return bool(corpus.negatives) or not is_practised


Rows = list[dict[str, Floats]]
"""The network's outputs for each of some utterances."""


class Generated(NamedTuple):
    """What the network makes of other wordings of the examples, and of negatives."""

    inside: Rows
    outside: Rows
    meanings: Floats
    """Of the examples, each together with its other wordings, and of the intents' names."""
    intents: NDArray[np.int64]

    def vectors(self, layer: IntentVectors) -> Floats:
        whitened = unit_rows(self.meanings @ layer.whitening.numpy())
        return intent_vectors(whitened, self.intents, layer.vectors_per_intent)


def read_generated(
    network: KerasNetwork, bundle: Bundle, stream: Stream, random: Random
) -> Generated:
    def read(texts: Sequence[str]) -> Rows:
        return network.outputs([Query(bundle.tokenizer(text), []) for text in texts], states=True)

    corpus = stream.corpus
    chosen = _spread(corpus.samples, random)
    repeated = chosen * math.ceil(_WORDINGS / len(chosen))
    inside = read([stream.vary(sample, random).text for sample in repeated])
    some = random.sample(repeated, _NEGATIVES)
    outside = read([(stream.near_miss(s, random) or stream.unrelated(random)).text for s in some])

    # An example counts together with its other wordings, whose slots have other values.
    wordings: dict[Sample, list[Floats]] = defaultdict(list)
    for sample, meaning in zip(repeated, unit_rows(stacked(inside, "meaning")), strict=True):
        wordings[sample].append(meaning)
    names = list(map(name_as_words, corpus.labels.intents))
    meanings = unit_rows(stacked(read([*(sample.text for sample in chosen), *names]), "meaning"))
    meanings[: len(chosen)] += [np.mean(wordings[sample], axis=0) for sample in chosen]
    intents = np.array([*(sample.intent for sample in chosen), *range(len(names))])
    return Generated(inside, outside, unit_rows(meanings), intents)


def fit_scope(model: JointModel, generated: Generated, stream: Stream, recipe: Recipe) -> None:
    """Sets the weights of the model's `IntentVectors`."""
    layer, (inside, outside, meanings, intents) = model.intent_vectors, generated
    if model.keywords is not None:
        layer.whitening.assign(whitening(meanings, intents, stream.topic_share))
    layer.vectors.assign(generated.vectors(layer))
    layer.learned_weight.assign(recipe.intent_weights[0])
    layer.nearness_weight.assign(recipe.intent_weights[1])

    assistant = stream.corpus, stream.topic_share, recipe.is_practised
    weights = REJECTION.weights(*assistant)
    low, high = (float(np.median(_evidence(model, part) @ weights)) for part in (outside, inside))
    scale = REJECTION.slope / max(high - low, 0.1)
    layer.evidence_weights.assign(scale * weights[:, None])
    layer.bias.assign(-scale * low - REJECTION.slope * REJECTION.place_for(*assistant))
    if model.negation_detector is not None:
        model.negation_detector.score.bias.assign_add([REJECTION.negation_odds])


def move_vectors(model: JointModel, generated: Generated, added: Sequence[Sample]) -> None:
    """For a model that `fit_scope` has set. Only the intents of `added` move."""
    moved = [sample.intent for sample in added if sample.intent is not None]
    vectors = model.intent_vectors.vectors.numpy().copy()
    vectors[moved] = generated.vectors(model.intent_vectors)[moved]
    model.intent_vectors.vectors.assign(vectors)


def stacked(rows: Rows, name: str) -> Floats:
    return np.stack([row[name] for row in rows])


def _evidence(model: JointModel, rows: Rows) -> Floats:
    """For outputs from before the vectors were set."""
    meanings, intents = stacked(rows, "meaning"), stacked(rows, "intent")
    learned = model.scope_head(stacked(rows, "summary"))
    keywords = None if model.keywords is None else stacked(rows, "keywords")
    return np.asarray(model.intent_vectors(meanings, intents, learned, keywords)["evidence"])


def _spread(samples: Sequence[Sample], random: Random) -> list[Sample]:
    """Enough examples of every intent to place its vectors."""
    by_intent: dict[int, list[Sample]] = defaultdict(list)
    for sample in random.sample(samples, len(samples)):
        if sample.intent is not None:
            by_intent[sample.intent].append(sample)
    most = max(_PER_INTENT, _WORDINGS // len(by_intent))
    return [one for own in by_intent.values() for one in own[:most]]
