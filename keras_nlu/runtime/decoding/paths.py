"""Tag sequences in which every inside tag follows its own slot, and the best of them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keras_nlu.runtime.network import Floats

TINY = 1e-30
_RESCALED = 3  # words of chance TINY, from both sides, stay far inside the range of a float64


class Found(NamedTuple):
    """A slot, in words."""

    slot: int
    """Its index among the labels."""
    start: int
    end: int
    """The word after its last."""


def log_scores(probabilities: Floats) -> Floats:
    scores: Floats = np.log(np.fmax(probabilities, TINY))
    scores[0, 2::2] = -np.inf  # an utterance can't start inside a slot
    return scores


def slots_of(path: Sequence[int]) -> list[Found] | None:
    """The slots that `path` marks, or `None` if an inside tag doesn't follow its own slot."""
    found: list[Found] = []
    inside = start = 0  # the tag that would continue the open slot, or 0
    for word, tag in enumerate([*path, 0]):
        if tag != inside:
            if tag and not tag & 1:
                return None
            if inside:
                found.append(Found(inside // 2 - 1, start, word))
            inside, start = tag and tag + 1, word
    return found


def mended(path: Sequence[int]) -> list[int]:
    """An inside tag that continues nothing begins a slot, as conlleval reads it."""
    return [
        tag - 1 if tag and not tag & 1 and not tag - 1 <= previous <= tag else tag
        for previous, tag in pairwise([0, *path])
    ]


def best_path(scores: Floats, transitions: Floats | None) -> list[int]:
    return _best_valid_path(scores) if transitions is None else _viterbi(scores, transitions)


def path_score(path: Sequence[int], scores: Floats, transitions: Floats | None) -> float:
    total = sum(map(scores.item, range(len(path)), path))
    return float(
        total if transitions is None else total + sum(map(transitions.item, path, path[1:]))
    )


def _best_valid_path(scores: Floats) -> list[int]:
    """Viterbi without learned transitions, where an inside tag has only two ways in."""
    best, tops = scores.copy(), []
    begins, insides = best[:, 1::2], list(best[:, 2::2])
    for before, begin, inside, following in zip(best, begins, insides, insides[1:], strict=False):
        tops.append(top := int(before.argmax()))
        before -= before[top]
        following += np.maximum(begin, inside)
    path = [tag := int(best[-1].argmax())]
    for word in reversed(range(len(tops))):
        if tag == 0 or tag & 1:
            tag = tops[word]
        elif best.item(word, tag) <= best.item(word, tag - 1):
            tag -= 1
        path.append(tag)
    return path[::-1]


def constrain(transitions: Floats) -> Floats:
    """`transitions`, with no way into an inside tag but from its own slot."""
    previous, following = np.indices(transitions.shape)
    valid = (following % 2 == 1) | (following == 0) | np.isin(following - previous, (0, 1))
    return np.where(valid, transitions, -np.inf).astype(np.float32)


def _viterbi(scores: Floats, transitions: Floats) -> list[int]:
    best = scores.copy()
    for word in range(1, len(best)):
        best[word] += (best[word - 1, :, None] + transitions).max(0)
    path = [int(best[-1].argmax())]
    for before in best[-2::-1]:
        path.append(int((before + transitions[:, path[-1]]).argmax()))
    return path[::-1]


def tag_marginals(probabilities: Floats, transitions: Floats) -> Floats:
    """What a CRF makes of each word's own probabilities."""
    return Chain(transitions).marginals(log_scores(probabilities))


class Chain:
    """A CRF's valid transitions, ready for the forward-backward algorithm."""

    def __init__(self, transitions: Floats) -> None:
        self.transitions = constrain(transitions)
        self._onward = np.exp(self.transitions - self.transitions.max(), dtype=np.float64)
        self._back = np.ascontiguousarray(self._onward.T)

    def marginals(self, scores: Floats) -> Floats:
        """Each tag's probability over all valid paths."""
        peaks = np.maximum.reduce(scores, 1, keepdims=True)
        emitted: NDArray[np.float64] = np.exp(scores - peaks, dtype=np.float64)
        joint = _arriving(emitted, self._onward) * emitted
        joint *= _arriving(emitted[::-1], self._back)[::-1]
        joint /= np.add.reduce(joint, 1, keepdims=True)
        return joint.astype(np.float32)


def _arriving(emitted: NDArray[np.float64], factors: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each word and tag, the weight of all paths that lead to it, up to a factor."""
    weights = np.empty_like(emitted)
    weights[0] = 1
    row = weights[0]
    for word in range(1, len(emitted)):
        row = (row * emitted[word - 1]).dot(factors, weights[word])
        if word % _RESCALED == 0:
            row /= row.sum()
    return weights
