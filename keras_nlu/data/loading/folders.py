"""Finding the data in a folder, such as a Rasa project or Home Assistant's repository."""

import re
from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import Path

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats import delimited, xlsx
from keras_nlu.data.formats.registry import Format, JointFormat, by_suffix, recognise
from keras_nlu.data.grammar.repository import DEFINITION_FOLDERS, language_folders
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.source import Source
from keras_nlu.errors import NLUError

MAX_ENTRIES = 20_000

_RASA_PROJECT = ("domain.yml", "domain.yaml", "domain", "config.yml", "config.yaml")
_HELD_OUT = re.compile(r"(?<![a-z])(?:tests?|testing|dev|val|valid|validate|validation)(?![a-z])")
_MEANT_AS_DATA = re.compile(
    r"^[ \t-]*(?:nlu|examples|sentences|utterances|lists|expansion_rules):"
    r'|"(?:rasa_nlu_data|interactionModel|utterances|intents)"\s*:',
    re.MULTILINE,
)


@dataclass
class Found:
    """The data under one path."""

    path: Path
    files: list[tuple[Source, Format | JointFormat]] = field(default_factory=list)
    skipped: list[Path] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)

    def report(self, read: Set[Path]) -> Contents:
        """A note of what was skipped, and wasn't read after all with another file."""
        for path in self.skipped:
            if path.resolve() not in read:
                name = path.relative_to(self.path).as_posix()
                self.notes.add_name(str(self.path), "these are not read as training data", name)
        return Contents(notes=self.notes)


def search(folder: Source, forced: Format | JointFormat | None) -> Found:
    """Each file or folder of a known format, in the order of their names."""
    found = Found(folder.path)
    starts = _starts(folder, found)
    waiting = starts[::-1]
    while waiting:
        if len(waiting) + len(found.files) + len(found.skipped) > MAX_ENTRIES:
            raise NLUError(
                f"{found.path}: this holds more than {MAX_ENTRIES:,} files. "
                "Pass the data's own folder."
            )
        source = Source(path := waiting.pop())
        reader = _recognised(source)
        if reader is not None and forced in (None, reader):
            found.files.append((source, reader))
        elif path.is_dir() and (path in starts or not path.is_symlink()):
            waiting += reversed(_entries(path))
        else:
            found.skipped.append(path)
    if not found.files:
        _take_sheets(found, forced)
    _check(found, forced)
    return found


def _starts(folder: Source, found: Found) -> list[Path]:
    """Where a project keeps its data. The rest of it is noted as skipped."""
    path = folder.path
    if (path / "data").is_dir() and any((path / name).exists() for name in _RASA_PROJECT):
        found.skipped = [entry for entry in _entries(path) if entry.name != "data"]
        return [path / "data"]
    if languages := language_folders(path):
        chosen = languages[folder.choose(list(languages), "en", "language", found.notes)]
        others = [
            entry
            for entry in _entries(path)
            if entry.name not in DEFINITION_FOLDERS
            and entry not in (*languages.values(), chosen.parent)
        ]
        found.skipped = [entry for entry in others if entry.is_dir()]
        return [chosen, *(entry for entry in others if not entry.is_dir())]
    return [path]


def _recognised(source: Source) -> Format | JointFormat | None:
    """A file that can't be parsed is a stray one, unless it was plainly meant as data."""
    try:
        return recognise(source)
    except NLUError:
        if source.is_file(".yml", ".yaml", ".json") and _MEANT_AS_DATA.search(source.text):
            raise
        return None


def _take_sheets(found: Found, forced: Format | JointFormat | None) -> None:
    """Sheets with no telling header could be anything, so they count only without other data."""
    for source in map(Source, list(found.skipped)):
        reader = by_suffix(source)
        if reader is not None and reader in (delimited, xlsx) and forced in (None, reader):
            found.files.append((source, reader))
            found.skipped.remove(source.path)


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
