"""Fits confidences to validation data, starting from values that suit a model without any."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from keras_nlu.evaluation import is_right, slot_keys
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.labels import OUT_OF_SCOPE_INTENTS
from keras_nlu.runtime.parser import Parser
from keras_nlu.training.request import Request

# For a parse and for a slot. They were fitted on development lines of SNIPS, for models trained on
# 70 examples of each intent. A student is less often right than its teacher, but no less sure.
_FINE_TUNED_PRIORS = (0.77, 1.45), (0.85, 1.1)
_STUDENT_PRIORS = (0.97, 1.3), (0.9, 0.83)
_PRIOR_WEIGHT = 4.0
_MAX_EXAMPLES = 2_000


def calibrated(parser: Parser, request: Request) -> Bundle:
    """The parser's bundle, whose confidences are raw, with calibrations."""
    bundle = parser.bundle
    parse_prior, slot_prior = _STUDENT_PRIORS if request.config.student else _FINE_TUNED_PRIORS
    if request.validation is None:
        return replace(bundle, parse_calibration=parse_prior, slot_calibration=slot_prior)
    known = [e for e in request.validation if e.intent not in OUT_OF_SCOPE_INTENTS]
    examples = known[:: 1 + len(known) // _MAX_EXAMPLES]
    results = parser.parse_batch([example.text for example in examples], threshold=0.0)
    pairs = list(zip(examples, results, strict=True))
    parses = [(result.confidence, is_right(example, result)) for example, result in pairs]
    slots = [
        (slot.confidence, slot_keys([slot]) <= slot_keys(example.slots))
        for example, result in pairs
        for slot in result.slots
    ]
    return replace(
        bundle,
        parse_calibration=fit_logistic(parses, parse_prior),
        slot_calibration=fit_logistic(slots, slot_prior),
    )


def fit_logistic(outcomes: Sequence[tuple[float, bool]], prior: Sequence[float]) -> list[float]:
    """Platt scaling, pulled towards `prior` so that a few outcomes can't move it far."""
    chances, right = np.array(outcomes, float).reshape(-1, 2).T
    chances = chances.clip(1e-6, 1 - 1e-6)
    x = np.stack([np.log(chances / (1 - chances)), np.ones_like(chances)], axis=1)
    # The loss's curvature is nowhere above this, so each step is a sure improvement.
    curvature = x.T @ x / 4 + _PRIOR_WEIGHT * np.eye(2)
    weights = np.array(prior)
    for _ in range(300):
        errors = 0.5 + 0.5 * np.tanh(x @ weights / 2) - right
        weights -= np.linalg.solve(curvature, x.T @ errors + _PRIOR_WEIGHT * (weights - prior))
    return [max(float(weights[0]), 0.05), float(weights[1])]
