"""The commands that use a model. Results go to stdout and the rest to stderr."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

import keras_nlu
from keras_nlu.cli.data_commands import Data, DataFormat
from keras_nlu.cli.display import describe_report, describe_result
from keras_nlu.errors import NLUError

Model = Annotated[Path, typer.Argument(help="A .tflite, a .keras file or a SavedModel's folder.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Threshold = Annotated[
    float | None, typer.Option(help="Reject below this in-scope score; 0 rejects nothing.")
]


def parse(
    model: Model,
    texts: Annotated[
        list[str] | None, typer.Argument(help="Utterances; by default, the lines of stdin.")
    ] = None,
    as_json: Json = False,
    threshold: Threshold = None,
    intent: Annotated[
        list[str] | None, typer.Option(help="Choose only this intent; repeat for several.")
    ] = None,
) -> None:
    """Find the intent and slots of each utterance."""
    nlu = keras_nlu.load(model)
    nlu.parse_batch([], intent, threshold)  # bad options are refused before stdin is waited for
    for text in texts or _lines_of_stdin():
        result = nlu.parse(text, intent, threshold)
        print(json.dumps(result.to_dict()) if as_json else describe_result(result), flush=True)


def evaluate(
    model: Model,
    data: Data,
    as_json: Json = False,
    threshold: Threshold = None,
    format: DataFormat = None,
) -> None:
    """Score a model on labelled examples."""
    dataset = keras_nlu.load_dataset(data, format)
    report = keras_nlu.load(model).evaluate(dataset, threshold)
    print(json.dumps(report.to_dict()) if as_json else describe_report(report))


def _lines_of_stdin() -> Iterator[str]:
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            yield line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeDecodeError:
            raise NLUError(f"stdin:{number}: this line is not UTF-8; convert the input") from None
