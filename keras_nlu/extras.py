"""The error for an optional dependency that isn't installed."""

from importlib.util import find_spec

from keras_nlu.errors import NLUError


def require(extra: str, purpose: str, *modules: str) -> None:
    """Refuses, naming the extra to install, unless all of `modules` can be imported."""
    if missing := [name for name in modules if find_spec(name) is None]:
        raise NLUError(
            f"{purpose} needs {', '.join(missing)}, from the extra [{extra}]; run "
            f'`pip install ".[{extra}]"` in the project\'s folder'
        )
