import pytest

import keras_nlu


@pytest.fixture(scope="session")
def source(files):
    """The Keras model that `report` is of, with a list that was set after training."""
    nlu = keras_nlu.load(files / "small.keras")
    nlu.set_list("genre", {"Swing": ["jazz"], "Rock": []}, closed=True)
    return nlu


@pytest.fixture(scope="session")
def report(source, tmp_path_factory, slow):
    return source.export(tmp_path_factory.mktemp("serving") / "a é" / "1", format="saved_model")
