"""Keeps the start-up messages of native libraries off the user's terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from keras_nlu.locks import fork_safe_lock

_STDERR = 2
_lock = fork_safe_lock()


@contextmanager
def native_logs_hidden() -> Iterator[None]:
    """Discards stderr. TensorFlow and LiteRT write their first lines before any setting applies."""
    with _lock, open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        if sys.stderr is not None:
            sys.stderr.flush()
        saved = os.dup(_STDERR)
        os.dup2(nowhere.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(saved, _STDERR)
            os.close(saved)
