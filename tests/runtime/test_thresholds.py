"""The model's threshold, and those of single intents."""

import copy
import json
import pickle
import zipfile

import numpy as np
import pytest

import keras_nlu
from keras_nlu import Dataset, NLUError
from keras_nlu.runtime import bundle
from keras_nlu.runtime.parser import Parser
from tests.runtime.conversation.cued import Cued, toy_bundle
from tests.toys import marked

TEXTS = ["play jazz", "light the kitchen"]


@pytest.fixture
def nlu(files):
    return keras_nlu.load(files / "edge.tflite")


def intents(nlu, **options):
    return [result.intent for result in nlu.parse_batch(TEXTS, **options)]


def test_the_threshold_can_be_set(nlu):
    in_scope = nlu.parse("play jazz").in_scope
    nlu.threshold = in_scope
    assert nlu.threshold == in_scope and nlu.parse("play jazz").intent == "Play"
    nlu.threshold = np.nextafter(in_scope, 1)
    assert nlu.parse("play jazz").intent is None


def test_an_intents_threshold_holds_for_it_alone(nlu):
    before = nlu.threshold
    nlu.set_threshold(1, intents=["Play"])
    assert intents(nlu) == [None, "Light"]
    assert (nlu.threshold, nlu.intent_thresholds) == (before, {"Play": 1.0})
    assert [one.intent for one in nlu.parse_all("play jazz and light the hall")] == [None, "Light"]
    assert nlu.parse("play jazz", ["Play"]).intent is None
    assert nlu.parse("jazz", expect="genre").intent is None


def test_it_may_be_lower_than_the_models(nlu):
    nlu.threshold = 1
    nlu.set_threshold(0.01, intents=["Play"])
    assert intents(nlu) == ["Play", None]


def test_the_intent_that_context_chooses_brings_its_own_threshold():
    class Doubting(Cued):
        def score(self, query):
            return super().score(query)._replace(intents=[0.0, 0.4, 0.6, 0.0, 0.0], in_scope=0.8)

    network = Doubting("play", toy_bundle())
    parser = Parser(toy_bundle(intent_thresholds={"Light": 0.9}), network)
    assert [parser.parse("play", one).intent for one in (None, ["Light"])] == ["Play", None]


def test_a_calls_threshold_replaces_them_all(nlu):
    nlu.set_threshold(1, intents=["Play"])
    nlu.set_threshold(0, intents=["Light"])
    assert intents(nlu, threshold=0.01) == ["Play", "Light"]
    assert intents(nlu, threshold=1) == [None, None]


def test_the_models_threshold_never_loosens_an_intents(nlu):
    nlu.set_threshold(1, intents=["Play"])
    nlu.threshold = 0.02
    nlu.set_threshold(0.01)
    assert nlu.threshold == 0.01 and intents(nlu) == [None, "Light"]
    nlu.set_threshold(None, intents=["Play"])
    assert nlu.intent_thresholds == {} and intents(nlu) == ["Play", "Light"]


@pytest.mark.parametrize("bad", [-0.1, 1.5, float("nan"), "0.5", True, None])
def test_a_bad_threshold_is_refused(nlu, bad):
    before = nlu.threshold
    with pytest.raises(NLUError, match="must be a number from 0 to 1"):
        nlu.threshold = bad
    assert nlu.threshold == before


@pytest.mark.parametrize(
    ("names", "message"),
    [(["Play", "Fly"], 'no intent "Fly"'), ("Play", "a list of one"), ([], "a list of one")],
)
def test_bad_intents_change_nothing(nlu, names, message):
    with pytest.raises(NLUError, match=message):
        nlu.set_threshold(0.9, intents=names)
    assert nlu.intent_thresholds == {}


def test_a_copy_has_thresholds_of_its_own(nlu):
    copy.copy(nlu).set_threshold(1, intents=["Play"])
    assert intents(nlu) == ["Play", "Light"]


def test_evaluation_scores_what_a_device_gets(nlu):
    data = Dataset(
        (marked("play [jazz](genre)", "Play"), marked("light the [hall](room)", "Light"))
    )
    nlu.set_threshold(1, intents=["Play"])
    assert nlu.evaluate(data).intent_accuracy == 0.5
    assert nlu.evaluate(data, threshold=0.01).intent_accuracy == 1


def strict(nlu):
    nlu.threshold = np.float32(0.25)
    nlu.set_threshold(1, intents=["Play"])
    return nlu


def assert_strict(nlu):
    assert (nlu.threshold, nlu.intent_thresholds) == (0.25, {"Play": 1.0})
    assert intents(nlu) == [None, "Light"]


def test_a_tflite_and_a_pickle_keep_them(nlu, tmp_path):
    strict(nlu).save(tmp_path / "a.tflite")
    assert_strict(keras_nlu.load(tmp_path / "a.tflite"))
    assert_strict(pickle.loads(pickle.dumps(nlu)))


def test_a_keras_file_and_its_tflite_keep_them(edge, tmp_path):
    strict(copy.copy(edge)).save(tmp_path / "a.keras")
    assert_strict(again := keras_nlu.load(tmp_path / "a.keras"))
    assert_strict(keras_nlu.load(again.export(tmp_path / "a.tflite").path))


@pytest.mark.slow
def test_a_saved_model_keeps_them(edge, tmp_path):
    strict(copy.copy(edge)).export(tmp_path / "1", "saved_model")
    assert_strict(nlu := keras_nlu.load(tmp_path / "1"))
    assert [result.intent for result in nlu._parser.network.served(TEXTS)] == [None, "Light"]


def test_a_runtime_without_the_feature_refuses_only_a_file_that_needs_it(
    nlu, tmp_path, monkeypatch
):
    strict(nlu).save(tmp_path / "strict.tflite")
    nlu.set_threshold(None, intents=nlu.intents)
    nlu.save(tmp_path / "plain.tflite")
    monkeypatch.delitem(bundle.FEATURES, "intent_thresholds")
    assert keras_nlu.load(tmp_path / "plain.tflite").threshold == 0.25
    with pytest.raises(NLUError, match=r"lacks \(intent_thresholds\)"):
        keras_nlu.load(tmp_path / "strict.tflite")


@pytest.mark.parametrize("thresholds", [{"Fly": 0.5}, {"Play": 2}, [0.5]])
def test_a_file_with_bad_thresholds_is_refused(nlu, tmp_path, thresholds):
    strict(nlu).save(path := tmp_path / "a.tflite")
    with pytest.warns(UserWarning, match="Duplicate"), zipfile.ZipFile(path, "a") as archive:
        archive.writestr("keras_nlu/features/intent_thresholds.json", json.dumps(thresholds))
    with pytest.raises(NLUError, match="not a whole keras_nlu model") as refusal:
        keras_nlu.load(path)
    assert isinstance(refusal.value.__cause__, ValueError)
