"""Writing a file or a folder so that no reader ever finds half of it, and where caches lie."""

import os
import shutil
import stat
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from keras_nlu.errors import NLUError

_DRAFTS = ".keras-nlu-"
_ABANDONED_SECONDS = 24 * 3600


def check_output(path: Path, *suffixes: str) -> None:
    """Refuses, before any long work, a path that has another suffix or can't be written."""
    if path.suffix not in suffixes:
        raise NLUError(f"{path}: the file's name must end in {' or '.join(suffixes)}")
    with _writing(path):
        if path.is_dir():
            raise NLUError(f"{path}: this is a folder; give the name of a file")
        _check_writable(path)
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
    that is a folder can take the place only of an empty one. The new file has the old one's
    permissions, and drafts that a killed process left beside it are removed.
    """
    with _writing(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        _check_writable(path)
        _remove_abandoned_drafts(target.parent)
        with _draft_folder(target.parent) as folder:
            draft = folder / f"draft{path.suffix}"
            yield draft
            for written in filter(Path.is_file, folder.rglob("*")):
                with written.open("r+b") as file:
                    os.fsync(file.fileno())
            _copy_permissions(target, draft)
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


def _check_writable(path: Path) -> None:
    """Renaming would replace a read-only file, since it asks only for the folder's permission."""
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise NLUError(f"{path}: this file is read-only; make it writable, or give another name")


def _copy_permissions(old: Path, new: Path) -> None:
    if not old.exists():
        return
    status = old.stat()
    if sys.platform != "win32":
        for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
            with suppress(OSError):  # only root can give a file away
                os.chown(new, owner, group)
    with suppress(PermissionError):  # a FAT card has no modes
        new.chmod(stat.S_IMODE(status.st_mode))


@contextmanager
def _draft_folder(parent: Path) -> Iterator[Path]:
    """A new hidden folder, locked for as long as this process uses it."""
    while True:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory("", _DRAFTS, parent)))
            with suppress(OSError):  # where there are no locks, no one removes it either
                stack.enter_context(_locked(folder, wait=True))
            if folder.exists():  # else another process took it for abandoned before it was locked
                yield folder
                return


def _remove_abandoned_drafts(parent: Path) -> None:
    for folder in parent.glob(f"{_DRAFTS}*"):
        with suppress(OSError), _locked(folder, wait=False):
            shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path, wait: bool) -> Iterator[None]:
    """Raises `OSError` if the folder is in use. The system drops a killed process's lock."""
    if sys.platform == "win32":  # it can't lock a folder, so only an old one counts as free
        if time.time() - folder.stat().st_mtime < _ABANDONED_SECONDS:
            raise BlockingIOError
        yield
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            yield
        finally:
            os.close(descriptor)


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
