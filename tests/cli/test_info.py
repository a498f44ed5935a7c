"""`keras-nlu info` and `--version`."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

import keras_nlu

FORMATS = Path(__file__).parents[1] / "formats"


@pytest.fixture(scope="module")
def info(command, tmp_path_factory):
    """The command, where it can't import a training framework."""
    blockers = tmp_path_factory.mktemp("blockers")
    for name in ("tensorflow", "keras"):
        (blockers / f"{name}.py").write_text("raise SystemExit('imported')")
    path = os.pathsep.join([str(blockers), os.environ.get("PYTHONPATH", ".")])
    return lambda *arguments: command("info", *arguments, env=os.environ | {"PYTHONPATH": path})


def test_the_version_is_printed(command):
    assert command("--version") == (0, f"keras-nlu {keras_nlu.__version__}\n", "")


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("name", ["edge.tflite", "edge.keras", "saved_model.zip"])
def test_each_kind_of_old_file_shows_the_text_that_it_holds(info, tmp_path, version, name):
    archive = path = FORMATS / str(version) / name
    size = path.stat().st_size
    if name == "saved_model.zip":
        with zipfile.ZipFile(path) as folder:
            size = sum(entry.file_size for entry in folder.infolist())
        shutil.unpack_archive(path, tmp_path / "1")
        archive, path = tmp_path / "1/assets.extra/keras_nlu.zip", tmp_path
    with zipfile.ZipFile(archive) as assets:
        manifest, lists = (
            json.loads(assets.read(f"keras_nlu/{one}.json")) for one in ("manifest", "lists")
        )
    code, out, err = info(path, "--json")
    assert (code, err) == (0, "")
    held = json.loads(out)
    assert held["format"] in name and (held["format_version"], held["size"]) == (version, size)
    assert (held["intents"], held["origin"]) == (manifest["intents"], None)
    assert held["sentences"] == manifest.get("examples", []) + manifest["probes"]
    assert held["training_values"] == {one["name"]: one["seen"] for one in lists if one["seen"]}
    assert held["lists"]["room"]["entries"]["lounge"] == "living room"


def test_a_person_reads_a_few_of_each_and_no_control_character(info, files, tmp_path):
    nlu = keras_nlu.load(files / "edge.tflite")
    nlu.set_list("room", ["red \x1b", *(f"ward {n}" for n in range(1005))], closed=True)
    nlu.save(path := tmp_path / "a\x1b.tflite")
    code, out, _ = info(path)
    assert code == 0 and "\x1b" not in out and f"{path.stat().st_size:,} bytes" in out
    assert 'room (closed): "red", "ward 0"' in out and "and 1,000 more" in out
    assert "length (duration)" in out and "Add, Light, Play" in out


@pytest.mark.parametrize("name", ["edge.tflite", "edge.keras"])
def test_a_damaged_file_gets_one_error(info, files, tmp_path, name):
    content = bytearray((files / name).read_bytes())
    content[len(content) // 2] ^= 1
    (path := tmp_path / name).write_bytes(content)
    code, out, err = info(path)
    assert (code, out, err.count("\n")) == (1, "", 1) and "not a whole keras_nlu model" in err
