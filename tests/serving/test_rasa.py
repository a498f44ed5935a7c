"""The expected answers follow Rasa 3.6's `ResponseSelector` and `RegexMessageHandler`."""

from dataclasses import replace

import numpy as np
import pytest

import keras_nlu
from keras_nlu.runtime.network import Scores
from keras_nlu.runtime.parser import Parser
from keras_nlu.serving.rasa import rasa_response

INTENTS = ["faq/hours", "faq/price", "chitchat/name", "greet", "a/b/c"]


@pytest.fixture
def ask(files):
    """Asks a model of `INTENTS` whose network gives these scores."""
    bundle = keras_nlu.load(files / "edge.tflite")._parser.bundle
    bundle = replace(bundle, labels=replace(bundle.labels, intents=INTENTS))

    def ask(text, intents=(0.2,) * 5, in_scope=1.0):
        class Network:
            def score(self, query):
                tags = np.zeros((len(query.utterance.words), bundle.labels.num_tags), np.float32)
                tags[:, 0] = 1
                return Scores(list(intents), tags, in_scope)

        model = keras_nlu.NLU(Parser(bundle, Network()))
        return rasa_response(model, text).model_dump(exclude_unset=True)

    return ask


def test_a_retrieval_intent_is_named_alone_and_a_selector_has_its_response(ask):
    answer = ask("when", [0.125, 0.375, 0.0625, 0.4375, 0.0])
    assert answer["intent"] == {
        "name": "faq",
        "confidence": 0.5,
        "full_retrieval_intent_name": "faq/price",
    }
    ranking = [tuple(one.values()) for one in answer["intent_ranking"]]
    assert ranking == [("faq", 0.5), ("greet", 0.4375), ("chitchat", 0.0625), ("a/b/c", 0.0)]
    selector = answer["response_selector"]
    assert selector["all_retrieval_intents"] == ["chitchat", "faq"]
    assert selector["chitchat"]["response"]["utter_action"] == "utter_chitchat/name"
    assert selector["default"] == selector["faq"]
    assert selector["faq"] == {
        "response": {
            "responses": [{"text": "faq/price"}],
            "confidence": 0.75,
            "intent_response_key": "faq/price",
            "utter_action": "utter_faq/price",
        },
        "ranking": [
            {"confidence": 0.75, "intent_response_key": "faq/price"},
            {"confidence": 0.25, "intent_response_key": "faq/hours"},
        ],
    }


@pytest.mark.parametrize(("in_scope", "name"), [(1.0, "greet"), (0.0, "nlu_fallback")])
def test_another_intent_has_the_selector_too_but_no_full_name(ask, in_scope, name):
    answer = ask("hi", [0.0, 0.0, 0.0, 1.0, 0.0], in_scope)
    assert answer["intent"]["name"] == name and set(answer["intent"]) == {"name", "confidence"}
    assert answer["response_selector"]["all_retrieval_intents"] == ["chitchat", "faq"]


def test_a_payload_is_unpacked_and_not_parsed(ask):
    entity = {"start": 7, "end": 42, "extractor": "RegexMessageHandler"}
    assert ask(' /affirm{"size": "large", "n": [1, [true]]} ') == {
        "text": '/affirm{"size": "large", "n": [1, [true]]}',
        "intent": {"name": "affirm", "confidence": 1.0},
        "intent_ranking": [{"name": "affirm", "confidence": 1.0}],
        "entities": [
            {"entity": name, "value": value, **entity}
            for name, value in (("size", "large"), ("n", 1), ("n", [True]))
        ],
    }


@pytest.mark.parametrize(
    ("text", "name", "confidence", "values"),
    [
        ("/restart", "restart", 1.0, []),
        ("/faq/hours", "faq/hours", 1.0, []),
        ('/inform @0.5{"a": null} and more', "inform", 0.5, [None]),
        ("/inform@7", "inform", 1.0, []),
        ("/inform@0.1.2", "inform", 0.0, []),
        ("/inform{size: large}", "inform", 1.0, []),
        ('/inform{"a": ' + "[" * 4000 + "]" * 4000 + "}", "inform", 1.0, []),
        ('/inform{"a": ' + "[" * 400 + "]" * 400 + "}", "inform", 1.0, []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_odd_payload_gives_what_can_be_read(ask, text, name, confidence, values):
    answer = ask(text)
    assert answer["intent"] == {"name": name, "confidence": confidence}
    assert [entity["value"] for entity in answer["entities"]] == values


@pytest.mark.parametrize("text", ["/", '/{"a": 1}', "and/or"])
def test_a_slash_with_no_intent_is_ordinary_text(ask, text):
    assert ask(text)["intent"]["name"] == "faq"
