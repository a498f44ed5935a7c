"""What a CRF makes of each word's own probabilities."""

import numpy as np

from keras_nlu.runtime.network import TINY, Doubles, Floats

POWER = 2
"""The parser raises each path's weight to this, and takes that root of the sums. Plain marginals
can mix the tags of paths that exclude each other, and the best path alone would take longer."""
_WORST_TRANSITION = -30.0


def transition_factors(transitions: Floats) -> Doubles:
    """The exponential of each score, or 0 into an inside tag from anything but its own slot."""
    previous, following = np.indices(transitions.shape)
    valid = (following % 2 == 1) | (following == 0) | np.isin(following - previous, (0, 1))
    scores = transitions.astype(np.float64) - transitions.max()
    return np.asarray(valid * np.exp(np.fmax(scores, _WORST_TRANSITION)))


class Crf:
    def __init__(self, transitions: Floats, power: int = POWER) -> None:
        self._power, self._onward = power, transition_factors(transitions) ** power
        self._back = np.ascontiguousarray(self._onward.T)

    def marginals(self, emitted: Doubles) -> Doubles:
        """Each tag's weight over all valid paths, up to a factor for each word."""
        emitted = emitted**self._power
        joint = _arriving(emitted, self._onward, first_may_be_inside=False)
        joint *= _arriving(emitted[::-1], self._back, first_may_be_inside=True)[::-1]
        joint *= emitted
        joint **= 1 / self._power
        return joint


def _arriving(emitted: Doubles, factors: Doubles, first_may_be_inside: bool) -> Doubles:
    """For each word and tag, the weight of all paths that lead to it, up to a factor."""
    weights = np.empty_like(emitted)
    row = weights[0]
    row.fill(1)
    if not first_may_be_inside:
        row[2::2] = 0
    for before, into in zip(emitted, weights[1:], strict=False):
        row = (row * before).dot(factors, into)
        row /= row.item(0)  # outside's weight is never 0, and is quicker to get than the sum
    return weights


def tag_marginals(probabilities: Floats, transitions: Floats) -> Floats:
    joint = Crf(transitions, power=1).marginals(np.fmax(probabilities, TINY, dtype=np.float64))
    return np.asarray(joint / joint.sum(1, keepdims=True), np.float32)
