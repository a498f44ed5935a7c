"""Our writer's int8 network beside what TensorFlow's converter makes of the same Keras model.

Each network is timed alone at one length, on one thread. TensorFlow's files have that length fixed.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import tensorflow as tf
from ai_edge_litert.interpreter import Interpreter
from numpy.typing import NDArray
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

import keras_nlu
from benchmarks import runs
from benchmarks.speed import interleaved
from keras_nlu.export.tflite.lowering import lower
from keras_nlu.models import JointModel
from keras_nlu.models.keras_file import read_keras

Feed = dict[str, NDArray[Any]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, help="a .keras file")
    parser.add_argument("texts", type=Path, help="labelled data, whose texts are parsed")
    parser.add_argument("--pieces", type=int, default=12)
    options = parser.parse_args()
    (model, bundle), length = read_keras(options.model), options.pieces
    feeds = {
        example.text: {
            "piece_ids": np.array(ids, np.int32),
            "list_matches": np.zeros((length, model.match_width), np.float32),
        }
        for example in keras_nlu.load_dataset(options.texts)
        if len(ids := bundle.tokenizer(example.text).piece_ids) == length
    }
    files = {
        "ours, float32": lower(model, "none", length),
        "ours": lower(model, "int8", length),
        "TensorFlow's, int8 weights": _converted(model, length, ()),
        "TensorFlow's, int8 activations too": _converted(model, length, list(feeds.values())),
    }
    shape = [length, model.num_tags]
    systems = {name: _tagger(content, feeds, shape) for name, content in files.items()}
    times = interleaved(systems, list(feeds) * 5, 20)
    exact = {text: systems["ours, float32"](text) for text in feeds}
    for name, tag in systems.items():
        same = [(tag(text) == tags).all() for text, tags in exact.items()]
        row = {"bytes": len(files[name]), "same_tags": float(np.mean(same))}
        runs.show(network=name, p50_ms=median(times[name]), **row)


def _converted(model: JointModel, length: int, typical: Sequence[Feed]) -> bytes:
    """With `typical` inputs to measure their ranges on, the activations are quantized too."""

    def scores(piece_ids: Any, list_matches: Any) -> dict[str, Any]:
        inputs = {"piece_ids": piece_ids, "list_matches": list_matches}
        inputs["first_pieces"] = tf.range(length)
        logits = model({name: x[None] for name, x in inputs.items()})
        return {name: logits[name][0] for name in ("intent", "tags", "scope")}

    def representative() -> Iterator[Feed]:
        yield from typical

    specs = tf.TensorSpec([length], "int32"), tf.TensorSpec([length, model.match_width])
    traced = tf.function(scores, specs, autograph=False).get_concrete_function()
    frozen = convert_variables_to_constants_v2(traced)
    converter = tf.lite.TFLiteConverter.from_concrete_functions([frozen], tf.Module())
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    converter.representative_dataset = representative if typical else None
    return bytes(converter.convert())


def _tagger(content: bytes, feeds: dict[str, Feed], shape: list[int]) -> Callable[[str], Any]:
    """The tags are found by their `shape`, since a frozen function's outputs lose their names."""
    runner = Interpreter(model_content=content, num_threads=1).get_signature_runner()
    (tags,) = (n for n, x in runner.get_output_details().items() if list(x["shape"]) == shape)
    return lambda text: runner(**feeds[text])[tags][1:-1].argmax(axis=-1)


if __name__ == "__main__":
    main()
