"""Accuracy of the exported file with rejection off, beside the Keras model's and a peer's."""

import argparse
from statistics import mean
from typing import Any

import keras_nlu
from benchmarks import runs
from benchmarks.corpora import NAMES, read_corpus
from keras_nlu import Dataset, Result
from keras_nlu.evaluation import score, slot_keys


def main() -> None:
    parser = runs.arguments(__doc__)
    parser.add_argument("--corpus", nargs="+", choices=NAMES, default=NAMES[:3])
    parser.add_argument(
        "--model", nargs="+", choices=[*keras_nlu.PRESETS, "crfsuite"], default=["small"]
    )
    parser.add_argument("--split", choices=["test", "validation"], default="test")
    parser.add_argument("--int4", action="store_true", help="score an int4 export as well")
    options = parser.parse_args()
    for name in options.corpus:
        corpus = read_corpus(options.data, name)
        examples = getattr(corpus, options.split)
        if examples is None:
            parser.error(f"{name} has no {options.split} split")
        for model in options.model:
            if model == "crfsuite":
                peer = runs.crfsuite(options, name)
                report = score(examples, [peer.parse(example.text) for example in examples])
                runs.show(corpus=name, model=model, **report.to_dict(), bytes=peer.size)
                continue
            seeds = range(options.seeds if name == "snips-70" else 1)
            rows = [_row(options, name, model, seed, examples) for seed in seeds]
            if len(rows) > 1:
                means = {key: mean(row[key] for row in rows) for key in rows[0]}
                runs.show(corpus=name, model=model, seed="mean", **means)


def _row(
    options: argparse.Namespace, name: str, preset: str, seed: int, examples: Dataset
) -> dict[str, Any]:
    run, texts = runs.trained(options, name, preset, seed), [example.text for example in examples]
    original = keras_nlu.load(run.keras)
    floats = original.parse_batch(texts, threshold=0.0)
    results = keras_nlu.load(run.tflite).parse_batch(texts, threshold=0.0)
    row = score(examples, results).to_dict() | {
        "keras_sentence_accuracy": score(examples, floats).sentence_accuracy,
        "same_parse": mean(map(_same, floats, results)),
        "bytes": run.tflite.stat().st_size,
        "training_seconds": run.seconds,
    }
    if options.int4:
        report = original.export(run.tflite.with_suffix(".int4.tflite"), quantize="int4")
        accuracy = keras_nlu.load(report.path).evaluate(examples, 0.0).sentence_accuracy
        row |= {"int4_sentence_accuracy": accuracy, "int4_bytes": report.size}
    runs.show(corpus=name, model=preset, seed=seed, **row)
    return row


def _same(one: Result, other: Result) -> float:
    return float(one.intent == other.intent and slot_keys(one.slots) == slot_keys(other.slots))


if __name__ == "__main__":
    main()
