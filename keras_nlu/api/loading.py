"""`load`."""

import os
from pathlib import Path

from keras_nlu.api.nlu import NLU, PathLike
from keras_nlu.errors import NLUError
from keras_nlu.export.saved_model.folder import checked_bundle
from keras_nlu.framework import import_keras
from keras_nlu.runtime.bundle import damaged
from keras_nlu.runtime.litert import read_tflite
from keras_nlu.runtime.parser import Parser


def load(path: PathLike) -> NLU:
    """Opens a `.tflite` (without importing TensorFlow), a `.keras` file or a SavedModel.

    A folder of numbered SavedModels gives the latest. No Python code in a model is run.
    """
    path = Path(path)
    if os.path.isdir(path):  # noqa: PTH112 (unlike `is_dir`, it raises nothing)
        folder, bundle = checked_bundle(path)
        import_keras("opening a SavedModel")
        from keras_nlu.export.saved_model.reader import SavedNetwork

        return NLU(Parser(bundle, SavedNetwork(folder, folder)))
    try:
        with path.open("rb") as file:
            start = file.read(8)
        content = path.read_bytes() if start[4:] == b"TFL3" else None
    except OSError as error:
        raise NLUError(
            f"{path}: can't be read ({error.strerror}); give the path of a .tflite, a .keras file "
            "or a SavedModel's folder"
        ) from None
    if content is not None:
        return NLU(read_tflite(content, path))
    if not start.startswith(b"PK"):
        raise damaged(path)
    import_keras("opening a .keras file")
    from keras_nlu.training.training import reopen

    return NLU(*reopen(path))
