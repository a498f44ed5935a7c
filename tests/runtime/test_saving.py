"""A save keeps what the old file had, and leaves nothing else behind."""

import signal
import stat
import subprocess
import sys
from dataclasses import replace

import pytest

import keras_nlu
from keras_nlu import NLUError
from keras_nlu.files import replacing
from keras_nlu.runtime.bundle import append_bundle, read_bundle
from keras_nlu.runtime.constants import Conversation

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it has no modes or signals")


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o666])
def test_a_save_keeps_the_mode(device, tmp_path, mode):
    (path := tmp_path / "a.tflite").touch()
    path.chmod(mode)
    device.save(path)
    assert stat.S_IMODE(path.stat().st_mode) == mode and keras_nlu.load(path).intents


def test_a_read_only_file_is_not_replaced(device, tmp_path):
    (path := tmp_path / "a.tflite").write_bytes(b"old")
    path.chmod(0o444)
    with pytest.raises(NLUError, match="read-only"):
        device.save(path)
    assert path.read_bytes() == b"old"


def test_a_save_removes_a_killed_saves_draft_but_not_a_running_ones(device, tmp_path):
    killed = (
        "import os, pathlib, sys, keras_nlu.files\n"
        "with keras_nlu.files.replacing(pathlib.Path(sys.argv[1])) as draft:\n"
        "    draft.write_text('half'); os.kill(os.getpid(), 9)"
    )
    with replacing(tmp_path / "running.txt") as draft:
        draft.write_text("whole")
        done = subprocess.run([sys.executable, "-c", killed, tmp_path / "a.tflite"])
        assert done.returncode == -signal.SIGKILL and len(list(tmp_path.iterdir())) == 2
        device.save(tmp_path / "a.tflite")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.tflite", "running.txt"]


def test_lists_that_no_file_could_hold_are_refused(device, tmp_path, monkeypatch):
    monkeypatch.setattr("keras_nlu.text.list_reading.MAX_CHARACTERS", 1000)
    device.set_list("room", ["a" * 300])
    with pytest.raises(NLUError, match='"city", the lists have 1,200 characters'):
        device.set_list("city", ["b" * 300])
    device.save(path := tmp_path / "a.tflite")
    old = path.read_bytes()
    monkeypatch.setattr("keras_nlu.runtime.bundle._MAX_ENTRY_BYTES", 500)
    with pytest.raises(NLUError, match="can't be written"):
        device.save(path)
    assert path.read_bytes() == old


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
@pytest.mark.parametrize(
    ("rest", "message"),
    [("jazz >/dev/full", "No space left"), ("<&-", "stdin is closed"), ("0>/dev/null", "be read")],
)
def test_a_stream_that_fails_gives_one_line(files, rest, message):
    line = f'"$0" -m keras_nlu.cli parse "$1" {rest}'
    arguments = ["sh", "-c", line, sys.executable, files / "edge.tflite"]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == 1 and message in done.stderr and done.stderr.count("\n") == 1


def test_a_file_keeps_its_conversation_and_no_example(device, tmp_path):
    rules, parser = Conversation(unread=(0.3, 0.4)), device._parser
    bundle = replace(parser.bundle, examples=("play jazz", "¿qué?"), conversation=rules)
    with (path := tmp_path / "assets.zip").open("w+b") as file:
        append_bundle(file, bundle)
        kept, _ = read_bundle(file, path)
    assert kept.examples == () and kept.conversation == rules
