"""Both wheels carry the tables and templates that the parser reads."""

import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("project", ["pyproject.toml", "export/runtime/pyproject.toml"])
def test_every_data_file_of_the_runtime_is_packaged(project):
    settings = tomllib.loads((ROOT / project).read_text("utf-8"))["tool"]["setuptools"]
    package = ROOT / "keras_nlu"
    packaged = {path for one in settings["package-data"]["keras_nlu"] for path in package.glob(one)}
    needed = {path for path in package.glob("runtime/**/*.*") if path.suffix not in (".py", ".pyc")}
    assert needed and needed - packaged == set()
