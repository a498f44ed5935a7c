"""The one place where a data file becomes text."""

from pathlib import Path

from keras_nlu.errors import NLUError

MAX_FILE_BYTES = 100_000_000


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, without a byte-order mark and with `\\n` ending each line."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise NLUError(f"{path}: this is not a regular file. Put the data in a file.")
        if size > MAX_FILE_BYTES:
            raise NLUError(
                f"{path}: the file has {size:,} bytes and the limit is {MAX_FILE_BYTES:,}. "
                "Split it and pass the parts as a list."
            )
        # Files that were joined end to end have a mark at the start of each part.
        return path.read_text(encoding="utf-8-sig").replace("\n\ufeff", "\n")
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        raise NLUError(f"{path}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from None
    except OSError as error:
        raise NLUError(
            f"{path}: can't be read ({error.strerror}). Check the path and its permissions."
        ) from None


def read_lines(path: Path) -> list[tuple[int, str]]:
    """Each line that isn't blank, with its number from 1."""
    # str.splitlines would also cut at U+2028 and the like, which may stand inside an utterance.
    lines = read_text(path).split("\n")
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
