"""Moves the last layers just enough that the few examples which they get wrong come out right.

A run shows each example only a few times, so one with a rare wording may stay unlearned. More steps
would cost every user time, and lowering the threshold to it would let near misses through.
"""

from collections.abc import Sequence

import keras
import numpy as np

from keras_nlu.models import JointModel
from keras_nlu.models.intent_vectors import LEARNED
from keras_nlu.models.network import KerasNetwork, softmax
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.crf import tag_marginals
from keras_nlu.runtime.network import Floats
from keras_nlu.runtime.queries import read_query
from keras_nlu.training.calibration.scope import MAX_EXAMPLES, Rows, stacked
from keras_nlu.training.corpus import Corpus, Sample

_CLEARANCE = 0.25  # in logits
_WIDTH_PER_EXAMPLE = 12
_ROUNDS = 6
_RIDGE = 0.01
_HOPELESS = -8.0  # such a margin is more likely a wrong label, and would move the rest too far


def mend_heads(network: KerasNetwork, bundle: Bundle, corpus: Corpus, others: Rows) -> None:
    """`others` are outputs for generated utterances, whose scores should stay as they are."""
    model, samples = network.model, [*corpus.samples, *corpus.negatives]
    if len(samples) > MAX_EXAMPLES:  # they have so many odd ones that mending blurs the scope
        return
    queries = [read_query(bundle, sample.text) for sample in samples]
    rows = network.outputs(queries, states=True)
    if _mend_intents(model, samples, rows, others):
        rows = network.outputs(queries, states=True)  # the scope and the tags depend on it
    _mend_scope(model, samples, rows, others)
    if model.negation_detector is not None:
        _mend_negation(model.negation_detector.score, samples, rows, others)
    _mend_tags(model.slot_head.classify, bundle.transitions, samples, rows, others)


def _mend_intents(model: JointModel, samples: Sequence[Sample], rows: Rows, others: Rows) -> bool:
    """Gives whether anything changed."""
    known = [at for at, sample in enumerate(samples) if sample.intent is not None]
    examples, logits = (stacked(rows, name)[known] for name in ("pooled", "intent"))
    labels = [sample.intent for sample in samples if sample.intent is not None]
    change = mending(examples, logits, labels, stacked(others, "pooled"))
    _add(model.intent_head.classify, change / model.intent_vectors.learned_weight.numpy())
    return bool(change.any())


def _mend_scope(model: JointModel, samples: Sequence[Sample], rows: Rows, others: Rows) -> None:
    weights, bias = model.intent_vectors.evidence_weights.numpy(), model.intent_vectors.bias.numpy()
    evidence, (above, below) = stacked(rows, "evidence"), weights[LEARNED, 0]
    # The learned logit counts differently on each side of 0, so find where it would just suffice.
    lacking = evidence[:, LEARNED] @ weights[LEARNED] - evidence @ weights - bias
    enough = lacking / np.where(lacking > 0, above, below)
    logits = _beside_zeros(above * (evidence[:, LEARNED].sum(axis=1, keepdims=True) - enough))
    labels = [int(bool(sample.in_scope)) for sample in samples]
    change = mending(stacked(rows, "summary"), logits, labels, stacked(others, "summary"))
    _add(model.scope_head, np.diff(change) / above)


def _mend_negation(
    score: keras.layers.Dense, samples: Sequence[Sample], rows: Rows, others: Rows
) -> None:
    """No piece of a request may count as its negation."""
    requests = [row for sample, row in zip(samples, rows, strict=True) if sample.in_scope]
    states, rest = (np.concatenate([row["states"] for row in some]) for some in (requests, others))
    kernel, bias = score.get_weights()
    logits = _beside_zeros(states @ kernel + bias)
    _add(score, np.diff(mending(states, logits, [0] * len(states), rest)))


def _mend_tags(
    classify: keras.layers.Dense,
    transitions: Floats | None,
    samples: Sequence[Sample],
    rows: Rows,
    others: Rows,
) -> None:
    fused, logits, labels = [], [], []
    for sample, row in zip(samples, rows, strict=True):
        if sample.tagged and (count := len(row["fused"])):
            chances = softmax(row["tags"][:count])
            chances = chances if transitions is None else tag_marginals(chances, transitions)
            fused.append(row["fused"])
            logits.append(np.log(chances + 1e-12))
            labels += sample.tags[:count]
    if fused:
        words = np.concatenate([*fused, *(row["fused"] for row in others)])
        _add(classify, mending(np.concatenate(fused), np.concatenate(logits), labels, words))


def _beside_zeros(logits: Floats) -> Floats:
    """The logits of no and of yes, from one of yes."""
    return np.pad(logits, ((0, 0), (1, 0)))


def _add(dense: keras.layers.Dense, change: Floats) -> None:
    dense.kernel.assign_add(change[:-1])
    dense.bias.assign_add(change[-1])


def mending(examples: Floats, logits: Floats, labels: Sequence[int], others: Floats) -> Floats:
    """What to add to a dense layer's kernel, and in a last row to its bias.

    `examples` and `others` are its inputs. Of all changes that give the worst examples' `labels`
    the lead among their `logits`, this one moves the logits of `others` least.
    """
    rows, rest = (np.pad(x, ((0, 0), (0, 1)), constant_values=1) for x in (examples, others))
    moments = rest.T.astype(float) @ rest / len(rest)
    moments += _RIDGE * others.var(axis=0).mean() * np.eye(len(moments))
    classes = np.eye(logits.shape[1])
    change, pairs = np.zeros((len(moments), len(classes))), list[tuple[int, int]]()
    own = classes[labels]
    for _ in range(_ROUNDS):  # moving some examples pushes others across
        moved = logits + rows @ change
        rivals = np.argmax(moved - 1e9 * own, axis=1)
        margins = np.sum(moved * (own - classes[rivals]), axis=1)
        wrong = np.flatnonzero((margins > _HOPELESS) & (margins < (0 if pairs else _CLEARANCE)))
        fresh = [(int(row), int(rivals[row])) for row in wrong[np.argsort(margins[wrong])]]
        fresh = [pair for pair in fresh if pair not in pairs]
        if not fresh:
            break
        pairs += fresh[: examples.shape[1] // _WIDTH_PER_EXAMPLE]
        chosen, beaten = map(list, zip(*pairs, strict=True))
        sides = own[chosen] - classes[beaten]
        directions = np.linalg.solve(moments, rows[chosen].T)
        # A little slack, since two examples may have the same words and other labels.
        overlaps = (rows[chosen] @ directions) * (sides @ sides.T) + 2 * np.eye(len(pairs))
        gaps = _CLEARANCE - np.sum(logits[chosen] * sides, axis=1)
        change = directions @ (np.linalg.solve(overlaps, gaps)[:, None] * sides)
    return change.astype(np.float32)
