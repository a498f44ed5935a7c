import gzip
import json
from itertools import islice
from random import Random

import numpy as np
import pytest

from keras_nlu.models.shipped import read_shipped
from keras_nlu.training.augmentation.lexicon import Lexicon
from pretraining import run
from pretraining.sources import SOURCES, Sources, keys
from pretraining.teacher import Teacher
from tests.toys import toy_data
from tests.training.streams import TOKENIZER

pytestmark = pytest.mark.filterwarnings("ignore::keras_nlu.NLUWarning")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Each source is the toy data, half of it with dialogue acts for intents."""
    folder = tmp_path_factory.mktemp("sources")
    records = [
        {
            "text": example.text,
            "intent": "INFORM" if index % 2 else example.intent,
            "slots": [{"name": s.name, "start": s.start, "end": s.end} for s in example.slots],
        }
        for index, example in enumerate(toy_data())
    ]
    for source in SOURCES:
        lines = map(json.dumps, records) if source.has_intents else (r["text"] for r in records)
        (folder / source.file).write_bytes(gzip.compress("\n".join(lines).encode()))
    return folder


def test_a_benchmarks_line_is_neither_read_nor_generated(folder):
    characters = TOKENIZER.characters
    table = np.random.default_rng(0).normal(size=(len(TOKENIZER.pieces.ids), 8)).astype("float32")

    def said(held_out):
        sources = Sources(folder, characters, keys(held_out, characters))
        samples = sources.samples(Lexicon(TOKENIZER, table, ["play"]), Random(0))
        return keys([sample.text for sample in islice(samples, 3000)], characters)

    assert ("play", "jazz") in said([])
    assert ("play", "jazz") not in said(["Play JAZZ!"])


def test_utterances_that_share_a_row_dont_see_each_other(encoder):
    teacher, texts = Teacher(str(encoder)), [example.text for example in toy_data()]
    teacher.find_components(texts)
    (alone,), among = teacher(texts[7:8]), teacher(texts)[7]
    assert len(alone.words) == len(TOKENIZER(texts[7]).words)
    np.testing.assert_allclose(among.words, alone.words, atol=0.02)


@pytest.mark.slow
def test_an_interrupted_run_goes_on_and_writes_weights_that_open(
    folder, encoder, tmp_path, monkeypatch, capsys
):
    plan, output = run.Plan(shards=2, steps=2, passes=2, teacher=str(encoder)), tmp_path / "e.npz"

    def interrupt(self, epoch, logs=None):
        if epoch == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("keras.callbacks.History.on_epoch_begin", interrupt)
        run.pretrain(folder, [], tmp_path, output, plan)
    assert "shard-1" in capsys.readouterr().out and not output.exists()
    run.pretrain(folder, [], tmp_path, output, plan)
    printed = capsys.readouterr().out
    assert "Epoch 3/4" in printed and "Epoch 2/4" not in printed and "shard" not in printed
    shipped = read_shipped(output)
    assert "jazz" in shipped.pieces and 8 < len(np.unique(shipped.table)) <= 16
