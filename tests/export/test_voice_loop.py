"""`export/device/voice_loop.py`, run as a device would run it."""

import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import keras_nlu
from keras_nlu.data import HOME_TRAIN

DEVICE = Path(__file__).parents[2] / "export" / "device"
ACTIONS = """
Light = 'cat; echo "lit $slot_room"'
Timer = 'echo "$slot_length seconds"'
Add = 'echo "bought $slot_item"; exit 3'
Play = 'exec sleep 60'
"""


def listen(model, actions, lines, folder, *options):
    (folder / "actions.toml").write_text(actions)
    command = [sys.executable, DEVICE / "voice_loop.py", model, "actions.toml", *options]
    done = subprocess.run(command, input=b"\n".join(lines), capture_output=True, cwd=folder)
    return done.returncode, done.stdout.decode().splitlines(), done.stderr.decode().splitlines()


def test_each_request_runs_its_action_and_nothing_stops_the_loop(files, tmp_path):
    nlu = keras_nlu.load(files / "small.tflite")
    nlu.set_list("room", {"$(echo hall)": ["kitchen"]})
    nlu.save(tmp_path / "a.tflite")
    lines = [b"light the kitchen", b"", b"add eggs rice", b"blorf zzt qq \xff", b"play jazz"]
    lines += [b"weather in oslo", b"set a timer for ten minutes"]
    code, out, err = listen("a.tflite", ACTIONS, lines, tmp_path, "--timeout", "2")
    assert out == [
        "lit $(echo hall)",
        "bought eggs, rice",
        "Sorry, I can't do that.",
        "600 seconds",
    ]
    assert code == 0 and "exit status 3" in err[0] and "timed out" in err[1]


def test_a_doubtful_parse_is_not_acted_on(files, tmp_path):
    heard = listen(files / "edge.tflite", ACTIONS, [b"add tea"], tmp_path, "--confidence", "1")
    assert heard == (0, ["Sorry, please say that again."], [])


@pytest.mark.parametrize(
    ("actions", "message"),
    [("Jump = 'true'", 'no intent "Jump"'), ("Play = 1", "in quotes"), ("Play", "lines like")],
)
def test_a_mistake_in_the_actions_gets_one_line(files, tmp_path, actions, message):
    code, out, (line,) = listen(files / "edge.tflite", actions, [b"play jazz"], tmp_path)
    assert (code, out) == (1, []) and message in line


def test_the_sample_actions_fit_the_demo_data_and_run_without_slots():
    actions = tomllib.loads((DEVICE / "actions.toml").read_text())
    examples = keras_nlu.load_dataset(HOME_TRAIN)
    assert set(actions) == {example.intent for example in examples}
    for intent, command in actions.items():
        slots = {slot.name for e in examples if e.intent == intent for slot in e.slots}
        assert set(re.findall(r"slot_(\w+)", command)) <= slots
        assert subprocess.run(command, shell=True, capture_output=True, check=True).stdout
