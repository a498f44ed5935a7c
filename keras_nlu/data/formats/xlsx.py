"""Excel workbooks."""

from collections.abc import Sequence

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats.common.headers import find_header
from keras_nlu.data.formats.common.layouts import find_layout
from keras_nlu.data.formats.common.tables import add_rows, is_training_table
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.rows import Row
from keras_nlu.data.sources.source import Source
from keras_nlu.errors import NLUError

NAME = "xlsx"
SUFFIXES = (".xlsx", ".xlsm")


def recognises(source: Source) -> bool:
    return source.is_file(*SUFFIXES) and any(map(is_training_table, source.sheets.values()))


def read(source: Source) -> Contents:
    contents, sheets = Contents(), source.sheets
    if sheets:
        default = max(sheets, key=lambda name: _rank(sheets[name]))
        add_rows(sheets[source.choose(list(sheets), default, "sheet", contents.notes)], contents)
    return contents


def _rank(rows: Sequence[Row]) -> int:
    """How surely a sheet holds the examples."""
    header = find_header(rows)
    if header is not None and header.names_both():
        return 3
    if is_training_table(rows):
        return 2
    try:
        find_layout(rows, Notes())
    except NLUError:
        return 0
    return 1
