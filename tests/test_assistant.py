"""Trained toy models, as a device runs them."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import keras_nlu
from tests.toy_models.make import train, write
from tests.toys import marked, toy_data

REQUESTS = [
    ("Will it rain in Paris tomorrow?", ("Weather", [("city", "paris")])),
    ("What’s the weather in PARIS?", ("Weather", [("city", "paris")])),
    ("um play jazz please", ("Play", [("genre", "jazz")])),
    ("add eggs rice", ("Add", [("item", "eggs"), ("item", "rice")])),
    ("light the attic", ("Light", [("room", "attic")])),
    ("light the KU\u0308CHE", ("Light", [("room", "ku\u0308che")])),
]
NONSENSE = ["", "  ", "?!", "🎵", "blorf zzt qq"]


def meaning(result):
    return result.intent, [(slot.name, slot.text.lower()) for slot in result.slots]


def test_the_examples_are_learned(device):
    assert device.evaluate(toy_data()).sentence_accuracy > 0.95


@pytest.mark.parametrize(("text", "expected"), REQUESTS)
def test_requests_parse_as_people_say_them(device, text, expected):
    assert meaning(device.parse(text)) == expected


def test_synonyms_and_types_come_from_the_data(device):
    texts = ["light the lounge", "set a timer for an hour and a half"]
    assert [result.slots[0].value for result in device.parse_batch(texts)] == ["living room", 5400]


@pytest.mark.parametrize("text", NONSENSE)
def test_nonsense_has_no_intent(device, text):
    assert meaning(device.parse(text)) == (None, [])


def test_most_requests_that_are_out_of_scope_have_no_intent(device):
    texts = ["who built the pyramids", "how far away is Mars", "book me a flight", "I lost my keys"]
    texts += ["tell me a story", "why do cats purr", "send an email", "is my bank open", "hello"]
    assert [meaning(result) for result in device.parse_batch(texts)].count((None, [])) >= 6


@pytest.mark.slow
def test_models_that_are_trained_afresh_do_all_that_and_survive_saving(encoder, tmp_path):
    write(models := train(encoder), tmp_path)
    texts = [*(text for text, _ in REQUESTS), "why"]
    for name, trained in models.items():
        reloaded = keras_nlu.load(tmp_path / f"{name}.keras")
        assert reloaded.parse_batch(texts) == trained.parse_batch(texts)
        assert trained.model.compiled and reloaded.model.compiled
        device = keras_nlu.load(tmp_path / f"{name}.tflite")
        test_the_examples_are_learned(device)
        for text, expected in REQUESTS:
            test_requests_parse_as_people_say_them(device, text, expected)
        test_synonyms_and_types_come_from_the_data(device)
        for text in NONSENSE:
            test_nonsense_has_no_intent(device, text)
        test_most_requests_that_are_out_of_scope_have_no_intent(device)


@pytest.mark.parametrize("text", ["play [SEP] jazz", "play\x00jazz", "play \ud83c jazz", "x" * 500])
def test_awkward_text_is_parsed_as_text(device, text):
    result = device.parse(text, threshold=0.0)
    assert result.intent in device.intents and not result.truncated


def test_a_long_text_is_truncated(device):
    assert device.parse("play jazz " * 300).truncated


def test_a_batch_gives_each_text_its_own_parse(device, small):
    texts = ["jazz", "will it rain in new york tomorrow or not", "", "add tea " * 20]
    texts += [example.text for example in toy_data()] * 2
    assert len(texts) > 128
    assert device.parse_batch(iter(texts)) == [device.parse(text) for text in texts]
    for together, text in zip(small.parse_batch(texts)[:8], texts, strict=False):
        alone = small.parse(text)
        assert meaning(together) == meaning(alone)
        assert together.confidence == pytest.approx(alone.confidence, abs=1e-4)


def test_threads_get_their_own_answers(device):
    texts = [example.text + " please" * n for example in toy_data() for n in range(0, 40, 4)]
    expected = device.parse_batch(texts)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(device.parse, texts)) == expected


def test_a_label_that_training_never_saw_counts_as_an_error(device):
    report = device.evaluate(
        [marked("play [jazz](mood)", "Sing"), marked("play [pop](genre)", "Play")]
    )
    assert (report.intent_accuracy, report.slot_f1, report.sentence_accuracy) == (0.5, 0.5, 0.5)


def test_a_list_is_changed_and_saved_without_tensorflow(files, tmp_path):
    program = f"""
import sys, keras_nlu
nlu = keras_nlu.load({str(files / "edge.tflite")!r})
nlu.set_list("room", {{"Conservatory": ["sun room"]}})
nlu.save({str(tmp_path / "changed.tflite")!r})
print(sorted({{"tensorflow", "keras", "transformers", "yaml"}} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[]\n", "")
    result = keras_nlu.load(tmp_path / "changed.tflite").parse("turn on the sun room light")
    assert [slot.value for slot in result.slots] == ["Conservatory"]
