"""From paths to what they hold: each file's format is found, and then it is read."""

import os
from collections.abc import Sequence
from pathlib import Path

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats import delimited
from keras_nlu.data.formats.registry import (
    FORMATS,
    Format,
    JointFormat,
    by_suffix,
    named,
    recognise,
)
from keras_nlu.data.grammar.repository import language_folders
from keras_nlu.data.loading.folders import Found, search
from keras_nlu.data.messages import excerpt, quote
from keras_nlu.data.sources.files import reading
from keras_nlu.data.sources.source import Source
from keras_nlu.errors import NLUError


def read_paths(paths: Sequence[Path], format: str | None) -> list[list[Contents]]:
    """For each path, the contents of its files."""
    forced = None if format is None else named(format)
    found = [_find(_source(path), forced) for path in paths]
    files = [file for each in found for file in each.files]
    read: dict[Source, Contents] = {}
    for source, reader in files:
        if isinstance(reader, Format):
            with reading(source.path):
                read[source] = reader.read(source)
        elif source not in read:
            together = [other for other, its_reader in files if its_reader is reader]
            read |= {other: Contents() for other in together}
            with reading(source.path):
                read[source] = reader.read_together(together)
        if source.part is not None and not source.has_parts:
            raise NLUError(
                f"{source.path}: this has no splits, sheets or languages to choose from. "
                f"Remove {quote('#' + source.part)} from the path."
            )
        if isinstance(reader, Format) and read[source].is_empty():
            if source.path in paths:
                raise _empty(source)
            read[source].notes.add_name(str(source.path), "these files are empty", source.path.name)
        read[source].notes.update(source.notes)
        read[source].files.append(source.path)
    used = {path.resolve() for contents in read.values() for path in contents.files}
    return [[*(read[source] for source, _ in each.files), each.report(used)] for each in found]


def _source(path: Path) -> Source:
    if "\0" in str(path):
        raise NLUError(f"{excerpt(str(path))}: there is no such file or folder. Check the path.")
    name, _, part = path.name.rpartition("#")
    if name and not os.path.lexists(path) and os.path.lexists(path.parent / name):
        return Source(path.parent / name, part)
    return Source(path)


def _find(source: Source, forced: Format | JointFormat | None) -> Found:
    with reading(source.path):
        source.path.stat()
        if source.path.is_dir() and (source.part is None or language_folders(source.path)):
            return search(source, forced)
        reader = forced or recognise(source) or by_suffix(source)
        if reader is None and source.is_plain() and not source.lines:
            raise _empty(source)
        if reader is None and source.is_plain() and all("\t" in line for _, line in source.lines):
            reader = delimited
    if reader is None:
        raise NLUError(
            f"{source.path}: the format of this file is unknown. Pass a .jsonl, .yml, .json, .md, "
            ".csv, .xlsx or .zip file of training data, a CoNLL file or a folder with seq.in; "
            f"or name its format: {', '.join(FORMATS)}."
        )
    return Found(source.path, [(source, reader)])


def _empty(source: Source) -> NLUError:
    return NLUError(f"{source.path}: there are no examples. Add some, or leave this path out.")
