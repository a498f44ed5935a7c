"""`load`."""

from pathlib import Path

from keras_nlu.api.nlu import NLU, PathLike
from keras_nlu.api.opening import open_model


def load(path: PathLike) -> NLU:
    """Opens a `.tflite` (without importing TensorFlow), a `.keras` file or a SavedModel.

    A folder of numbered SavedModels gives the latest. No Python code in a model is run.

    Example:
        >>> import keras_nlu
        >>> nlu = keras_nlu.load("nlu.tflite")
        >>> nlu.parse("set a timer for ten minutes").slots[0].value
        600
    """
    return NLU(*open_model(Path(path)))
