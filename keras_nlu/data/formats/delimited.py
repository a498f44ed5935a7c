"""CSV and TSV. The separator is the one with which a header appears, or else the steadiest."""

from collections.abc import Iterator
from itertools import islice

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats.common.headers import HEADER_ROWS, find_header
from keras_nlu.data.formats.common.tables import add_rows, is_training_table
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.rows import (
    NO_SEPARATOR,
    SEPARATORS,
    Row,
    split_line,
    split_rows,
    usual_width,
)
from keras_nlu.data.sources.source import Source

NAME = "csv"
SUFFIXES = (".csv", ".tsv")

_ROWS_TO_RECOGNISE = 1_000


def recognises(source: Source) -> bool:
    if not (source.is_file(*SUFFIXES) or source.is_plain()):
        return False
    return is_training_table(list(islice(_rows(source, Notes()), _ROWS_TO_RECOGNISE)))


def read(source: Source) -> Contents:
    contents = Contents()
    if rows := list(_rows(source, contents.notes)):
        add_rows(rows, contents)
    return contents


def _rows(source: Source, notes: Notes) -> Iterator[Row]:
    lines = [line for _, line in source.lines[:HEADER_ROWS]]
    separator, width = _separator(lines)
    rows = split_rows(source.text, source.path, separator, width, notes)
    return (row for row in rows if not row.line.startswith("sep="))


def _separator(lines: list[str]) -> tuple[str, int]:
    """The separator, and the number of columns."""
    headed = {}
    for separator in SEPARATORS:
        rows = [Row("", split_line(line, separator)) for line in lines]
        header = find_header([row for row in rows if row.filled()])
        if header is not None and (header.names_both() or len(header.row.cells) > 1):
            headed[separator] = (header.names_both(), len(header.row.cells))
    if headed:
        separator = max(headed, key=headed.__getitem__)
        return separator, headed[separator][1]
    header = find_header([Row("", split_line(line, NO_SEPARATOR)) for line in lines])
    if header is not None and not any(each in header.row.cells[0] for each in SEPARATORS):
        return NO_SEPARATOR, 1  # In a table of one column, a comma is part of the text.
    separator = max(SEPARATORS, key=lambda each: usual_width(lines, each)[1])
    return separator, usual_width(lines, separator)[0]
