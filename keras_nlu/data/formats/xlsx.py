"""Excel workbooks."""

import io
import warnings
from collections.abc import Iterator
from datetime import date, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from keras_nlu.data.archives import open_zip
from keras_nlu.data.contents import Contents
from keras_nlu.data.files import read_bytes
from keras_nlu.data.messages import excerpt
from keras_nlu.data.source import Source
from keras_nlu.data.tables import NO_HEADER, Converted, Row, add_rows, find_header
from keras_nlu.errors import NLUError

NAME = "xlsx"

_MAX_ROWS = 1_048_576  # Excel's own limit
MAX_CELLS = 20_000_000


def recognises(source: Source) -> bool:
    return source.is_file(".xlsx", ".xlsm")


def read(source: Source) -> Contents:
    contents = Contents()
    sheets = _sheets(source.path)
    headers = {name: find_header(rows) for name, rows in sheets.items()}
    ranks = {name: 1 + header.has_intent if header else 0 for name, header in headers.items()}
    default = max(ranks, key=ranks.__getitem__, default="")
    name = source.choose(list(sheets), default, "sheet", contents.notes)
    header = headers.get(name)
    if header is None:
        raise NLUError(f"{source.path}: {NO_HEADER}")
    add_rows(sheets[name], header, contents)
    return contents


def _sheets(path: Path) -> dict[str, list[Row]]:
    """The filled rows of each sheet that has any."""
    try:
        import openpyxl
    except ImportError:
        raise NLUError(f"{path}: reading xlsx needs openpyxl. Run: pip install openpyxl") from None

    # openpyxl warns of styles and extensions that it would drop on saving.
    with open_zip(path), warnings.catch_warnings(action="ignore"):
        try:
            book = openpyxl.load_workbook(
                io.BytesIO(read_bytes(path)), read_only=True, data_only=True, keep_links=False
            )
            sheets = {sheet.title: list(_rows(sheet, path)) for sheet in book.worksheets}
        except (LookupError, OSError, SyntaxError, TypeError, AttributeError) as error:
            raise NLUError(
                f"{path}: this is no readable workbook ({excerpt(str(error))}). "
                "Save it again as .xlsx."
            ) from None
    return {name: rows for name, rows in sheets.items() if rows}


def _rows(sheet: Any, path: Path) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs declare a wrong size, which would hide rows.
    count = 0
    for number, cells in enumerate(islice(sheet.iter_rows(), _MAX_ROWS), 1):
        origin = f"{path}#{excerpt(sheet.title)}:{number}"
        count += len(cells)
        if count > MAX_CELLS:
            raise NLUError(
                f"{origin}: the sheet has more than {MAX_CELLS:,} cells. Remove unused columns."
            )
        if any(cell.value is not None for cell in cells):
            yield Row(origin, [_text(cell) for cell in cells])


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date | time | timedelta) or cell.data_type == "e":
        return Converted(value)
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(value)
