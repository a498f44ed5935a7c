import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from seqeval.metrics import f1_score

from keras_nlu import Example, NLUError, Span, extras
from keras_nlu.evaluation import span_f1
from keras_nlu.taggers import TAGGERS, Tagger
from keras_nlu.taggers.catalogue import NEURAL
from keras_nlu.taggers.sentences import Scheme
from tests.taggers.patterns import TEST, TRAIN
from tests.tools import need_pynini
from tests.toys import marked

ODD = ["", "?", "fly from ZÜRICH to 北京 \ud83d", "fly to rome from lima " * 20]


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.slow] * (name in NEURAL)) for name in TAGGERS]
)
def test_a_tagger_learns_from_context_and_survives_saving(name, vectors, tmp_path):
    """Each city is as often the origin as the target, so single words give an F1 of 0.5."""
    if name == "wfst":
        need_pynini()
    epochs = {"encoder": 200, "lstm-crf": 10, "lstm-crf-char-rep": 10}.get(name, 30)
    tagger = Tagger.fit(name, TRAIN, vectors=vectors, epochs=epochs)
    assert span_f1(TEST, tagger.tag(TEST)) > 0.85
    assert tagger.tag(TEST[:1]) == tagger.tag(TEST)[:1]
    tagger.save(tmp_path / "tagger.npz")
    loaded = Tagger.load(tmp_path / "tagger.npz")
    assert loaded.tag([*TEST, *ODD]) == tagger.tag([*TEST, *ODD])
    assert (loaded.name, loaded.weights) == (name, tagger.weights)
    assert loaded.tag([]) == []


@pytest.mark.slow
def test_a_tagger_trains_on_jax_and_opens_on_tensorflow(vectors, tmp_path):
    program = (
        "import sys; from keras_nlu.taggers import Tagger\n"
        "from tests.taggers.patterns import TRAIN\n"
        "Tagger.fit('lstm-crf', TRAIN, vectors=sys.argv[1], epochs=10).save(sys.argv[2])"
    )
    line = [sys.executable, "-c", program, vectors, tmp_path / "tagger.npz"]
    root, environment = Path(__file__).parents[2], os.environ | {"KERAS_BACKEND": "jax"}
    subprocess.run(line, cwd=root, env=environment, check=True)
    assert span_f1(TEST, Tagger.load(tmp_path / "tagger.npz").tag(TEST)) > 0.85


@pytest.mark.slow
def test_the_seed_decides_the_weights(vectors):
    one, same, other = (
        Tagger.fit("rnn", TRAIN, seed, vectors=vectors, epochs=1)._arrays["weight1"]
        for seed in (0, 0, 1)
    )
    assert np.array_equal(one, same) and not np.array_equal(one, other)


@pytest.mark.parametrize("name", ["svm", "crf"])
def test_columns_are_features(name):
    def example(word, pos):
        line = f"see [{word}](name)" if pos == "NNP" else f"see {word}"
        return replace(marked(line), columns=(("VB", "see"), (pos, word)))

    tagger = Tagger.fit(name, [example(w, pos) for w in "abcdef" for pos in ("NNP", "NN")])
    assert tagger.tag([example("z", "NNP"), example("z", "NN")]) == [(Span("name", 4, 5),), ()]


def test_typed_text_keeps_its_offsets_and_roles():
    slot = Span("city", 6, 10, role="to")
    tagger = Tagger.fit("crf", [Example("Go to Oslo.", None, (slot,)), Example("Go on.")] * 3)
    assert tagger.tag(["GO  to oslo!"]) == [(replace(slot, start=7, end=11),)]


def test_f1_is_conllevals_on_any_tags():
    scheme, random = Scheme.of(TRAIN), np.random.default_rng(0)
    names = ["O", *(f"{'IB'[begins]}-{slot.name}" for slot, begins in scheme.tags[1:])]
    sentences = list(map(scheme.sentence, TEST))
    gold = list(map(scheme.targets, TEST, sentences))
    noisy = [[t if random.random() < 0.7 else random.integers(5) for t in row] for row in gold]
    expected = f1_score(*([[names[t] for t in row] for row in rows] for rows in (gold, noisy)))
    assert span_f1(TEST, list(map(scheme.spans, sentences, noisy))) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "hmm"}, "there is no tagger"),
        ({"settings": "snips"}, "settings must be movies or atis"),
        ({"epochs": 0}, "epochs must be"),
        ({"seed": -1}, "the seed must be"),
        ({"data": [Example("hello", "Greet")]}, "the examples have none"),
        ({"data": [marked("[a](b) " * 600)]}, "up to 512 tokens"),
    ],
)
def test_a_bad_request_is_refused(arguments, message):
    with pytest.raises(NLUError, match=message):
        Tagger.fit(**{"name": "crf", "data": TRAIN} | arguments)


def test_a_missing_library_names_the_extra(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(NLUError, match=r"pycrfsuite, from the extra \[taggers\]"):
        Tagger.fit("crf", TRAIN)


@pytest.mark.parametrize(
    ("platform", "message"),
    [("linux-x86_64", r"from the extra \[taggers\]"), ("macosx-14.0-arm64", "only for x86-64")],
)
def test_the_extra_is_named_only_where_it_brings_pynini(monkeypatch, platform, message):
    monkeypatch.setitem(sys.modules, "pynini", None)
    monkeypatch.setattr("sysconfig.get_platform", lambda: platform)
    with pytest.raises(NLUError, match=f"needs pynini.*{message}"):
        Tagger.fit("wfst", TRAIN)


def test_a_damaged_foreign_pickled_or_later_file_is_refused(tmp_path):
    path = tmp_path / "tagger.npz"
    Tagger.fit("svm", TRAIN).save(path)
    whole, arrays = path.read_bytes(), dict(np.load(path))
    for content in (b"", b"text", whole[:500], whole.replace(whole[1000:1009], b"x" * 9)):
        path.write_bytes(content)
        with pytest.raises(NLUError, match="damaged"):
            Tagger.load(path)
    np.savez(path, **arrays | {"kernel": np.array([print], object)})
    with pytest.raises(NLUError, match="damaged"):
        Tagger.load(path)
    later = json.dumps({"tagger_format": 2}).encode()
    np.savez(path, **arrays | {"manifest": np.frombuffer(later, np.uint8)})
    with pytest.raises(NLUError, match="upgrade"):
        Tagger.load(path)
