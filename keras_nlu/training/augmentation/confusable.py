"""Examples that look like another intent's, as the one that a user adds to mend a mistake does."""

from collections.abc import Sequence

import numpy as np

from keras_nlu.training.augmentation.english import tokens_of
from keras_nlu.training.corpus import Sample

_LIKE = 0.4  # of the words of either
_MAX_EXAMPLES = 3_000  # every pair is compared


def confusable(samples: Sequence[Sample]) -> list[Sample]:
    """Those that share no more of their words with any example of their own intent than with one
    of another. Out-of-scope examples count as an intent."""
    if len(samples) > _MAX_EXAMPLES:
        return []
    columns: dict[str | int, int] = {}
    rows = [
        [columns.setdefault(token.key or token.slot, len(columns)) for token in tokens_of(sample)]
        for sample in samples
    ]
    words = np.zeros((len(samples), len(columns)), np.float32)
    for row, present in zip(words, rows, strict=True):
        row[present] = 1
    shared, sizes = words @ words.T, words.sum(axis=1)
    likeness = shared / np.maximum(sizes[:, None] + sizes - shared, 1)
    np.fill_diagonal(likeness, 0)
    intents = np.array([-1 if sample.intent is None else sample.intent for sample in samples])
    same = intents[:, None] == intents
    own, other = (likeness * same).max(axis=1), (likeness * ~same).max(axis=1)
    chosen = (other >= own) & (other >= _LIKE)
    return [sample for sample, is_chosen in zip(samples, chosen, strict=True) if is_chosen]
