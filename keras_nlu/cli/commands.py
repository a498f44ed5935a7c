"""`keras-nlu parse`, and the options that other commands share with it."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

import keras_nlu
from keras_nlu import Result
from keras_nlu.cli.display import describe_attention, describe_result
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
    attention: Annotated[
        bool, typer.Option("--attention", help="Add each word's weight in the intent.")
    ] = False,
    each: Annotated[
        bool, typer.Option("--all", help="Give a result for each request in an utterance.")
    ] = False,
    expect: Annotated[
        list[str] | None,
        typer.Option(metavar="SLOT", help="Read an answer for this slot; repeat for several."),
    ] = None,
) -> None:
    """Find the intent and slots of each utterance."""
    nlu = keras_nlu.load(model)

    def results(text: str) -> Sequence[Result]:
        if each:
            return nlu.parse_all(text, intent, threshold, expect=expect)
        return [nlu.parse(text, intent, threshold, expect=expect)]

    results("")  # bad options are refused before stdin is waited for
    for text in texts or _lines_of_stdin():
        for result in results(text):
            fields, lines = result.to_dict(), [describe_result(result)]
            if attention:
                weights = nlu.attention(text[result.start : result.end])
                fields["attention"] = weights.to_dict()
                lines.append(describe_attention(weights))
            print(json.dumps(fields) if as_json else "\n".join(lines), flush=True)


def _lines_of_stdin() -> Iterator[str]:
    if sys.stdin is None:
        raise NLUError("stdin is closed; give the texts as arguments, or pipe them in")
    number = 0
    try:
        for number, line in enumerate(sys.stdin.buffer, 1):  # noqa: B007
            yield line.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise NLUError(f"stdin:{number}: this line is not UTF-8; convert the input") from None
    except OSError as error:
        raise NLUError(
            f"stdin: can't be read ({error.strerror}); give the texts as arguments"
        ) from None
