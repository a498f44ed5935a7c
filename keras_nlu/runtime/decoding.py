"""From tag probabilities to slots, through a tag sequence that is always valid."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from keras_nlu.runtime.labels import Labels
from keras_nlu.runtime.network import Floats

Found: TypeAlias = tuple[int, int, int]
"""A slot's index, its first word and the word after its last."""

UNSEEN_PENALTY = 3.0
"""What each word pays, in nats, for a slot that the intent never had in training."""
FORBIDDEN = 200.0
TINY = 1e-30


class Decoder:
    """Finds the most probable tag sequence in which every inside tag follows its own slot.

    With `argmax`, each word takes its best tag instead, and an inside tag that continues nothing
    begins a slot, as conlleval reads it.
    """

    def __init__(
        self, labels: Labels, transitions: Floats | None = None, argmax: bool = False
    ) -> None:
        self._argmax = argmax
        self._seen = [frozenset(slots) for slots in labels.intent_slots]
        self._unseen = np.ones((len(self._seen), labels.num_tags), np.float32)
        for row, slots in zip(self._unseen, labels.intent_slots, strict=True):
            row[[0, *(2 * slot + part for slot in slots for part in (1, 2))]] = 0
        self._transitions = None if transitions is None else constrain(transitions)

    def __call__(
        self, probabilities: Floats, intent: int, penalty: float = UNSEEN_PENALTY
    ) -> tuple[list[Found], list[float]]:
        """The slots, and the probability of each word's tag, from `(words, tags)` probabilities."""
        if self._argmax:
            path = probabilities.argmax(1).tolist()
            found = slots_of(_mended(path))
        elif self._transitions is None:
            # Each word's best tag is the best path whenever that path is valid and unpenalised.
            path = probabilities.argmax(1).tolist()
            found = slots_of(path)
            if found is None or not self._seen[intent].issuperset([slot[0] for slot in found]):
                path = _best_valid_path(_log_scores(probabilities) - penalty * self._unseen[intent])
                found = slots_of(path)
        else:
            scores, moves = (
                _log_scores(probabilities) - penalty * self._unseen[intent],
                self._transitions,
            )
            path = _viterbi(scores, moves)
            found, probabilities = slots_of(path), _marginals(scores, moves)
        assert found is not None
        return found, list(map(probabilities.item, range(len(path)), path))


def _log_scores(probabilities: Floats) -> Floats:
    scores: Floats = np.log(np.fmax(probabilities, TINY))
    scores[0, 2::2] = -np.inf  # an utterance can't start inside a slot
    return scores


def slots_of(path: Sequence[int]) -> list[Found] | None:
    """The slots that `path` marks, or `None` if an inside tag doesn't follow its own slot."""
    found: list[Found] = []
    previous = 0
    for word, tag in enumerate(path):
        if tag & 1:
            found.append((tag >> 1, word, word + 1))
        elif tag:
            if not tag - 1 <= previous <= tag:
                return None
            found[-1] = (*found[-1][:2], word + 1)
        previous = tag
    return found


def _mended(path: Sequence[int]) -> list[int]:
    return [
        tag - 1 if tag and not tag & 1 and not tag - 1 <= previous <= tag else tag
        for previous, tag in pairwise([0, *path])
    ]


def _best_valid_path(scores: Floats) -> list[int]:
    """Viterbi without learned transitions, where an inside tag has only two ways in."""
    best = scores.copy()
    for word in range(1, len(best)):
        before, here = best[word - 1], best[word]
        before -= before.max()
        here[2::2] += np.maximum(before[1::2], before[2::2])
    path = [int(best[-1].argmax())]
    for before in best[-2::-1]:
        tag = path[-1]
        if tag == 0 or tag & 1:
            path.append(int(before.argmax()))
        else:
            path.append(tag if before[tag] > before[tag - 1] else tag - 1)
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
    return _marginals(_log_scores(probabilities), constrain(transitions))


def _marginals(scores: Floats, transitions: Floats) -> Floats:
    """Each tag's probability over all valid paths, by the forward-backward algorithm."""
    factors = np.exp(transitions, dtype=np.float64)
    emitted: NDArray[np.float64] = np.exp(scores, dtype=np.float64)
    forward, backward = emitted.copy(), np.ones_like(emitted)
    for word in range(1, len(scores)):
        forward[word] *= forward[word - 1] @ factors / forward[word - 1].sum()
        backward[-word - 1] = factors @ (emitted[-word] * backward[-word]) / backward[-word].sum()
    joint = forward * backward
    return np.asarray(joint / joint.sum(1, keepdims=True), np.float32)
