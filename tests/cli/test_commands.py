import json
import os
import subprocess
import sys

import pytest

import keras_nlu

LINES = [
    {"text": "play jazz", "intent": "Play", "slots": [{"name": "genre", "start": 5, "end": 9}]},
    {"text": "play pop", "intent": "Play", "slots": [{"name": "genre", "start": 5, "end": 8}]},
]


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "data.jsonl"
    path.write_text("\n".join(map(json.dumps, LINES)))
    return path


@pytest.mark.slow
def test_train_then_export_print_only_their_results(command, data, encoder, tmp_path):
    model, exported = tmp_path / "out" / "m.keras", tmp_path / "m.tflite"
    options = ["--encoder", encoder, "--epochs", 2, "--type", "genre=text"]
    code, out, err = command("train", data, "-o", model, *options)
    assert (code, out.split(":")[0]) == (0, str(model)), err
    unlearned = "doesn't parse these training examples"  # after so short a run
    device, *progress = err.splitlines()
    assert device.startswith("training on ")
    assert all(line.startswith("fine-") or unlearned in line for line in progress), err
    code, out, err = command("export", model, "-o", exported, "--quantize", "none")
    assert (code, err) == (0, "") and "100.0%" in out
    assert keras_nlu.load(exported).intents == ("Play",)
    assert keras_nlu.load(exported)._parser.bundle.types == {"genre": "text"}


def test_parse_prints_one_object_for_each_line_of_stdin(command, files):
    texts = ["🎉 play jazz", "", "light the küche"]
    stdin = ("\ufeff" + "\r\n".join(texts)).encode()
    code, out, err = command("parse", files / "edge.tflite", "--json", stdin=stdin)
    expected = keras_nlu.load(files / "edge.tflite").parse_batch(texts)
    assert (code, err) == (0, "")
    assert list(map(json.loads, out.splitlines())) == [result.to_dict() for result in expected]


def test_parse_all_prints_one_object_for_each_request(command, files):
    texts, nlu = ["play jazz and add tea", "ten minutes"], keras_nlu.load(files / "edge.tflite")
    _, out, _ = command(
        "parse", files / "edge.tflite", *texts, "--json", "--all", "--expect", "length"
    )
    expected = [one.to_dict() for text in texts for one in nlu.parse_all(text, expect="length")]
    assert list(map(json.loads, out.splitlines())) == expected
    assert [line["intent"] for line in expected] == ["Play", "Add", "Timer"]


def test_evaluate_reads_several_intents_on_request(command, files, data):
    data.write_text(json.dumps({"text": "play jazz and add tea", "intent": "Play+Add"}))
    for options, accuracy in (([], 0), (["--all"], 1)):
        _, out, _ = command("evaluate", files / "edge.tflite", data, "--json", *options)
        assert json.loads(out)["intent_accuracy"] == accuracy


def test_text_stays_text_on_any_terminal(command, files):
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    code, out, _ = command("parse", files / "edge.tflite", "light the küche \x1b[2J[red]", env=env)
    assert code == 0 and out.startswith(r"light the k\xfcche \x1b[2J[red]")


def test_evaluate_prints_the_report(command, files, data):
    code, out, _ = command("evaluate", files / "small.tflite", data, "--json")
    assert (code, json.loads(out)["examples"], json.loads(out)["sentence_accuracy"]) == (0, 2, 1)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train absent.yml -o m.keras", "absent.yml"),
        ("train data.jsonl -o m.onnx", "must end in .keras or .tflite"),
        ("train data.jsonl -o data.jsonl/m.keras", "can't be written"),
        ("train data.jsonl -o m.tflite --quantize int3", "int3"),
        ("train data.jsonl -o m.keras --preset huge", 'no preset "huge"'),
        ("parse data.jsonl hello", "not a whole keras_nlu model"),
        ("parse {model} --threshold 2", "from 0 to 1"),
        ("parse {model} --expect hue", 'no slot "hue"'),
        ("parse {model}", "stdin:1: this line is not UTF-8"),
        ("export {model} -o m.tflite", "holds no Keras model"),
    ],
)
def test_a_mistake_gets_one_line_and_no_traceback(command, files, data, line, message):
    arguments = [part.format(model=files / "edge.tflite") for part in line.split()]
    code, out, err = command(*arguments, cwd=data.parent, stdin=b"caf\xe9")
    assert (code, out, len(err.splitlines())) == (1, "", 1) and message in err


def test_help_imports_no_framework():
    line = [sys.executable, "-X", "importtime", "-m", "keras_nlu.cli", "--help"]
    done = subprocess.run(line, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "train" in done.stdout and "keras_nlu" in imported
    assert not imported & {"keras", "tensorflow", "transformers"}
