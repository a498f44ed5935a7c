"""Moves the few training examples that are on the wrong side of the rejection threshold."""

import numpy as np

from keras_nlu.runtime.network import Floats

_CLEARANCE = 0.25  # in logits
_WIDTH_PER_EXAMPLE = 12
_ROUNDS = 6
_RIDGE = 0.01


def mending(examples: Floats, margins: Floats, sides: Floats, others: Floats) -> Floats:
    """What to add to the weights of the scope's linear score, and last to its bias.

    `examples` and `others` are summaries. `margins` are the examples' logits less the threshold,
    and `sides` are 1 for a request and -1 for an out-of-scope example. Of all changes that clear
    the worst examples, this one moves the scores of `others` least. Lowering the threshold to one
    odd example would let near misses of every intent through.
    """
    rows, rest = (np.pad(x, ((0, 0), (0, 1)), constant_values=1) for x in (examples, others))
    moments = rest.T.astype(float) @ rest / len(rest)
    moments += _RIDGE * others.var(axis=0).mean() * np.eye(len(moments))
    gaps, change, moved = _CLEARANCE - margins * sides, np.zeros(len(moments)), list[int]()
    for _ in range(_ROUNDS):  # moving some examples pushes others across
        left = gaps - rows @ change * sides
        left[moved] = 0
        worst = np.argsort(-left, kind="stable")[: examples.shape[1] // _WIDTH_PER_EXAMPLE]
        moved += worst[left[worst] > (_CLEARANCE if moved else 0)].tolist()
        directions = np.linalg.solve(moments, rows[moved].T)
        # A little slack, since two examples may have the same words and opposite sides.
        overlaps = rows[moved] @ directions + np.eye(len(moved))
        change = directions @ np.linalg.solve(overlaps, (gaps * sides)[moved])
    return change.astype(np.float32)
