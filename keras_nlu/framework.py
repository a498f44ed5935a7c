"""Imports Keras, for the parts that need it."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from keras_nlu.errors import NLUError
from keras_nlu.quiet import native_logs_hidden


def import_keras(purpose: str) -> None:
    """Starts Keras without its backend's notices."""
    if not all(map(find_spec, ("keras", "keras_hub"))):
        raise NLUError(
            f"{purpose} needs the full keras-nlu package, and only its runtime is installed; "
            "run `pip install .` in the project's folder"
        )
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    # Otherwise each training step returns its memory to the system, and has it cleared again.
    os.environ.setdefault("TF_CPU_ALLOCATOR_USE_BFC", "true")
    os.environ.setdefault("TRANSFORMERS_NO_ADVISORY_WARNINGS", "1")
    with native_logs_hidden(), _no_collection():
        import keras

        keras.ops.zeros(())  # the first operation looks for devices


@contextmanager
def _no_collection() -> Iterator[None]:
    """The import makes a million lasting objects, which the collector would scan many times."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
