"""Sets the threshold and the confidences, from validation data where there is some."""

import math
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
from keras_nlu.training.calibration.scope import MAX_EXAMPLES, ScopeLogits, choose_threshold
from keras_nlu.training.recipes import Recipe

Parses = Sequence[tuple[Example, Result]]

_PRIOR_WEIGHT = 4.0
_ENOUGH_LINES = 30  # of validation data, to say more about the threshold than generated ones do


def parses_of(parser: Parser, examples: Sequence[Example]) -> Parses:
    """The examples, or an even part of very many, each with its parse when nothing is rejected."""
    chosen = examples[:: 1 + len(examples) // MAX_EXAMPLES]
    results = parser.parse_batch([example.text for example in chosen], threshold=0.0)
    return list(zip(chosen, results, strict=True))


def calibrated(
    bundle: Bundle, recipe: Recipe, generated: ScopeLogits, training: Parses, validation: Parses
) -> Bundle:
    """`bundle`, whose confidences are raw and gave the parses, with calibrations."""
    valid = [(e, result) for e, result in validation if not is_out_of_scope(e.intent)]
    parses = [(result.confidence, is_right(example, result)) for example, result in valid]
    slots = [
        (slot.confidence, slot_keys([slot]) <= slot_keys(example.slots))
        for example, result in valid
        for slot in result.slots
    ]
    priors = recipe.priors
    bundle = replace(
        bundle,
        parse_calibration=fit_logistic(
            parses, priors.parse if bundle.labels.slots else priors.intent
        ),
        slot_calibration=fit_logistic(slots, priors.slot),
    )
    if not recipe.scope_weight:
        return replace(bundle, threshold=0.0)
    return _with_rejection(bundle, recipe, generated, training, validation)


def _with_rejection(
    bundle: Bundle, recipe: Recipe, generated: ScopeLogits, training: Parses, validation: Parses
) -> Bundle:
    real, rejection = _scope_logits(validation), recipe.rejection
    held_out = generated
    if len(real.inside) >= _ENOUGH_LINES:
        held_out = generated._replace(inside=real.inside)
        shares = (rejection.refused_validation,) * 2
        rejection = replace(rejection, refused_share=shares, leeway=math.inf)
    examples = _scope_logits(training).inside
    per_intent = len(examples) / len(bundle.labels.intent_slots)
    threshold = choose_threshold(held_out, examples, per_intent, rejection)
    # Models differ in the scale of their scores, so the prior counts from the threshold, in units
    # of its distance from the typical request.
    slope, offset = recipe.priors.scope
    slope /= max(float(np.median(generated.inside)) - threshold, 0.1)
    outcomes = [
        (result.in_scope, not is_out_of_scope(example.intent)) for example, result in validation
    ]
    return replace(
        bundle,
        threshold=float(1 / (1 + np.exp(-threshold))),
        # Validation data with nothing out of scope can't say how often such requests come.
        scope_calibration=fit_logistic(
            outcomes if len(real.outside) else [], (slope, offset - slope * threshold)
        ),
    )


def _scope_logits(parses: Parses) -> ScopeLogits:
    worded = [(example, result) for example, result in parses if result.in_scope]
    logits = _logit([result.in_scope for _, result in worded])
    outside = np.array([is_out_of_scope(example.intent) for example, _ in worded], bool)
    return ScopeLogits(logits[~outside], logits[outside])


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
