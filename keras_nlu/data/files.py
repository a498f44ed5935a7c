"""The one place where a data file becomes text."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from keras_nlu.errors import NLUError

MAX_FILE_BYTES = 100_000_000


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turns the operating system's refusals into `NLUError`."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise NLUError(f"{path}: there is no such file or folder. Check the path.") from None
    except OSError as error:
        raise NLUError(
            f"{error.filename or path}: can't be read ({error.strerror}). "
            "Check the path and its permissions."
        ) from None


def read_bytes(path: Path) -> bytes:
    with reading(path):
        size = path.stat().st_size
        if not path.is_file():
            raise NLUError(f"{path}: this is not a regular file. Put the data in a file.")
        if size > MAX_FILE_BYTES:
            raise NLUError(
                f"{path}: the file has {size:,} bytes and the limit is {MAX_FILE_BYTES:,}. "
                "Split it and pass the parts as a list."
            )
        return path.read_bytes()


def decode(data: bytes, name: str) -> str:
    """UTF-8 as text, without a byte-order mark and with `\\n` ending each line."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise NLUError(f"{name}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    # Files that were joined end to end have a mark at the start of each part.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), str(path))


def split_lines(text: str) -> list[tuple[int, str]]:
    """Each line that isn't blank, with its number from 1."""
    # str.splitlines would also cut at U+2028 and the like, which may stand inside an utterance.
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def read_lines(path: Path) -> list[tuple[int, str]]:
    return split_lines(read_text(path))
