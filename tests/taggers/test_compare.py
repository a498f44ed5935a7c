import json

import pytest

import keras_nlu
from keras_nlu import Dataset, NLUError
from keras_nlu.data.writing import write_dataset
from keras_nlu.taggers import Tagger
from tests.taggers.patterns import TEST, TRAIN


@pytest.fixture
def line(tmp_path):
    for name, examples in (("train", TRAIN), ("test", TEST)):
        write_dataset(Dataset(tuple(examples)), tmp_path / f"{name}.jsonl")
    files = [tmp_path / "train.jsonl", "--test", tmp_path / "test.jsonl"]
    return ["compare", *files, "--records", tmp_path / "records", "--runs", 2, "--epochs", 2]


@pytest.mark.slow
def test_the_command_gives_json_a_table_and_a_plot(command, line, encoder, tmp_path):
    line += ["--models", "CRF+EMB, rnn,small", "--encoder", encoder]
    code, printed, said = command(*line, "--json", "--plot", tmp_path / "f1.png")
    assert code == 0, said
    rows = [json.loads(row) for row in printed.splitlines()]
    assert [(row["model"], row["runs"]) for row in rows] == [
        ("crf-emb", 1),
        ("rnn", 2),
        ("small", 2),
    ]
    assert (rows[0]["f1_mean"], rows[0]["f1_deviation"]) == (1, None)
    for row in rows:
        assert (row["f1_min"], row["f1_best"]) == (min(row["scores"]), max(row["scores"]))
        assert min(row["weights"], row["training_seconds"], row["latency_ms"]) > 0
    assert (tmp_path / "f1.png").read_bytes().startswith(b"\x89PNG")
    assert all(
        text.startswith(("crf", "rnn", "small", "training on", "fine-", "warning:"))
        for text in said.splitlines()
    )
    _, table, said = command(*line)
    assert said.count("(on record)") == 5
    assert table.splitlines()[1].split()[:6] == ["crf-emb", "1", "100.00", "100.00", "100.00", "-"]


def test_an_interrupted_comparison_resumes_unless_the_data_changed(monkeypatch, tmp_path):
    trained, fit = [], Tagger.fit

    def watched(name, *arguments, **options):
        trained.append(name)
        if len(trained) == 2:
            raise KeyboardInterrupt
        return fit(name, *arguments, **options)

    monkeypatch.setattr(Tagger, "fit", watched)
    with pytest.raises(KeyboardInterrupt):
        keras_nlu.compare(TRAIN, TEST, ["crf", "svm"], records=tmp_path)
    keras_nlu.compare(TRAIN, TEST, ["crf", "svm"], records=tmp_path)
    assert trained == ["crf", "svm", "svm"]
    keras_nlu.compare(TRAIN, TEST[1:], ["crf"], records=tmp_path)
    assert trained[3:] == ["crf"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"models": ["crf", "hmm"]}, 'no model "hmm"; choose from: wfst, .*edge'),
        ({"models": []}, "no model"),
        ({"runs": 0}, "runs must be"),
        ({"test": [keras_nlu.Example("hello")]}, "mark some"),
        ({"models": ["crf", "rnn"], "vectors": "absent.txt"}, "absent.txt: there is no such"),
    ],
)
def test_a_bad_request_is_refused_before_any_training(tmp_path, arguments, message):
    given = {"data": TRAIN, "test": TEST, "models": ["crf"], "records": tmp_path} | arguments
    with pytest.raises(NLUError, match=message):
        keras_nlu.compare(**given)
    assert not list(tmp_path.iterdir())
