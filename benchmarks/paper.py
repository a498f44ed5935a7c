"""Trains and scores the rows of the Transformer-NLU paper's Table 3.

    python -m benchmarks.paper DATA --row bert-joint --corpus atis --epochs 8

An interrupted run resumes from its last epoch, and a finished one is read from its record.
Beside the record are each epoch's development scores, as CSV.
The last lines give each row's spread over seeds, its error reduction against the first row, and
the score of the run that did best on the development set, which is what the paper reports.
"""

import argparse
import json
import time
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

import keras

import keras_nlu
from benchmarks.corpora import read_corpus
from benchmarks.runs import arguments, fingerprint, show
from keras_nlu import PRESETS, Config
from keras_nlu.analysis import error_reduction, spread
from keras_nlu.runtime.parser import Parser
from keras_nlu.runtime.queries import read_query
from keras_nlu.training.loop.callbacks import MEASURES

_PAPER, _ROBERTA = PRESETS["paper"], "FacebookAI/roberta-base"
_JOINT = replace(_PAPER, pooling="first", slot_features=False)
ROWS = {
    "bert-joint": _JOINT,
    "roberta-joint": replace(_JOINT, encoder=_ROBERTA),
    "bert": _PAPER,
    "roberta": replace(_PAPER, encoder=_ROBERTA),
    "no-slot-features": replace(_PAPER, slot_features=False),
    "crf": replace(_PAPER, crf=True),
    "base": PRESETS["base"],
}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--row", nargs="+", choices=ROWS, default=["bert"])
    parser.add_argument("--corpus", nargs="+", choices=["atis", "snips"], default=["atis"])
    parser.set_defaults(seeds=1)
    parser.add_argument("--encoder", help="in place of the row's own")
    parser.add_argument("--learning-rate", type=float)
    options = parser.parse_args()
    for corpus in options.corpus:
        records: dict[str, list[dict[str, Any]]] = {row: [] for row in options.row}
        for seed in range(options.seeds):
            for row, its in records.items():
                its.append(record(options, corpus, row, seed))
                show(corpus=corpus, row=row, seed=seed, **its[-1])
        chosen = {row: max(its, key=_dev_score) for row, its in records.items()}
        for measure in MEASURES:
            spreads = {row: spread(run[measure] for run in its) for row, its in records.items()}
            for row, one in spreads.items():
                reduction = error_reduction(one.mean, spreads[options.row[0]].mean)
                figures = {"reduction": reduction, "chosen": chosen[row][measure]}
                show(corpus=corpus, row=row, measure=measure, **one._asdict(), **figures)


def _dev_score(run: dict[str, Any]) -> float:
    return float(sum(run[f"dev_{measure}"] for measure in MEASURES))


def record(options: argparse.Namespace, corpus: str, row: str, seed: int) -> dict[str, Any]:
    changes = {name: getattr(options, name) for name in ("encoder", "epochs", "learning_rate")}
    config = replace(ROWS[row], **{name: value for name, value in changes.items() if value})
    if corpus == "atis" and config.annotator == "bert":
        config = replace(config, annotator="bert-airports")
    path = options.runs / "paper" / f"{corpus}-{row}-{seed}-{fingerprint(config)}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        scores = _run(options, corpus, config, seed, path.with_suffix(""))
        path.write_text(json.dumps(scores))
    return dict(json.loads(path.read_text()))


def _run(
    options: argparse.Namespace, corpus: str, config: Config, seed: int, stem: Path
) -> dict[str, Any]:
    train, validation, test = read_corpus(options.data, corpus)
    assert validation is not None
    curve = keras.callbacks.CSVLogger(stem.with_suffix(".csv"), append=True)
    config, start = replace(config, backup=stem), time.process_time()
    nlu = keras_nlu.fit(train, validation, seed=seed, config=config, callbacks=[curve])
    scores = {"cpu_seconds": time.process_time() - start}
    annotator = config.annotator if config.slot_features else None
    reports = {
        "dev_": nlu.evaluate(validation, threshold=0, annotator=annotator),
        "": nlu.evaluate(test, threshold=0, annotator=annotator),
    }
    if annotator is not None:
        reports["predicted_"] = nlu.evaluate(test, threshold=0)
    for prefix, report in reports.items():
        scores |= {prefix + measure: getattr(report, measure) for measure in MEASURES}
    if config.pooling == "attention":
        scores["pooling_peak"] = fmean(_pooling_peak(nlu._parser, e.text) for e in validation)
    return scores


def _pooling_peak(parser: Parser, text: str) -> float:
    """The heaviest piece's pooling weight, as a multiple of an even share."""
    weights = parser.network.attention(read_query(parser.bundle, text))
    return max(weights) * len(weights)


if __name__ == "__main__":
    main()
