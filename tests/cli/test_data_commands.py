import subprocess
import sys

import pytest

from keras_nlu.data import HOME_TEST, HOME_TRAIN, load_dataset


def run(*arguments, flags=()):
    command = [sys.executable, *flags, "-m", "keras_nlu.cli", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True)


def test_check_counts_the_data_without_tensorflow():
    done = run("check", HOME_TRAIN, "--test", HOME_TEST, flags=["-X", "importtime"])
    assert done.returncode == 0
    assert done.stdout.startswith("524 examples, 16 intents, 14 slots\n")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "keras_nlu.checks" in imported
    assert not imported & {"tensorflow", "keras"}


def test_check_lists_places_on_stdout_and_warnings_on_stderr(tmp_path):
    path = tmp_path / "export.dat"
    path.write_text("text,intent,note\n" + "hi \x1b[2J,Greet\x9b,x\n" * 23)
    done = run("check", path, "--format", "csv")
    assert f"{path}:3: " in done.stdout
    assert "and 2 more" in done.stdout
    assert 'columns are not used: "note"' in done.stderr
    assert not {"\x1b", "\x9b"} & set(done.stdout + done.stderr)
    assert f"{path}:24: " in run("check", path, "--format", "csv", "--all").stdout


def test_convert_writes_the_same_data(tmp_path):
    done = run("convert", HOME_TEST, "-o", tmp_path / "out.jsonl")
    assert done.stdout.endswith("160 examples\n")
    assert load_dataset(tmp_path / "out.jsonl") == load_dataset(HOME_TEST)


def test_convert_refuses_another_suffix_with_one_message(tmp_path):
    done = run("convert", HOME_TEST, "-o", tmp_path / "out.csv")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert "must end in .jsonl or .yml" in line


def test_check_suggests_the_types_that_were_not_given():
    done = run("check", HOME_TRAIN, "--type", "time=time")
    suggested = {line.split()[1] for line in done.stdout.splitlines() if "--type" in line}
    assert suggested == {
        "date=date",
        "duration=duration",
        "level=percentage",
        "temperature=temperature",
    }
    assert "time (time)" in done.stdout


def test_check_and_train_refuse_an_unknown_type_in_the_same_words(tmp_path):
    path = tmp_path / "types.jsonl"
    path.write_text('{"slot": "time", "type": "datetime"}')
    checked = run("check", HOME_TRAIN, path)
    trained = run("train", HOME_TRAIN, path, "-o", tmp_path / "a.keras")
    assert (checked.returncode, trained.returncode) == (1, 1)
    assert 'the type "datetime"; use: number' in checked.stderr
    assert checked.stderr == trained.stderr


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("train", ["time"], "write SLOT=TYPE"),
        ("train", ["time=time", "time=date"], "both time and date"),
        ("train", ["when=time"], 'the slot "when"; the data has: artist'),
        ("cross-validate", ["time=clock"], 'the type "clock"; use: number'),
    ],
)
def test_a_mistake_in_a_type_option_gets_one_line(tmp_path, command, options, message):
    output = ["-o", tmp_path / "a.keras"] if command == "train" else []
    done = run(command, HOME_TRAIN, *output, *(f"--type={option}" for option in options))
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and message in line
