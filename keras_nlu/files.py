"""Writing a file or a folder so that no reader ever finds half of it, and where caches lie."""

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
        _try_writing_beside(path)


def check_folder(path: Path) -> bool:
    """Refuses a folder that can't be written, and says whether it is new or empty."""
    with _writing(path):
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            return False
        _try_writing_beside(path)
        return True


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a path to write to, which takes the place of `path` only if the block succeeds.

    The draft lies in a hidden folder whose name is no number, so TF Serving passes it over. A draft
    that is a folder can take the place only of an empty one.
    """
    with _writing(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".keras-nlu-") as folder:
            draft = Path(folder) / f"draft{path.suffix}"
            yield draft
            for written in filter(Path.is_file, Path(folder).rglob("*")):
                with written.open("r+b") as file:
                    os.fsync(file.fileno())
            draft.replace(target)


def cache_folder() -> Path:
    """Ours, in Hugging Face's cache of assets, which `HF_HOME` moves."""
    from huggingface_hub.constants import HF_ASSETS_CACHE

    return Path(HF_ASSETS_CACHE, "keras-nlu")


def identity(name: object) -> object:
    """A setting, for a cache's key. A model on disk is known by its files' sizes and times."""
    if not isinstance(name, str | os.PathLike) or not (path := Path(name).resolve()).exists():
        return str(name)
    files = [path] if path.is_file() else sorted(filter(Path.is_file, path.iterdir()))
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def _try_writing_beside(path: Path) -> None:
    nearest = next(folder for folder in path.absolute().parents if folder.exists())
    tempfile.TemporaryFile(dir=nearest).close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NLUError(
            f"{path}: can't be written ({error.strerror or error}); check the folder, its "
            "permissions and the free space"
        ) from error
