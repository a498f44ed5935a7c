"""Opens each kind of model file, importing only what that kind needs."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from keras_nlu.errors import NLUError
from keras_nlu.export.saved_model.folder import checked_bundle
from keras_nlu.framework import import_keras
from keras_nlu.runtime.bundle import damaged
from keras_nlu.runtime.litert import read_tflite
from keras_nlu.runtime.parser import Parser

if TYPE_CHECKING:
    from keras_nlu.models import JointModel


def open_model(path: Path) -> tuple[Parser, "JointModel | None"]:
    if os.path.isdir(path):  # noqa: PTH112 (unlike `is_dir`, it raises nothing)
        folder, bundle = checked_bundle(path)
        import_keras("opening a SavedModel")
        from keras_nlu.export.saved_model.reader import SavedNetwork

        return Parser(bundle, SavedNetwork(folder, folder)), None
    if (content := read_if_tflite(path)) is not None:
        return read_tflite(content, path), None
    import_keras("opening a .keras file")
    from keras_nlu.models.keras_file import reopen

    return reopen(path)


def read_if_tflite(path: Path) -> bytes | None:
    """A `.tflite`'s bytes, or `None` for what may be a `.keras` file. It refuses any other."""
    try:
        with path.open("rb") as file:
            start = file.read(8)
        if start[4:] == b"TFL3":
            return path.read_bytes()
    except OSError as error:
        raise NLUError(
            f"{path}: can't be read ({error.strerror}); give the path of a .tflite, a .keras file "
            "or a SavedModel's folder"
        ) from None
    if not start.startswith(b"PK"):
        raise damaged(path)
    return None
