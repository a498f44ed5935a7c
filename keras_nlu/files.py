"""Writing a file so that a failure leaves the old one whole."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from keras_nlu.errors import NLUError


def check_output(path: Path, *suffixes: str) -> None:
    """Refuses, before any long work, a path that has another suffix or can't be written."""
    if path.suffix not in suffixes:
        raise NLUError(f"{path}: the file's name must end in {' or '.join(suffixes)}")
    with _writing(path):
        if path.is_dir():
            raise NLUError(f"{path}: this is a folder; give the name of a file")
        nearest = next(folder for folder in path.absolute().parents if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only if the block succeeds."""
    with _writing(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".keras-nlu-") as folder:
            draft = Path(folder) / path.name
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NLUError(
            f"{path}: can't be written ({error.strerror or error}); check the folder, its "
            "permissions and the free space"
        ) from error
