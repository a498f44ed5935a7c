"""Finding the data in a folder, such as a Rasa project."""

import re
from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import Path

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats import Format, JointFormat, recognise
from keras_nlu.data.source import Source
from keras_nlu.errors import NLUError

MAX_ENTRIES = 20_000

_RASA_PROJECT = ("domain.yml", "domain.yaml", "domain", "config.yml", "config.yaml")
_HELD_OUT = re.compile(r"(?<![a-z])(?:tests?|testing|dev|val|valid|validate|validation)(?![a-z])")


@dataclass
class Found:
    """The data under one path."""

    path: Path
    files: list[tuple[Source, Format | JointFormat]] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)

    def report(self, companions: Set[Path]) -> Contents:
        """A note of what was skipped, and wasn't read after all with another file."""
        contents = Contents()
        for path in self.skipped:
            if path.resolve() not in companions:
                name = path.relative_to(self.path).as_posix()
                contents.notes.add_name(str(self.path), "these are not read as training data", name)
        return contents


def search(folder: Path, forced: Format | JointFormat | None) -> Found:
    """Each file or folder of a known format, in the order of their names."""
    found = Found(folder)
    start = folder
    if (folder / "data").is_dir() and any((folder / name).exists() for name in _RASA_PROJECT):
        start = folder / "data"
        found.skipped = [path for path in _entries(folder) if path.name != "data"]
    waiting = [start]
    while waiting:
        if len(waiting) + len(found.files) + len(found.skipped) > MAX_ENTRIES:
            raise NLUError(
                f"{folder}: this holds more than {MAX_ENTRIES:,} files. Pass the data's own folder."
            )
        source = Source(path := waiting.pop())
        reader = recognise(source)
        if reader is not None and forced in (None, reader):
            found.files.append((source, reader))
        elif path.is_dir() and (path == start or not path.is_symlink()):
            waiting += reversed(_entries(path))
        else:
            found.skipped.append(path)
    _check(found, forced)
    return found


def _entries(folder: Path) -> list[Path]:
    # Names that start so are hidden files, caches, macOS's extras and Excel's locks.
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "__", "~$")))


def _check(found: Found, forced: Format | JointFormat | None) -> None:
    if not found.files:
        kind = "a known format" if forced is None else f"the format {forced.NAME}"
        raise NLUError(f"{found.path}: no file here has {kind}. Pass the data's own path.")
    names = [source.path.relative_to(found.path).as_posix() for source, _ in found.files]
    held_out = [name for name in names if _HELD_OUT.search(name.lower())]
    if held_out and (others := sorted(set(names) - set(held_out))):
        raise NLUError(
            f"{found.path}: {held_out[0]} looks like test data, which must stay apart from "
            f"{others[0]}. Pass the files that you want by name."
        )
