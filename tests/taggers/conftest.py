import pytest

from tests.taggers.patterns import glove_text


@pytest.fixture(scope="session")
def vectors(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "glove.txt"
    path.write_text(glove_text())
    return path
