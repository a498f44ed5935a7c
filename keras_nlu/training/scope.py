"""Completes the `in_scope` score after training, and chooses its threshold."""

from random import Random

import numpy as np

from keras_nlu.models import JointModel
from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.network import Floats
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.corpus import Sample
from keras_nlu.training.negatives import summaries
from keras_nlu.training.stream import Stream

_MIN_SAMPLES, _SAMPLES_PER_INTENT = 800, 12
_SHRINKAGE = 0.3
_SLOPE = 3.0
_SOFTENING = 0.4  # keeps the score off 0 and 1, so that a user can move the threshold
_PLACE = 0.6  # the threshold's place between the typical negative (0) and the typical example (1)
_MARGIN = 0.01  # on an example's own score, a runtime's rounding would decide whether to reject it


def fit_scope(model: JointModel, tokenizer: Tokenizer, stream: Stream, random: Random) -> float:
    """Sets the distance weights of the model's `ScopeScorer`, and returns the threshold."""
    samples = _spread(stream, random)
    negatives = [stream.negative(random) for _ in range(150)]
    texts = [sample.text for sample in (*samples, *negatives)]
    states = summaries(texts, tokenizer, KerasNetwork(model))
    intents = np.array([sample.intent for sample in samples])
    whitening, centres = _gaussians(states[: len(samples)], intents, model.num_intents)

    scorer = model.scope_scorer
    kernel, bias = scorer.linear.get_weights()
    scorer.linear.set_weights([kernel * _SOFTENING, bias * _SOFTENING])
    scorer.whitening.assign(whitening)
    scorer.centres.assign(centres)
    scorer.slope.assign(_SLOPE * _SOFTENING)
    inside, outside = np.split(np.asarray(scorer(states))[:, 0], [len(samples)])
    return choose_threshold(inside, outside)


def choose_threshold(inside: Floats, outside: Floats) -> float:
    """From the logits of examples and of negatives. It rejects at most 1% of the examples."""
    boundary = np.interp(_PLACE, (0, 1), (np.median(outside), np.median(inside)))
    logit = np.minimum(boundary, np.quantile(inside, 0.01) - _MARGIN)
    return float(1 / (1 + np.exp(-logit)))


def _spread(stream: Stream, random: Random) -> list[Sample]:
    """Varied samples, with enough of every intent to place its centre."""
    given = [sample for sample in stream.corpus.samples if sample.intent is not None]
    by_intent: dict[int | None, list[Sample]] = {}
    for sample in given:
        by_intent.setdefault(sample.intent, []).append(sample)
    chosen = random.choices(given, k=_MIN_SAMPLES)
    for samples in by_intent.values():
        chosen += random.sample(samples, min(len(samples), _SAMPLES_PER_INTENT))
    return [stream.vary(sample, random) for sample in chosen]


def _gaussians(states: Floats, intents: np.ndarray, count: int) -> tuple[Floats, Floats]:
    """The matrix that whitens the intents' shared covariance, and their whitened means."""
    means = np.stack([states[intents == intent].mean(axis=0) for intent in range(count)])
    residuals = states - means[intents]
    variances, axes = np.linalg.eigh(np.cov(residuals.T))
    whitening = axes / np.sqrt((1 - _SHRINKAGE) * variances + _SHRINKAGE * variances.mean() + 1e-9)
    whitening /= np.sqrt(np.median(np.mean(np.square(residuals @ whitening), axis=1)) + 1e-9)
    return whitening, means @ whitening
