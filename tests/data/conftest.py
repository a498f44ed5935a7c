import json
import warnings

import pytest

from keras_nlu.data import load_dataset


@pytest.fixture
def write(tmp_path):
    """Writes text as it is, and anything else as indented JSON."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, str) else json.dumps(content, indent=1)
        path.write_bytes(text.encode())
        return path

    return write


@pytest.fixture
def read():
    """Gives a data set and its warnings."""

    def read(source, format=None):
        with warnings.catch_warnings(record=True, action="always") as caught:
            dataset = load_dataset(source, format)
        return dataset, [str(warning.message) for warning in caught]

    return read


@pytest.fixture
def slots():
    """Gives the name and the text of each slot of an example."""
    return lambda example: [(s.name, example.text[s.start : s.end]) for s in example.slots]
