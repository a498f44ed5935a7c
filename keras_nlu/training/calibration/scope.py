"""Completes the `in_scope` score after training, and chooses its threshold."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.network import Floats, Query
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.calibration.mending import mending
from keras_nlu.training.corpus import Sample
from keras_nlu.training.recipes import Rejection

_MIN_SAMPLES, _SAMPLES_PER_INTENT, _NEGATIVES = 700, 12, 200
_FOLDS = 5
_EVEN_LEAD_WEIGHT = 4.0  # at which the lead spreads scores about as far as the rest does
MAX_EXAMPLES = 2_000
"""Of more training examples than this, an even part is checked after training."""
_MARGIN = 0.01  # on an example's own score, a runtime's rounding would decide whether to reject it


class ScopeLogits(NamedTuple):
    """The logits of `in_scope` for utterances that should be accepted, and for the rest."""

    inside: Floats
    outside: Floats


class _Read(NamedTuple):
    """What the network makes of some utterances."""

    summaries: Floats
    leads: Floats
    """The best intent's logit, less the mean of all."""

    @classmethod
    def of(cls, samples: Sequence[Sample], tokenizer: Tokenizer, network: KerasNetwork) -> "_Read":
        rows = network.outputs([Query(tokenizer(sample.text), []) for sample in samples])
        summaries, logits = (np.stack([row[n] for row in rows]) for n in ("summary", "intent"))
        return cls(summaries, logits.max(axis=1) - logits.mean(axis=1))


class _Gaussians(NamedTuple):
    """The intents' summaries, as normal distributions that share a covariance."""

    whitening: Floats
    centres: Floats

    @classmethod
    def fit(cls, states: Floats, intents: NDArray[np.int64], shrinkage: float) -> "_Gaussians":
        present, rows = np.unique(intents, return_inverse=True)
        means = np.stack([states[intents == intent].mean(axis=0) for intent in present])
        residuals = states - means[rows]
        variances, axes = np.linalg.eigh(np.cov(residuals.T))
        shrunk = (1 - shrinkage) * variances + shrinkage * variances.mean()
        whitening = axes / np.sqrt(shrunk + 1e-9)
        whitening /= np.sqrt(np.median(np.mean(np.square(residuals @ whitening), axis=1)) + 1e-9)
        return cls(whitening, means @ whitening)

    def log_distances(self, states: Floats) -> Floats:
        """To the nearest centre, as `ScopeScorer` has it."""
        white = states @ self.whitening
        nearest = np.min([np.square(white - centre).mean(axis=1) for centre in self.centres], 0)
        return np.asarray(np.log(nearest + 1e-6))


