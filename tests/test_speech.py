"""What the default preset understands. These tests train the real MiniLM."""

import doctest
from functools import partial

import pytest

import keras_nlu
from benchmarks import speech
from benchmarks.speech.cases import outcomes
from keras_nlu.data import HOME_TEST

pytestmark = pytest.mark.slow


def trained(assistant, folder):
    path = keras_nlu.fit(speech.training_data(assistant)).export(folder / "nlu.tflite").path
    return partial(keras_nlu.load, path)


def test_the_home_assistant_gets_each_kind_of_request_right_and_most_of_its_test_set(tmp_path):
    load = trained("home", tmp_path)
    failed = [text for text, holds in outcomes(load) if not holds]
    # Of 34. Two fail on most runs, and another CPU's arithmetic changes one or two more.
    assert len(failed) <= 4, failed
    nlu = load()
    known = [
        example for example in keras_nlu.load_dataset(HOME_TEST) if example.intent in nlu.intents
    ]
    assert len(known) == 120 and nlu.evaluate(known).sentence_accuracy >= 0.85


def test_thirty_examples_keep_names_numbers_and_messages_whole(tmp_path):
    nlu = trained("messages", tmp_path)()
    for text, slots in {
        "call Mrs Eleanor Whitfield": ["Mrs Eleanor Whitfield"],
        "dial 555-010-2299": ["555-010-2299"],
        "text Sam the train is stuck outside the station so start without me": [
            "Sam",
            "the train is stuck outside the station so start without me",
        ],
        "send a message to Pat saying call Tom at seven": ["Pat", "call Tom at seven"],
        "remind me not to call Tom": ["not to call Tom"],
    }.items():
        assert [slot.text for slot in nlu.parse(text).slots] == slots
    assert nlu.parse("don't call Tom").intent is None


@pytest.mark.filterwarnings("ignore::keras_nlu.NLUWarning")
def test_a_model_knows_corrections_and_negations_before_its_first_step():
    config = keras_nlu.Config(learning_rate=0.0, epochs=1)
    nlu = keras_nlu.fit(speech.training_data("messages"), config=config)
    assert [slot.text for slot in nlu.parse("call Pat no I mean Tom").slots] == ["Tom"]
    assert nlu.parse("call Tom").intent and nlu.parse("there's no need to call Tom").intent is None


def test_the_example_in_fits_docstring_runs():
    (example,) = doctest.DocTestFinder().find(keras_nlu.fit)
    failed, attempted = doctest.DocTestRunner().run(example)
    assert attempted and not failed
