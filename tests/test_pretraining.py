import gzip
import json
import shutil
from itertools import islice
from random import Random

import numpy as np
import pytest

from keras_nlu.models.low_rank import Update, dense_layers
from keras_nlu.models.pretrained import load_pretrained
from keras_nlu.models.shipped import read_shipped
from keras_nlu.training.augmentation.lexicon import Lexicon
from pretraining import run
from pretraining.corpora import WRITTEN, Corpora
from pretraining.episodes import INTENTS, episodes
from pretraining.sources import REQUESTS, TEXTS, Sources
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
    forms = {"jsonl": json.dumps, "txt": lambda r: r["text"], "tsv": "IsA\t{text}\tit".format_map}
    for file in {*(source.file for source in REQUESTS), *TEXTS}:
        lines = map(forms[file.split(".")[1]], records)
        (folder / file).write_bytes(gzip.compress("\n".join(lines).encode()))
    shutil.copy(WRITTEN / "garden.txt", folder)
    return folder


@pytest.fixture(scope="module")
def factors(encoder):
    random, found = np.random.default_rng(0), {}
    for name, block, attribute in dense_layers(load_pretrained(str(encoder), 16).encoder):
        inputs, units = getattr(block, attribute).kernel.shape
        found[name] = random.normal(0, 0.1, (inputs, 2)), random.normal(0, 0.1, (2, units))
    return found


def test_a_benchmarks_line_is_neither_read_nor_generated(folder):
    table = np.random.default_rng(0).normal(size=(len(TOKENIZER.pieces.ids), 8)).astype("float32")

    def said(held_out):
        sources = Sources(Corpora(folder, held_out, folder))
        samples = sources.samples(Lexicon(TOKENIZER, table, ["play"]), Random(0))
        return {one.sample.text.lower() for one in islice(samples, 6000)}

    lines = {"play jazz", "stop watering"}
    assert lines <= said([])
    assert not lines & said(["Play JAZZ!", "Stop watering."])


def test_an_episode_never_asks_about_an_example_or_for_an_intent_that_has_none(folder):
    (garden,) = Corpora(folder, [], folder).written()
    for inputs, targets in islice(episodes([garden], [garden], TOKENIZER, Random(0)), 5):
        examples, asked = inputs["examples"][0], targets["intent"][0]
        assert not (examples.any(axis=1) & asked.any(axis=2)).any()
        assert (examples.any(axis=2) >= asked.any(axis=1)[:, :INTENTS]).all()
        assert asked[..., :INTENTS].any() and asked.sum() == pytest.approx(1)


def test_an_episode_asks_only_for_slots_that_its_examples_show(folder):
    (garden,) = Corpora(folder, [], folder).written()
    for inputs, targets in islice(episodes([garden], [garden], TOKENIZER, Random(0)), 5):
        values, tags = inputs["values"][0], targets["tags"][0]
        asked = tags[..., 1::2].any(axis=1)
        assert asked.any() and (values.any(axis=2) >= asked).all()
        assert not (values.any(axis=1) & tags.any(axis=2)).any()


def test_two_updates_in_one_file_add_the_products_of_their_factors(encoder, factors, tmp_path):
    first = {name: (down[::-1], up) for name, (down, up) in factors.items()}
    Update(factors, {}).after(Update(first, {})).write(tmp_path / "update.npz")
    model = load_pretrained(str(encoder), 16).encoder
    before = model.blocks[1].expand.kernel.numpy()
    Update.read(tmp_path / "update.npz").apply(model)
    change = model.blocks[1].expand.kernel.numpy() - before
    wanted = np.matmul(*factors["1/expand"]) + np.matmul(*first["1/expand"])
    np.testing.assert_allclose(change, wanted, atol=2e-3)


def test_utterances_that_share_a_row_dont_see_each_other(encoder, factors):
    teacher = Teacher(str(encoder), Update(factors, {}))
    texts = [example.text for example in toy_data()]
    teacher.find_components(texts)
    (alone,), among = teacher(texts[7:8]), teacher(texts)[7]
    assert len(alone.words) == len(TOKENIZER(texts[7]).words)
    np.testing.assert_allclose(among.words, alone.words, atol=0.02)


@pytest.mark.slow
def test_an_interrupted_run_goes_on_and_writes_weights_that_open(
    folder, encoder, tmp_path, monkeypatch, capsys
):
    plan = run.Plan(
        episodes=2, rehearsal_steps=2, shards=2, steps=2, passes=2, teacher=str(encoder)
    )
    corpora, output = Corpora(folder, [], folder), tmp_path / "shipped"

    def interrupt(self, epoch, logs=None):
        if epoch == 2:
            raise KeyboardInterrupt

    output.mkdir()
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("keras.callbacks.History.on_epoch_begin", interrupt)
        run.pretrain(corpora, tmp_path, output, plan)
    assert "shard-1" in capsys.readouterr().out and not list(output.iterdir())
    run.pretrain(corpora, tmp_path, output, plan)
    printed = capsys.readouterr().out
    assert "Epoch 3/4" in printed and "Epoch 2/4" not in printed and "shard" not in printed
    shipped = read_shipped(output / "encoder.npz")
    assert "jazz" in shipped.pieces and 8 < len(np.unique(shipped.table)) <= 16
    update = Update.read(output / "minilm.npz")
    assert update.factors["0/qkv"][1].any(axis=1).tolist() == [True] * 32
    assert update.heads.keys() == {"bounds", "cues", "negation", "scope"}
