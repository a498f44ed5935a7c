"""The commands that work on data alone."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from keras_nlu import Config, Dataset, load_dataset
from keras_nlu.cli.display import harmless
from keras_nlu.data.messages import counted
from keras_nlu.files import check_output
from keras_nlu.runtime.labels import OUT_OF_SCOPE_INTENTS

if TYPE_CHECKING:
    from keras_nlu.checks import DataReport

Data = Annotated[list[Path], typer.Argument(help="Files or folders of labelled examples.")]
DataFormat = Annotated[
    str | None, typer.Option(help="The data's format, such as csv; by default it is recognised.")
]

_FINDINGS_SHOWN = 20


def check(
    data: Data,
    test: Annotated[
        list[Path] | None, typer.Option(help="Test data, to look for overlap; may be repeated.")
    ] = None,
    format: DataFormat = None,
    show_all: Annotated[
        bool, typer.Option("--all", help=f"List every place, not {_FINDINGS_SHOWN} of each kind.")
    ] = False,
) -> None:
    """Show what was read, and what is wrong with it."""
    from keras_nlu.checks import check_dataset

    dataset = load_dataset(data, format)
    held_out = load_dataset(test, format) if test else None
    report = check_dataset(dataset, held_out, Config().max_pieces, OUT_OF_SCOPE_INTENTS)
    lines = [*_counts(dataset, report), *_problems(report, None if show_all else _FINDINGS_SHOWN)]
    print("\n".join(map(harmless, lines)))


def convert(
    data: Data,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="A .jsonl file, or a .yml file for Rasa.")
    ],
    format: DataFormat = None,
) -> None:
    """Write the data as one JSON Lines or Rasa YAML file."""
    from keras_nlu.data.writing import WRITERS, write_dataset

    check_output(output, *WRITERS)
    dataset = load_dataset(data, format)
    write_dataset(dataset, output)
    print(f"{output}: {counted(len(dataset), 'example')}")


def _counts(dataset: Dataset, report: "DataReport") -> Iterator[str]:
    intents = len(report.intents.keys() - {None})
    totals = [(len(dataset), "example"), (intents, "intent"), (len(report.slots), "slot")]
    yield ", ".join(counted(*total) for total in totals)
    yield from ("", "Intents")
    for intent, count in report.intents.most_common():
        remark = " (trained to be rejected)" if intent in OUT_OF_SCOPE_INTENTS else ""
        yield f"{count:8}  {intent or '(none)'}{remark}"
    slots = dict.fromkeys([*dict(report.slots.most_common()), *dataset.lists, *dataset.types])
    if slots:
        yield from ("", "Slots")
    for slot in slots:
        remarks = [dataset.types[slot]] if slot in dataset.types else []
        if known := dataset.lists.get(slot):
            kind = "closed" if known.closed else "open"
            remarks.append(f"{kind} list of {counted(len(known.values), 'value')}")
        yield f"{report.slots[slot]:8}  {slot}" + (f" ({', '.join(remarks)})" if remarks else "")


def _problems(report: "DataReport", limit: int | None) -> Iterator[str]:
    if not report.problems:
        yield from ("", "No problems found.")
    for problem in report.problems:
        shown = problem.findings[:limit]
        yield from ("", f"{problem.title}: {len(problem.findings)}. {problem.advice}")
        yield from (f"  {finding}" for finding in shown)
        if rest := len(problem.findings) - len(shown):
            yield f"  and {rest} more; --all lists them"
