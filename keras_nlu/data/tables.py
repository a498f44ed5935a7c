"""Rows of cells with a text column and an intent column, from any kind of spreadsheet."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from keras_nlu.data.contents import Contents
from keras_nlu.data.marks import parse_marks
from keras_nlu.data.messages import quote, quote_all
from keras_nlu.data.rasa_sections import add_example
from keras_nlu.errors import NLUError

HEADER_ROWS = 50
NO_HEADER = (
    f"no header names a text column in the first {HEADER_ROWS} rows. "
    'Add a row above the examples with "text" and "intent" over their columns.'
)

# The first name of each wins over the others.
_TEXT = ("text", "utterance", "sentence", "example", "phrase", "query", "question", "message")
_INTENT = ("intent", "intentname", "label", "category", "class")


class Converted(str):
    """A cell that a spreadsheet turned into a date, a time or an error, losing what was typed."""


class Row(NamedTuple):
    origin: str
    cells: Sequence[str]


class Header(NamedTuple):
    row: Row
    has_intent: bool


def find_header(rows: Iterable[Row]) -> Header | None:
    """The first row that names a text and an intent column, or else a text column."""
    headers = [
        Header(row, bool(_columns(row, _INTENT)))
        for row in islice(rows, HEADER_ROWS)
        if _columns(row, _TEXT)
    ]
    return max(headers, key=lambda header: header.has_intent, default=None)


def add_rows(rows: Iterable[Row], header: Header, contents: Contents) -> None:
    """Add the examples under `header`, which is one of `rows`."""
    names = [_key(cell) for cell in header.row.cells]
    text_column = _column(header.row, _TEXT)
    intent_column = _column(header.row, _INTENT) if header.has_intent else -1
    rows = iter(rows)
    for row in rows:
        if row == header.row:
            break
        if any(cell.strip() for cell in row.cells) and not row.cells[0].startswith("sep="):
            contents.notes.add(row.origin, "rows above the header are not used.")
    for row in rows:
        cells = {column: cell for column, cell in enumerate(row.cells) if cell.strip()}
        if cells and not all(_key(cells.get(i, "")) == name for i, name in enumerate(names)):
            text, intent = cells.pop(text_column, ""), cells.pop(intent_column, "")
            _note_other_cells(cells, row.origin, header, contents)
            _add_row(text, intent, row.origin, header, contents)
    if not header.has_intent and not any(example.slots for example in contents.examples):
        raise NLUError(
            f"{header.row.origin}: no column holds the intents, and no text marks a slot. "
            f'Call one of the columns "intent". They are now: {quote_all(header.row.cells)}.'
        )


def _add_row(text: str, intent: str, origin: str, header: Header, contents: Contents) -> None:
    if isinstance(text, Converted) or isinstance(intent, Converted):
        raise NLUError(
            f"{origin}: the spreadsheet holds a date, a time or an error here instead of text. "
            "Format the column as Text, and type the cell again."
        )
    example = parse_marks(text, " ".join(intent.split()) or None, origin, contents.notes)
    if example.intent is None and header.has_intent:
        if not example.slots:
            raise NLUError(
                f"{origin}: {quote(example.text)} has no intent. Give each row its own, also "
                "where cells are merged, or remove the row."
            )
        contents.notes.add(origin, "this row has no intent, so it teaches only its slots.")
    add_example(contents, example)


def _note_other_cells(
    cells: dict[int, str], origin: str, header: Header, contents: Contents
) -> None:
    for column, cell in cells.items():
        name = "".join(header.row.cells[column : column + 1]).strip()
        if not name and any(map(str.strip, header.row.cells[:column])):
            raise NLUError(
                f"{origin}: {quote(cell)} is in a column with no name. If it is part of the text, "
                "put the whole text in double quotes; if not, name the column."
            )
        contents.notes.add_name(header.row.origin, "these columns are not used", name)


def _key(cell: str) -> str:
    return re.sub(r"[\W_]", "", cell.casefold())


def _columns(row: Row, names: tuple[str, ...]) -> list[int]:
    keys = [_key(cell) for cell in row.cells]
    keys = [key if key in names else key.removesuffix("s") for key in keys]
    wanted = names[:1] if names[0] in keys else names
    return [column for column, key in enumerate(keys) if key in wanted]


def _column(row: Row, names: tuple[str, ...]) -> int:
    columns = _columns(row, names)
    if len(columns) > 1:
        raise NLUError(
            f"{row.origin}: each of {quote_all([row.cells[column] for column in columns])} "
            f'could be the {names[0]} column. Call just one of them "{names[0]}".'
        )
    return columns[0]
