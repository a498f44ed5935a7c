"""Places each intent's vectors of meaning."""

import re

import numpy as np
from numpy.typing import NDArray

from keras_nlu.runtime.network import Floats

_ROUNDS = 6
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")


def name_as_words(intent: str) -> str:
    """`StopWatering` and `stop_watering` are both `stop watering`."""
    return _HUMP.sub(" ", intent).strip().lower()


def unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows / (np.linalg.norm(rows, axis=-1, keepdims=True) + 1e-9), np.float32)


def intent_vectors(meanings: Floats, intents: NDArray[np.int64], count: int) -> Floats:
    """`(intents, count, width)`. Each is halfway from the intent's mean to one of its clusters, so
    a product with it is the mean of two cosines."""
    groups = (meanings[intents == intent] for intent in range(intents.max() + 1))
    return np.stack([(unit_rows(rows.sum(axis=0)) + _clusters(rows, count)) / 2 for rows in groups])


def whitening(meanings: Floats, intents: NDArray[np.int64], share: float) -> Floats:
    """A matrix that shrinks the directions in which an intent's own examples differ.

    That tells close topics apart, and an unknown topic from them. It blurs orders, so `share` is
    that of topics.
    """
    means = np.stack([meanings[intents == one].mean(axis=0) for one in range(intents.max() + 1)])
    offsets = meanings - means[intents]
    spread = offsets.T @ offsets
    variances, axes = np.linalg.eigh(spread * len(spread) / max(np.trace(spread), 1e-9))
    return np.asarray(axes / np.sqrt(1 + share * variances) @ axes.T, np.float32)


def _clusters(rows: Floats, count: int) -> Floats:
    """Spherical k-means. It starts from rows that are far apart, so an odd one gets a centre."""
    chosen = [int(np.argmax(rows @ rows.sum(axis=0)))]
    while len(chosen) < count:
        chosen.append(int(np.argmin((rows @ rows[chosen].T).max(axis=1))))
    centres = rows[chosen]
    for _ in range(_ROUNDS):
        members = np.eye(count, dtype=np.float32)[(rows @ centres.T).argmax(axis=1)]
        centres = unit_rows(members.T @ rows + 1e-3 * centres)  # an empty cluster stays
    return centres
