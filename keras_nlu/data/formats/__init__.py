"""The file formats. To add one, write a module that fits `Format` and list it in `FORMATS`."""

from pathlib import Path
from typing import Protocol

from keras_nlu.data.contents import Contents
from keras_nlu.data.formats import json_lines, rasa_json, rasa_yaml, seq_folder, word_tag
from keras_nlu.errors import NLUError


class Format(Protocol):
    """What a format's module offers."""

    DESCRIPTION: str
    """Its name in the message for a file of an unknown kind."""

    def recognises(self, path: Path) -> bool: ...

    def read(self, path: Path) -> Contents: ...


FORMATS: tuple[Format, ...] = (json_lines, rasa_json, rasa_yaml, seq_folder, word_tag)


def read_path(path: Path) -> Contents:
    """Read a file or a folder with the first format that recognises it."""
    try:
        path.stat()
        reader = next((each for each in FORMATS if each.recognises(path)), None)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise NLUError(f"{path}: there is no such file or folder. Check the path.") from None
    except OSError as error:
        raise NLUError(
            f"{path}: can't be read ({error.strerror}). Check the path and its permissions."
        ) from None
    if reader is None:
        kind = "folder" if path.is_dir() else "file"
        known = "; ".join(each.DESCRIPTION for each in FORMATS)
        raise NLUError(f"{path}: this kind of {kind} is unknown. Pass one of these: {known}.")
    contents = reader.read(path)
    if contents.is_empty():
        raise NLUError(f"{path}: there are no examples. Add some, or leave this path out.")
    return contents
