"""Fits the numbers of `Rejection` and `Priors` on the dev lines of many assistants.

`in_scope` is a chance where its slope and offset come out as 1 and 0. Another slope is a factor
for `Rejection.slope`.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

import keras_nlu
from benchmarks import runs
from benchmarks.understanding.tasks import VALID, Task, tasks
from keras_nlu.evaluation import is_right
from keras_nlu.runtime.network import Floats, Query
from keras_nlu.runtime.parser import Parser

_GROUPS = ("written", "speech", "hint3", "banking77_oos")
_OUT_OF_SCOPE = 0.4  # the share of what people say that the numbers are fitted for
_PARAPHRASES = 0.5  # of requests. The written assistants have no lines for the easier half


class Lines(NamedTuple):
    valid: Any
    weights: Floats
    evidence: Floats
    in_scope_logits: Floats
    has_slots: Any
    scarcity: Floats
    raw_confidence: Floats
    is_right: Any


def main() -> None:
    parser = runs.arguments(__doc__)
    parser.add_argument("--model", choices=["quick", "edge", "small"], default="quick")
    options = parser.parse_args()
    groups = {name: list(tasks(options.data, name, "dev")) for name in _GROUPS}
    parts = {n: [_lines(options, t, n, len(some)) for t in some] for n, some in groups.items()}
    _fit_rejection([part for some in parts.values() for part in some])
    _fit_priors([part for some in parts.values() for part in some])


def _fit_rejection(parts: Sequence[Lines]) -> None:
    lines = Lines._make(map(np.concatenate, zip(*parts, strict=True)))
    # With an offset for each assistant, since the scale takes that out.
    owners = np.repeat(np.eye(len(parts)), [len(part.valid) for part in parts], axis=0)
    evidence = _logistic(np.hstack([lines.evidence, owners]), lines.valid, lines.weights)
    runs.show(evidence=evidence[: lines.evidence.shape[1]])
    runs.show(in_scope=_logistic(lines.in_scope_logits, lines.valid, lines.weights))


def _fit_priors(parts: Sequence[Lines]) -> None:
    lines = Lines._make(map(np.concatenate, zip(*parts, strict=True)))
    chances = lines.raw_confidence.clip(1e-6, 1 - 1e-5)
    for name, chosen in (("parse", lines.has_slots), ("intent", ~lines.has_slots)):
        rows = chosen & lines.valid & (lines.in_scope_logits[:, 0] > 0)
        names = ["slope", *["scarcity"] * (name == "parse"), "offset"]
        inputs = np.stack([np.log(chances / (1 - chances)), lines.scarcity], axis=1)
        fitted = _logistic(
            inputs[rows, : len(names) - 1], lines.is_right[rows], lines.weights[rows]
        )
        runs.show(prior=name, **dict(zip(names, fitted, strict=True)))


def _lines(options: argparse.Namespace, task: Task, group: str, size: int) -> Lines:
    from keras_nlu.training.augmentation.usage import Usage
    from keras_nlu.training.calibration.scope import REJECTION
    from keras_nlu.training.corpus import Corpus

    nlu = keras_nlu.load(runs.trained(options, task.name, options.model, data=task.train).keras)
    bundle, network, examples = nlu._parser.bundle, nlu._parser.network, [e for _, e in task.lines]
    rows = network.outputs([Query(bundle.tokenizer(example.text), []) for example in examples])
    raw = Parser(replace(bundle, parse_calibration=(1.0, 0.0), scope_calibration=None), network)
    results = raw.parse_batch([example.text for example in examples], threshold=0)
    corpus = Corpus.read(task.train, bundle.tokenizer.characters)
    shares = REJECTION.weights(corpus, Usage(corpus).topic_share, True) / REJECTION.evidence
    valid = np.array([kind == VALID for kind, _ in task.lines])
    share = (1 - _OUT_OF_SCOPE) * (_PARAPHRASES if group == "written" else 1)
    return Lines(
        valid,
        np.where(valid, share / valid.sum(), _OUT_OF_SCOPE / (~valid).sum()) / size,
        np.stack([row["evidence"] for row in rows]) * shares,
        np.stack([row["scope"] for row in rows]),
        np.full(len(valid), bool(bundle.labels.slots)),
        np.full(len(valid), corpus.scarcity),
        np.array([result.confidence for result in results]),
        np.array(list(map(is_right, examples, results))),
    )


def _logistic(inputs: Floats, outcomes: Any, weights: Floats) -> list[float]:
    """The weights of the inputs, then the offset."""
    model = LogisticRegression(C=1e5, max_iter=5000).fit(inputs, outcomes, weights)
    return [round(float(x), 2) for x in (*model.coef_[0], *model.intercept_)]


if __name__ == "__main__":
    main()
