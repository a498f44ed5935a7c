"""CSV and TSV. The separator is the one with which a header appears."""

import csv
from collections.abc import Iterator

from keras_nlu.data.contents import Contents
from keras_nlu.data.source import Source
from keras_nlu.data.tables import HEADER_ROWS, NO_HEADER, Header, Row, add_rows, find_header
from keras_nlu.errors import NLUError

NAME = "csv"

_SEPARATORS = ",;\t|"


def recognises(source: Source) -> bool:
    if source.is_file(".csv", ".tsv"):
        return True
    found = _header(source) if source.is_plain() else None
    return found is not None and found[0].has_intent


def read(source: Source) -> Contents:
    contents = Contents()
    found = _header(source)
    if found is None:
        raise NLUError(f"{source.path}: {NO_HEADER}")
    header, separator = found
    add_rows(_rows(source, separator, header), header, contents)
    return contents


def _header(source: Source) -> tuple[Header, str] | None:
    found = []
    for separator in _SEPARATORS:
        # Line by line, so that a stray quote in a title can't hide the header.
        rows = (
            Row(f"{source.path}:{number}", _cells(line, separator))
            for number, line in source.lines[:HEADER_ROWS]
        )
        if header := find_header(rows):
            found.append((header, separator))
    return max(found, key=lambda each: (each[0].has_intent, len(each[0].row.cells)), default=None)


def _cells(line: str, separator: str) -> list[str]:
    line = line[: csv.field_size_limit()].rstrip(" ")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _rows(source: Source, separator: str, header: Header) -> Iterator[Row]:
    for first, line in source.lines:
        row = Row(f"{source.path}:{first}", _cells(line, separator))
        yield row
        if row == header.row:
            break
    lines = (line.rstrip(" ") + "\n" for line in source.text.split("\n")[first:])
    # In a table of one column, a comma is part of the text.
    separator = separator if len(header.row.cells) > 1 else "\0"
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = first + 1
    try:
        for cells in reader:
            yield Row(f"{source.path}:{number}", cells)
            number = first + reader.line_num + 1
    except csv.Error as error:
        raise NLUError(
            f"{source.path}:{number}: this row can't be split into cells ({error}). Put a cell "
            'that starts with a quote in quotes, and double those in it: """Help"" by the Beatles".'
        ) from None
