"""Saving and loading models, and what goes wrong with it."""

import json
import zipfile

import keras
import numpy as np
import pytest

import keras_nlu
import keras_nlu.models
from keras_nlu import NLUError

TEXTS = ["play some jazz", "light the lounge", "why"]


def rewritten(source, target, entry, change):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(target, "w") as new:
        for name in old.namelist():
            body = old.read(name)
            new.writestr(name, json.dumps(change(json.loads(body))) if name == entry else body)
    return target


@pytest.mark.parametrize("name", ["small", "edge"])
def test_a_reloaded_model_computes_what_the_trained_one_did(request, files, name):
    trained, reloaded = request.getfixturevalue(name), keras_nlu.load(files / f"{name}.keras")
    assert reloaded.parse_batch(TEXTS) == trained.parse_batch(TEXTS)
    assert trained.model.compiled and reloaded.model.compiled


def test_keras_opens_the_file_and_finds_no_optimizer(files, small):
    model = keras.saving.load_model(files / "small.keras")
    assert not model.compiled
    for ours, theirs in zip(small.model.get_weights(), model.get_weights(), strict=True):
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("name", ["small.keras", "small.tflite"])
@pytest.mark.parametrize("damage", ["empty", "half", "last byte", "one bit", "text"])
def test_a_damaged_file_gets_one_error(files, tmp_path, name, damage):
    whole = (files / name).read_bytes()
    middle = len(whole) // 2
    (tmp_path / name).write_bytes(
        {
            "empty": b"",
            "half": whole[:middle],
            "last byte": whole[:-1],
            "one bit": whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :],
            "text": b"nlu:\n- intent: greet\n",
        }[damage]
    )
    with pytest.raises(NLUError, match=f"{name}: this is not a whole keras_nlu model"):
        keras_nlu.load(tmp_path / name)


def test_a_foreign_or_missing_model_gets_one_error(tmp_path):
    keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)]).save(tmp_path / "other.keras")
    with pytest.raises(NLUError, match="another tool made it"):
        keras_nlu.load(tmp_path / "other.keras")
    with pytest.raises(NLUError, match=r"absent\.tflite: can't be read"):
        keras_nlu.load(tmp_path / "absent.tflite")


def test_a_newer_format_asks_for_an_upgrade(files, tmp_path):
    manifest, newer = "keras_nlu/manifest.json", tmp_path / "newer.keras"
    rewritten(files / "small.keras", newer, manifest, lambda _: {"format_version": 99})
    with pytest.raises(NLUError, match=r"format version 99.*upgrade"):
        keras_nlu.load(newer)


def test_a_file_may_name_no_code_but_our_layers(files, tmp_path):
    def with_a_lambda(config):
        config["config"]["encoder"] = keras.saving.serialize_keras_object(keras.layers.Lambda(abs))
        return config

    path = rewritten(files / "small.keras", tmp_path / "odd.keras", "config.json", with_a_lambda)
    with pytest.raises(NLUError, match="no part of a keras_nlu model"):
        keras_nlu.load(path)


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
@pytest.mark.parametrize(("method", "name"), [("save", "a.keras"), ("export", "a.tflite")])
def test_a_failed_write_leaves_the_old_file_whole(
    small, tmp_path, monkeypatch, failure, method, name
):
    def fail(descriptor):
        raise failure

    (tmp_path / name).write_bytes(b"old")
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(NLUError if isinstance(failure, OSError) else KeyboardInterrupt):
        getattr(small, method)(tmp_path / name)
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [(name, b"old")]


def test_each_kind_of_model_says_what_it_can_write(small, files, tmp_path):
    device = keras_nlu.load(files / "small.tflite")
    with pytest.raises(NLUError, match="call export"):
        small.save(tmp_path / "a.tflite")
    with pytest.raises(NLUError, match=r"must end in \.tflite"):
        device.save(tmp_path / "a.keras")
    with pytest.raises(NLUError, match="holds no Keras model"):
        device.export(tmp_path / "a.tflite")
    device.save(tmp_path / "new" / "a.tflite")
    assert (tmp_path / "new" / "a.tflite").read_bytes() == (files / "small.tflite").read_bytes()
