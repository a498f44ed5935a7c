"""Notices that files were saved, by looking at them a few times a second.

Unlike the system's events, this also sees a save by renaming, a file that doesn't exist yet, and a
folder on a network or in a container.
"""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from keras_nlu.cli.display import harmless

_POLL_SECONDS = 0.25
_SETTLING_POLLS = 8
_MAX_FILES = 20_000  # in one folder; a larger one is refused as data

Stamp = tuple[int, int, int, int] | None


class Watcher:
    """Watches files, and the files in folders, from the moment that it is made."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._seen = {path: stamps(path) for path in paths}

    def add(self, paths: Iterable[Path]) -> None:
        self._seen |= {path: stamps(path) for path in paths if path not in self._seen}

    def wait(self) -> None:
        """Returns once something differs from when this last returned, and is at rest."""
        while (now := self._look()) == self._seen:
            time.sleep(_POLL_SECONDS)
        for _ in range(_SETTLING_POLLS):  # an editor may empty or move a file before it writes
            time.sleep(_POLL_SECONDS)
            before, now = now, self._look()
            if now == before:
                break
        self._seen = now

    def _look(self) -> dict[Path, dict[Path, Stamp]]:
        return {path: stamps(path) for path in self._seen}


def tell(line: str) -> None:
    """Gives the news of a command that stays running."""
    print(harmless(line), file=sys.stderr, flush=True)


def stamps(path: Path) -> dict[Path, Stamp]:
    """For the file, or each file of the folder, what changes when it is saved."""
    return {file: _stamp(file) for file in (path, *islice(_files(path), _MAX_FILES))}


def _files(folder: Path) -> Iterator[Path]:
    """Without hidden files, caches and Excel's locks, which aren't read as data."""
    for parent, folders, names in os.walk(folder):
        for entries in (folders, names):
            entries[:] = sorted(one for one in entries if not one.startswith((".", "__", "~$")))
        yield from (Path(parent, name) for name in names)


def _stamp(file: Path) -> Stamp:
    try:
        if file.is_dir():  # its own time changes with each hidden file
            return None
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
