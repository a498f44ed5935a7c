"""The command, as a user runs it."""

import json
import os
import shutil
import subprocess

import pytest

import keras_nlu
from tests.android.jvm import DEMO, as_result
from tests.served import assert_same

pytestmark = pytest.mark.usefixtures("tools")


def parse_on_host(*arguments, stdin=b"", **environment):
    command = [DEMO / "parse-on-host", *arguments]
    done = subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment)
    return done.returncode, done.stdout.decode("ascii"), done.stderr.decode()


def test_it_prints_what_the_python_command_does(command, files, tmp_path):
    model = shutil.copy(files / "edge.tflite", tmp_path / "my modèle.tflite")
    options = ["--threshold", "0", "--intent", "Play", "--intent", "Light"]
    lines = "\ufeffplay jazz\r\n\n🎉 play jazz\nlight\rthe\u2028Küche\0".encode()
    status, printed, errors = parse_on_host(model, *options, stdin=lines, LC_ALL="C")
    assert (status, errors) == (0, "")
    ours = list(map(json.loads, printed.splitlines()))
    _, printed, _ = command("parse", model, "--json", *options, stdin=lines)
    theirs = list(map(json.loads, printed.splitlines()))
    assert [line["text"] for line in ours] == [line["text"] for line in theirs]
    assert list(ours[0]) == list(theirs[0])
    assert (ours[2]["slots"][0]["start"], theirs[2]["slots"][0]["start"]) == (8, 7)
    expected = keras_nlu.load(model).parse_batch([t["text"] for t in theirs], ["Play", "Light"], 0)
    assert_same(list(map(as_result, ours)), expected)


def test_it_gives_each_request_and_reads_an_answer(files):
    lines = b"play jazz and add tea\nten minutes"
    _, printed, _ = parse_on_host(files / "edge.tflite", "--all", "--expect", "length", stdin=lines)
    assert [json.loads(line)["intent"] for line in printed.splitlines()] == ["Play", "Add", "Timer"]


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        ([], b"", "usage: parse-on-host"),
        (["absent.tflite"], b"", "give the path of a .tflite"),
        (["edge.keras"], b"", "edge.keras: this is not a whole keras_nlu .tflite"),
        (["edge.tflite", "--intent", "Jump"], b"", 'no intent "Jump"'),
        (["edge.tflite", "--threshold", "high"], b"", "from 0 to 1, not high"),
        (["edge.tflite"], b"\n\xff\n", "stdin:2: this line is not UTF-8"),
    ],
)
def test_a_mistake_gets_one_line(files, monkeypatch, arguments, stdin, message):
    monkeypatch.chdir(files)
    status, _, errors = parse_on_host(*arguments, stdin=stdin)
    assert status == 1 and message in errors and errors.count("\n") == 1


def test_a_missing_jdk_is_named(tmp_path):
    for name in ("bash", "dirname", "readlink"):
        (tmp_path / name).symlink_to(shutil.which(name))
    status, _, errors = parse_on_host("a.tflite", PATH=str(tmp_path), JAVA_HOME="")
    assert status == 1 and "apt-get install default-jdk-headless" in errors
