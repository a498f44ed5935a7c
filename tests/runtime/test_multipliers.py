from dataclasses import replace

import pytest

import keras_nlu
from keras_nlu import Dataset, Example, Span
from keras_nlu.runtime.labels import Labels, SlotLabel
from keras_nlu.runtime.multipliers import role_multipliers
from keras_nlu.runtime.parser import Parser
from keras_nlu.training.assets import initial_bundle
from keras_nlu.training.corpus import Corpus
from tests.conformance.cases import HERE, outcome

DOWN_BY_22 = {
    "text": "down by 22",
    "scores": {"intents": [1.0], "tags": [{"O": 1}, {"O": 1}, {"B-level": 1}], "in_scope": 0.9},
}


def value_of(parser):
    [slot] = outcome(parser.bundle, parser.network, DOWN_BY_22)["result"]["slots"]
    return slot["value"]


@pytest.mark.parametrize(
    ("role", "multiplier"),
    [("times -1", -1), ("times 0.01", 0.01), ("times square", None), ("times inf", None)],
)
def test_a_role_states_a_multiplier_only_with_a_number(role, multiplier):
    labels = Labels([], [SlotLabel("n", role), SlotLabel("n")], [[0, 1]])
    assert role_multipliers(labels) == ({} if multiplier is None else {role: multiplier})


def test_a_role_multiplies_in_a_new_model_but_not_in_a_file_without_the_feature():
    parser = keras_nlu.load(HERE / "models" / "multipliers.tflite")._parser
    older = Parser(replace(parser.bundle, multipliers=None), parser.network)
    assert value_of(older) == 22
    assert value_of(parser) == -22


@pytest.mark.parametrize(("role", "expected"), [("times -1", {"times -1": -1}), ("from", None)])
def test_training_turns_the_feature_on_only_for_data_with_such_a_role(role, expected):
    tokenizer = keras_nlu.load(HERE / "models" / "multipliers.tflite")._parser.bundle.tokenizer
    data = Dataset((Example("down by 22", None, (Span("level", 8, 10, role=role),)),))
    corpus = Corpus.read(data, tokenizer.characters)
    assert initial_bundle(corpus, tokenizer, {}).multipliers == expected
