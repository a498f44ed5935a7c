"""Sets the threshold and the confidences, from validation data where there is some."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from keras_nlu.data import Example
from keras_nlu.evaluation import is_right, slot_keys
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.labels import is_out_of_scope
from keras_nlu.runtime.network import Floats
from keras_nlu.runtime.parser import Parser
from keras_nlu.runtime.result import Result
from keras_nlu.training.calibration.scope import MAX_EXAMPLES
from keras_nlu.training.recipes import Recipe

Parses = Sequence[tuple[Example, Result]]

_PRIOR_WEIGHT = 4.0
_THRESHOLD = 0.5
_SCOPE_WITH_SLOTS = 1.6, 0.0  # such data is orders, whose scope is clearer than that of topics
_SINGLE_TOPICS = 0.8  # the share of such texts that have one topic
_ONE_IN = 34  # of the user's valid lines may be refused, which is 3%
_ENOUGH_LINES = 30
_MARGIN = 0.99  # at a line's own score, a runtime's rounding would decide whether to reject it


def parses_of(parser: Parser, examples: Sequence[Example]) -> Parses:
    """The examples, or an even part of very many, each with its parse when nothing is rejected."""
    chosen = examples[:: 1 + len(examples) // MAX_EXAMPLES]
    results = parser.parse_batch([example.text for example in chosen], threshold=0.0)
    return list(zip(chosen, results, strict=True))


def calibrated(
    bundle: Bundle, recipe: Recipe, training: Parses, validation: Parses, scarcity: float = 0
) -> Bundle:
    """`bundle`, whose confidences are raw and gave the parses, with calibrations."""
    valid = [(e, result) for e, result in validation if not is_out_of_scope(e.intent)]
    parses = [(result.confidence, is_right(example, result)) for example, result in valid]
    slots = [
        (slot.confidence, slot_keys([slot]) <= slot_keys(example.slots))
        for example, result in valid
        for slot in result.slots
    ]
    priors, (slope, offset) = recipe.priors, recipe.priors.parse
    with_slots = slope, offset + scarcity * priors.scarcity
    bundle = replace(
        bundle,
        parse_calibration=fit_logistic(
            parses, with_slots if bundle.labels.slots else priors.intent
        ),
        slot_calibration=fit_logistic(slots, priors.slot),
    )
    if recipe.is_paper:
        return replace(bundle, threshold=0.0)
    outcomes = [(result.in_scope, not is_out_of_scope(e.intent)) for e, result in validation]
    prior = _SCOPE_WITH_SLOTS if bundle.labels.slots else (1.0, 0.0)
    # Validation data with nothing out of scope can't say how often such requests come.
    scope = fit_logistic(outcomes if len(valid) < len(outcomes) else [], prior)
    return replace(bundle, threshold=_threshold(training, validation), scope_calibration=scope)


def for_topics(bundle: Bundle, topic_share: float) -> Bundle:
    """At a help desk, what looks like a second request is mostly the story behind the first."""
    if (rules := bundle.conversation) is None:
        return bundle
    factor = rules.least_factor + topic_share**2 * (_SINGLE_TOPICS - rules.least_factor)
    return replace(bundle, conversation=rules._replace(least_factor=factor))


def _threshold(training: Parses, validation: Parses) -> float:
    """Even odds, or lower if that would refuse many of the user's own lines."""
    threshold = _THRESHOLD
    for parses in (training, validation):
        scores = sorted(
            r.in_scope for e, r in parses if r.in_scope and not is_out_of_scope(e.intent)
        )
        if len(scores) >= _ENOUGH_LINES:
            threshold = min(threshold, _MARGIN * scores[len(scores) // _ONE_IN])
    return threshold


def _logit(chances: ArrayLike) -> Floats:
    clipped = np.clip(chances, 1e-6, 1 - 1e-6)
    return np.asarray(np.log(clipped / (1 - clipped)))


def fit_logistic(outcomes: Sequence[tuple[float, bool]], prior: Sequence[float]) -> list[float]:
    """Platt scaling, pulled towards `prior` so that a few outcomes can't move it far."""
    chances, right = np.array(outcomes, float).reshape(-1, 2).T
    x = np.stack([_logit(chances), np.ones_like(chances)], axis=1)
    # The loss's curvature is nowhere above this, so each step is a sure improvement.
    curvature = x.T @ x / 4 + _PRIOR_WEIGHT * np.eye(2)
    weights = np.array(prior, float)
    for _ in range(300):
        errors = 0.5 + 0.5 * np.tanh(x @ weights / 2) - right
        weights -= np.linalg.solve(curvature, x.T @ errors + _PRIOR_WEIGHT * (weights - prior))
    return [max(float(weights[0]), 0.05), float(weights[1])]
