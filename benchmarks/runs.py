"""Trains each model once and keeps it, so that benchmarks share models and can resume."""

import argparse
import json
import time
from pathlib import Path
from typing import Any, NamedTuple

import keras_nlu
from benchmarks.corpora import read_corpus


class Run(NamedTuple):
    keras: Path
    tflite: Path
    seconds: float
    """The time that `fit` took, with its teacher's."""


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds the public corpora")
    parser.add_argument("--runs", type=Path, default=Path(__file__).with_name("runs"))
    parser.add_argument("--epochs", type=int, help="for a shorter run than the default")
    parser.add_argument("--student-epochs", type=int)
    return parser


def port_arguments(description: str | None) -> argparse.ArgumentParser:
    """For a benchmark of another runtime against Python's."""
    parser = arguments(description)
    parser.add_argument("--corpus", nargs="+", default=["snips", "atis"])
    parser.add_argument("--model", nargs="+", default=["small", "edge"])
    parser.add_argument("--only", choices=["parity", "speed"], help="speed needs a quiet machine")
    return parser


def trained(options: argparse.Namespace, corpus: str, preset: str, seed: int = 0) -> Run:
    stem = options.runs / f"{corpus}-{preset}-{seed}"
    model, exported, record = (stem.with_suffix(end) for end in (".keras", ".tflite", ".json"))
    if not record.exists():
        train, validation, _ = read_corpus(options.data, corpus)
        teacher = None
        if preset == "edge":
            teacher = trained(
                options, corpus, "multilingual" if corpus == "fb_es" else "small", seed
            )
        start = time.perf_counter() - (teacher.seconds if teacher else 0)
        epochs = options.student_epochs if teacher else options.epochs
        nlu = keras_nlu.fit(
            train, validation, preset, seed, epochs=epochs, teacher=teacher and teacher.keras
        )
        seconds = time.perf_counter() - start
        nlu.save(model)
        nlu.export(exported)
        record.write_text(json.dumps({"seconds": seconds}))
    return Run(model, exported, json.loads(record.read_text())["seconds"])


def show(**row: Any) -> None:
    rounded = {key: round(x, 4) if isinstance(x, float) else x for key, x in row.items()}
    print(json.dumps(rounded), flush=True)
