import json
import signal
import subprocess
import sys
import threading
import warnings

import pytest

from keras_nlu import Dataset, Example, load_dataset
from keras_nlu.data.writing import write_dataset
from tests.toys import TOY_MODELS, marked, toy_data

OWN = (marked("play [jazz](genre)", "Play"), marked("light the [attic](room)", "Light"))
UNCHECKED = ("-o", "more.jsonl", "--no-check-intents")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_dataset(Dataset(OWN), tmp_path / "nlu.yml")
    return tmp_path


def written(path="more.jsonl"):
    with warnings.catch_warnings(action="error"):
        return list(load_dataset(path))


def test_a_server_writes_examples_that_say_so(command, server, folder, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    server.answers = [
        "1. spin [soul](genre)\n2. spin [soul](genre)\n3. turn on the kitchen light",
        (429, {"Retry-After": "0"}, b""),
        "- it's dark in [here](place)\n- i can't see",
        "- who sang this",
    ]
    code, out, err = command(
        *("expand", "nlu.yml", "-o", "more.jsonl", "--url", server.url, "--model", "tiny"),
        *("--count", 3, "--current", TOY_MODELS / "edge.tflite"),
    )
    assert code == 0 and written() == [
        marked("spin [soul](genre)", "Play"),
        Example("i can't see", "Light"),
        Example("who sang this", "out_of_scope"),
    ]
    text = (folder / "more.jsonl").read_text()
    assert {json.loads(line)["source"] for line in text.splitlines()} == {"model-labelled"}
    assert "3 new model-labelled examples" in out and "1  dropped: repeat" in out
    assert "[3/3]" in err and "sure of another intent: turn on the kitchen light" in err
    assert "sk-test" not in out + err + text
    assert "work only on Play" in server.prompts()[0] and "Write 3 new" in server.prompts()[0]


@pytest.mark.skipif(sys.platform == "win32", reason="it can't send Ctrl-C to one process")
def test_an_interrupted_run_keeps_its_lines_and_goes_on_from_there(command, server):
    asked, over = threading.Event(), threading.Event()
    server.answers = ["- spin a disc", lambda: asked.set() or (over.wait(300) and None)]
    arguments = ["expand", "nlu.yml", *UNCHECKED, "--url", server.url, "--model", "m", "--count=1"]
    with subprocess.Popen([sys.executable, "-m", "keras_nlu.cli", *arguments]) as process:
        assert asked.wait(300)
        process.send_signal(signal.SIGINT)
    over.set()
    assert process.returncode != 0 and written() == [Example("spin a disc", "Play")]
    server.answers = ["- i can't see", "- one\n- two\n- three"]
    code, _, err = command(*arguments)
    assert code == 0 and "keras-nlu diff" in err
    assert [e.intent for e in written()] == ["Play", "Light", *["out_of_scope"] * 3]
    code, _, err = command(*arguments)
    assert code == 0 and "raise --count" in err and len(server.requests) == 4


def test_a_prompt_is_printed_and_its_replies_are_read(command, folder):
    code, prompt, _ = command("expand", "nlu.yml", "-o", "more.jsonl", "--print-prompt")
    assert code == 0 and '- "play [jazz](genre)"' in prompt and "Light: 30" in prompt
    assert not (folder / "more.jsonl").exists()
    (folder / "1.txt").write_text("Sure!\r\n```\r\n## Play\r\n- “spin a disc”\r\n```", "utf-16")
    (folder / "2.txt").write_text("## Light\n- i can't see\n## Play\n- spin a disc")
    stdin = b"## out_of_scope\n- who sang this"
    code, out, err = command(
        "expand", "nlu.yml", "--read", "1.txt", "2.txt", "-", *UNCHECKED, stdin=stdin
    )
    assert [e.text for e in written()] == ["spin a disc", "i can't see", "who sang this"]
    assert code == 0 and "1  dropped: repeat" in out and 'few lines so far of "Play"' in err


@pytest.mark.parametrize(("line", "is_poor"), [("spin [disc {}", True), ("spin a disc", False)])
def test_a_writer_that_often_fails_the_checks_is_not_trusted(command, folder, line, is_poor):
    lines = ["spin [soul](genre)", *map(line.format, range(12))]
    (folder / "reply.txt").write_text("\n- ".join(["## Play", *lines]))
    code, _, err = command("expand", "nlu.yml", "--read", "reply.txt", *UNCHECKED)
    assert code == 0 and ("use a larger model" in err) == is_poor


def test_an_output_in_the_datas_folder_is_not_taken_for_the_users(command, folder):
    record = {"text": "spin a disc", "intent": "Play", "source": "model-labelled"}
    (folder / "more.jsonl").write_text(json.dumps(record))
    _, prompt, _ = command("expand", ".", "-o", "more.jsonl", "--print-prompt")
    assert "Play: 29" in prompt and "spin a disc" not in prompt


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o more.jsonl", "give one of"),
        ("--print-prompt --read reply.txt", "give one of"),
        ("-o more.jsonl --read reply.txt --model nlu.tflite", "--current"),
        ("--read reply.txt", "-o more.jsonl"),
        ("-o nlu.yml --read reply.txt", "must end in .jsonl"),
        ("-o own.jsonl --read reply.txt", "own.jsonl:1: this line is not model-labelled"),
        ("-o more.jsonl --read reply.txt lost.txt", "lost.txt: there is no such file"),
        ("-o more.jsonl --read reply.txt rendered.txt", "rendered.txt: no slot is marked"),
        ("-o more.jsonl --read refusal.txt", "no usable example"),
    ],
)
def test_a_mistake_is_refused_and_writes_nothing(command, folder, arguments, message):
    write_dataset(Dataset(OWN), "own.jsonl")
    (folder / "reply.txt").write_text("## Play\n- spin a disc")
    (folder / "refusal.txt").write_text("I can't help with that.")
    (folder / "rendered.txt").write_text("Play" + "".join(f"\nspin disc {n}" for n in range(10)))
    before = {path: path.read_bytes() for path in folder.iterdir()}
    code, _, err = command("expand", "nlu.yml", *arguments.split())
    assert code == 1 and message in err and "Traceback" not in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.slow
def test_by_default_a_model_is_trained_to_check_the_lines(command, folder):
    write_dataset(toy_data(), "nlu.jsonl")
    (folder / "reply.txt").write_text("## Play\n- count down six minutes\n- spin a disc")
    code, out, _ = command("expand", "nlu.jsonl", "-o", "more.jsonl", "--read", "reply.txt")
    assert code == 0 and "sure of another intent" in out
    assert written() == [Example("spin a disc", "Play")]
