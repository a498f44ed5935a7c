"""The commands that score a model."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

import keras_nlu
from keras_nlu.cli.commands import Json, Model, Threshold
from keras_nlu.cli.data_commands import Data, DataFormat, Types, with_types
from keras_nlu.cli.display import describe_report
from keras_nlu.cli.training_commands import Annotator, Crf, Encoder, Epochs, Preset
from keras_nlu.errors import NLUError
from keras_nlu.files import check_output

Page = Annotated[Path | None, typer.Option("--report", help="Write the whole report, as .html.")]
Least = Annotated[
    float | None,
    typer.Option("--min-sentence-accuracy", help="Exit with 1 below this share, from 0 to 1."),
]


def evaluate(
    model: Model,
    data: Data,
    as_json: Json = False,
    page: Page = None,
    least: Least = None,
    threshold: Threshold = None,
    annotator: Annotator = None,
    format: DataFormat = None,
    each: Annotated[
        bool, typer.Option("--all", help="Read a label such as a#b or a+b as several intents.")
    ] = False,
) -> None:
    """Score a model on labelled examples."""
    output = _Output(as_json, page, least)
    dataset = keras_nlu.load_dataset(data, format)
    report = keras_nlu.load(model).evaluate(dataset, threshold, annotator=annotator, parse_all=each)
    output.give(report, f"{model.absolute().name} on {_names(data)}")


def cross_validate(
    data: Data,
    folds: Annotated[int, typer.Option(help="How many models to train.")] = 5,
    as_json: Json = False,
    page: Page = None,
    least: Least = None,
    threshold: Threshold = None,
    preset: Preset = "small",
    seed: int = 0,
    encoder: Encoder = None,
    epochs: Epochs = None,
    crf: Crf = False,
    format: DataFormat = None,
    types: Types = None,
) -> None:
    """Score each example with a model trained on the others, where there is no test set."""
    output = _Output(as_json, page, least)
    dataset = with_types(keras_nlu.load_dataset(data, format), types)
    report = keras_nlu.cross_validate(
        dataset,
        folds,
        preset,
        seed,
        threshold=threshold,
        encoder=encoder,
        crf=crf or None,
        epochs=epochs,
    )
    output.give(report, f"{preset} on {_names(data)}, in {folds} folds")


@dataclass(frozen=True)
class _Output:
    """Is made before any long work, so that a bad option is refused at once."""

    as_json: bool
    page: Path | None
    least: float | None

    def __post_init__(self) -> None:
        if self.page is not None:
            check_output(self.page, ".html")
        if self.least is not None and not 0 <= self.least <= 1:
            raise NLUError(
                f"--min-sentence-accuracy is {self.least:g}; give a share from 0 to 1, such as 0.9"
            )

    def give(self, report: keras_nlu.Report, title: str) -> None:
        scores = report.to_dict() | {"intervals": report.intervals}
        print(json.dumps(scores) if self.as_json else describe_report(report), flush=True)
        if self.page is not None:
            report.write_html(self.page, title)
        if self.least is not None and report.sentence_accuracy < self.least:
            sys.exit(f"sentence accuracy is {report.sentence_accuracy:.4f}, below {self.least:g}")


def _names(paths: list[Path]) -> str:
    names = [path.absolute().name for path in paths]
    return ", ".join(names if len(set(names)) == len(names) else map(str, paths))
