"""`keras-nlu compare`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

import keras_nlu
from keras_nlu import Standing, extras
from keras_nlu.cli.commands import Json
from keras_nlu.cli.data_commands import Data, DataFormat
from keras_nlu.cli.training_commands import Encoder, Epochs
from keras_nlu.files import check_output, replacing
from keras_nlu.taggers import TAGGERS

_HEADINGS = (
    "model",
    "runs",
    "F1 min",
    "mean",
    "best",
    "deviation",
    "weights",
    "training",
    "latency",
)


def compare(
    data: Data,
    test: Annotated[list[Path], typer.Option(help="Examples to score on; may be repeated.")],
    models: Annotated[
        str, typer.Option(help=f"Presets and these taggers, with commas: {', '.join(TAGGERS)}.")
    ] = "crf,lstm-crf,edge",
    runs: Annotated[int, typer.Option(help="Seeds for each model that has randomness.")] = 5,
    as_json: Json = False,
    plot: Annotated[Path | None, typer.Option(help="Write a box plot: .png, .svg or .pdf.")] = None,
    settings: Annotated[
        str, typer.Option(help="movies or atis: whose settings the taggers take from the paper.")
    ] = "movies",
    vectors: Annotated[
        Path | None, typer.Option(help="A word2vec or GloVe file; by default, the encoder's table.")
    ] = None,
    encoder: Encoder = None,
    epochs: Epochs = None,
    records: Annotated[
        Path | None, typer.Option(help="Where finished runs are kept; by default, in your cache.")
    ] = None,
    format: DataFormat = None,
) -> None:
    """Compare slot taggers and presets over several seeds. Run it again to resume."""
    if plot is not None:
        extras.require("taggers", "a plot", "matplotlib")
        check_output(plot, ".png", ".svg", ".pdf")
    standings = keras_nlu.compare(
        keras_nlu.load_dataset(data, format),
        keras_nlu.load_dataset(test, format),
        models.split(","),
        runs,
        settings=settings,
        vectors=vectors,
        encoder=encoder,
        epochs=epochs,
        records=records,
    )
    print("\n".join([json.dumps(s.to_dict()) for s in standings] if as_json else _table(standings)))
    if plot is not None:
        _box_plot(standings, plot)


def _table(standings: Sequence[Standing]) -> list[str]:
    rows: list[Sequence[str]] = [_HEADINGS]
    for one in standings:
        scores = [value for key, value in one.to_dict().items() if key.startswith("f1_")]
        f1 = ["-" if score is None else f"{100 * score:.2f}" for score in scores]
        costs = [f"{one.weights:,}", f"{one.training_seconds:.0f} s", f"{one.latency_ms:.2f} ms"]
        rows.append([one.model, str(len(one.scores)), *f1, *costs])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return ["  ".join([name.ljust(first), *map(str.rjust, rest, widths)]) for name, *rest in rows]


def _box_plot(standings: Sequence[Standing], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure((7, 1.2 + 0.3 * len(standings)), dpi=120, layout="constrained")
    axes = figure.subplots()
    scores = [[100 * score for score in one.scores] for one in standings]
    names = [one.model for one in standings]
    axes.boxplot(scores, orientation="horizontal", whis=(0, 100), tick_labels=names)
    for row, runs in enumerate(scores, 1):
        axes.plot(runs, [row] * len(runs), ".", color="C0")
    axes.invert_yaxis()
    axes.set_xlabel("Slot F1 of each run, %")
    axes.grid(axis="x", alpha=0.3)
    with replacing(path) as draft:
        figure.savefig(draft)