def fit_scope(
    network: KerasNetwork, tokenizer: Tokenizer, stream: Stream, recipe: Rejection, random: Random
) -> ScopeLogits:
    """Sets the other weights of the model's `ScopeScorer`, and scores new wordings with them.

    Each wording is new to the network. Its distance is to centres that were placed without any
    wording of its example, since a user's request won't have helped to place them either.
    """
    given = [sample for sample in stream.corpus.samples if sample.intent is not None]
    chosen = _spread(given, random)
    negatives = [
        stream.near_miss(sample, random) or stream.unrelated(random)
        for sample in random.choices(given, k=_NEGATIVES)
    ]
    inside = _Read.of([stream.vary(given[index], random) for index in chosen], tokenizer, network)
    outside = _Read.of(negatives, tokenizer, network)
    states, intents = inside.summaries, np.array([given[index].intent for index in chosen])
    gaussians = _Gaussians.fit(states, intents, recipe.shrinkage)

    distances, folds = gaussians.log_distances(states), _folds(given)[chosen]
    for fold in np.unique(folds[folds >= 0]):
        held = folds == fold
        others = _Gaussians.fit(states[~held], intents[~held], recipe.shrinkage)
        distances[held] = others.log_distances(states[held])

    lead_weight = float(np.interp(stream.topic_share, recipe.topic_share, (0, recipe.lead_weight)))
    # The lead is centred and the sum scaled, so that scores keep the range they have without it.
    scale = recipe.softening / (1 + lead_weight / _EVEN_LEAD_WEIGHT)
    scorer = network.model.scope_scorer
    slope, lead_slope = recipe.distance_weight * scale, lead_weight * scale
    kernel, bias = (weights * scale for weights in scorer.linear.get_weights())
    bias -= lead_slope * (np.median(inside.leads) + np.median(outside.leads)) / 2

    def logits(read: _Read, log_distances: Floats | None = None) -> Floats:
        far = gaussians.log_distances(read.summaries) if log_distances is None else log_distances
        learned = read.summaries @ kernel[:, 0] + bias
        return np.asarray(learned - slope * far + lead_slope * read.leads)

    def generated() -> ScopeLogits:
        return ScopeLogits(logits(inside, distances), logits(outside))

    own = [*stream.corpus.samples, *stream.corpus.negatives]
    own = own[:: 1 + len(own) // MAX_EXAMPLES]
    examples = _Read.of(own, tokenizer, network)
    per_intent = len(stream.corpus.samples) / len(stream.corpus.labels.intent_slots)
    margins = logits(examples)
    margins -= choose_threshold(generated(), margins[:0], per_intent, recipe)
    sides = np.array([1 if sample.in_scope else -1 for sample in own], np.float32)
    generated_rows = np.concatenate([states, outside.summaries])
    change = mending(examples.summaries, margins, sides, generated_rows)
    kernel, bias = kernel + change[:-1, None], bias + change[-1]

    scorer.linear.set_weights([kernel, bias])
    scorer.whitening.assign(gaussians.whitening)
    scorer.centres.assign(gaussians.centres)
    scorer.slope.assign(slope)
    scorer.lead_slope.assign(lead_slope)
    return generated()


def choose_threshold(
    held_out: ScopeLogits, examples: Floats, per_intent: float, recipe: Rejection
) -> float:
    """The threshold's logit, which lies between what is typical inside and outside.

    It refuses few of the held-out wordings, and hardly any of the training `examples`. But one that
    scores as negative examples do is a contradiction, and doesn't get to turn rejection off.
    """
    place, refused = (
        np.interp(per_intent, recipe.examples_per_intent, pair)
        for pair in (recipe.place, recipe.refused_share)
    )
    typical = np.median(held_out.outside), np.median(held_out.inside)
    highest = float(np.quantile(held_out.inside, refused, method="lower"))
    highest = max(highest, float(typical[0] + (place - recipe.leeway) * (typical[1] - typical[0])))
    if len(learned := examples[examples > np.quantile(held_out.outside, recipe.contradiction)]):
        highest = min(highest, float(np.quantile(learned, recipe.refused_examples, method="lower")))
    return min(float(np.interp(place, (0, 1), typical)), highest - _MARGIN)


def _spread(given: Sequence[Sample], random: Random) -> list[int]:
    """Places in `given`, with enough of every intent to place its centre."""
    by_intent: dict[int | None, list[int]] = {}
    for index, sample in enumerate(given):
        by_intent.setdefault(sample.intent, []).append(index)
    chosen = random.choices(range(len(given)), k=_MIN_SAMPLES)
    for indices in by_intent.values():
        chosen += random.sample(indices, min(len(indices), _SAMPLES_PER_INTENT))
    return chosen


def _folds(given: Sequence[Sample]) -> NDArray[np.int64]:
    """Each example's fold, dealt in turn within its intent; -1 for an intent's only example."""
    intents, folds = np.array([sample.intent for sample in given]), np.full(len(given), -1)
    for intent in np.unique(intents):
        if len(places := np.flatnonzero(intents == intent)) > 1:
            folds[places] = np.arange(len(places)) % _FOLDS
    return folds
