"""Keeps annotations on disk, so that each utterance is annotated once."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from os import PathLike
from pathlib import Path

from keras_nlu.annotators.classes import Annotation, Annotator, Utterances, checked_answer
from keras_nlu.errors import NLUError
from keras_nlu.files import cache_folder

Folder = str | PathLike[str]

_CHUNK = 256
_LOCK_SECONDS = 60
_TABLE = """CREATE TABLE IF NOT EXISTS annotations (
    annotator TEXT, words TEXT, classes TEXT, PRIMARY KEY (annotator, words)
) WITHOUT ROWID"""


class CachedAnnotator:
    """Calls `annotator` only for utterances that it has never been given.

    Answers are stored a few hundred at a time, so an interrupted run resumes. Processes may share
    a folder.

    Args:
        annotator: Any annotator.
        key: Names the annotator and its settings. Change it whenever the answers would change.
        folder: Where `annotations.sqlite` lies. By default, in Hugging Face's cache of assets.
    """

    def __init__(self, annotator: Annotator, key: str, folder: Folder | None = None) -> None:
        self.annotator = annotator
        self.key = key
        self.folder = folder

    def __call__(self, utterances: Utterances) -> list[list[Annotation]]:
        from rich.console import Console
        from rich.progress import track

        wanted = dict.fromkeys(map(tuple, utterances))
        known = self._read(list(wanted))
        missing = sorted((words for words in wanted if words not in known), key=len)
        console = Console(stderr=True)
        hidden = len(missing) <= _CHUNK or not console.is_terminal
        starts = range(0, len(missing), _CHUNK)
        for start in track(starts, "Annotating", console=console, transient=True, disable=hidden):
            chunk = missing[start : start + _CHUNK]
            known |= self._read(chunk)  # another process may have got there first
            if new := [words for words in chunk if words not in known]:
                answers = dict(zip(new, checked_answer(self.annotator, new), strict=True))
                self._write(answers)
                known |= answers
        return [list(known[tuple(words)]) for words in utterances]

    def _read(self, utterances: list[tuple[str, ...]]) -> dict[tuple[str, ...], list[Annotation]]:
        query = "SELECT classes FROM annotations WHERE annotator = ? AND words = ?"
        with self._database() as database:
            return {
                words: [Annotation(*pair) for pair in json.loads(classes)]
                for words in utterances
                for (classes,) in database.execute(query, (self.key, json.dumps(words)))
            }

    def _write(self, answers: dict[tuple[str, ...], list[Annotation]]) -> None:
        rows = [(self.key, json.dumps(words), json.dumps(row)) for words, row in answers.items()]
        with self._database() as database:
            database.executemany("INSERT OR IGNORE INTO annotations VALUES (?, ?, ?)", rows)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        folder = cache_folder() if self.folder is None else Path(self.folder)
        path = folder.expanduser() / "annotations.sqlite"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(path, timeout=_LOCK_SECONDS)) as database, database:
                database.execute(_TABLE)
                yield database
        except (OSError, sqlite3.Error) as error:
            raise NLUError(
                f"{path}: the cache of annotations can't be used ({error}); check the folder's "
                "permissions and free space, delete the file if it is damaged, or choose another "
                "folder"
            ) from error
