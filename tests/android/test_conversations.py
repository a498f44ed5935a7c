"""Java against Python on random conversations, which leave the toy network's cues in doubt."""

import json
from datetime import datetime
from random import Random

import pytest

import keras_nlu
from tests.android.jvm import ROOT, as_java_sees, as_result
from tests.served import AWKWARD, assert_same
from tests.toys import toy_data

MODELS = ROOT / "tests" / "conformance" / "models"
NOW = datetime(2030, 5, 15, 10)
SAID = (
    "the hall,lounge,ten minutes,about an hour,oslo,blorf,big shed,never mind,tea and rice,🎉,"
    "please,if it rains,except the hall,order a taxi,five,make it jazz"
)
BETWEEN = [" and ", " and ", " and then ", " ", ", ", " no ", " i mean "]
OPTIONS = [
    {},
    {"threshold": 0.0, "intents": ["Light", "Add"]},
    {"expect": ["room"]},
    {"expect": ["length", "item"]},
    {"expect": ["genre", "city"]},
    {"expect": ["room"], "intents": ["Play", "Timer"]},
]


def conversations(count):
    random, requests = Random(0), [example.text for example in toy_data()]
    for _ in range(count):
        kinds = random.choices([requests, SAID.split(",")], k=random.choice([1, 1, 1, 2, 2, 3, 25]))
        parts = [random.choice(BETWEEN) + random.choice(kind) for kind in kinds]
        yield "".join(parts).removeprefix(" and")


@pytest.mark.parametrize("model", sorted(path.name for path in MODELS.glob("conversation*.tflite")))
def test_every_result_is_the_same(ask, model):
    ask("open", path=MODELS / model, android=model == "conversation.tflite")
    nlu, counts = keras_nlu.load(MODELS / model), set()
    texts = [*conversations(600), *map(as_java_sees, AWKWARD), "🎉" * 2100, " " * 2100 + "play pop"]
    for index, text in enumerate(texts):
        options = OPTIONS[index % len(OPTIONS)] | {"now": NOW}
        if not nlu.intents:
            options.pop("intents", None)
        expected = [nlu.parse(text, **options), *nlu.parse_all(text, **options)]
        found = [ask("parse", text=text, **options)]
        found += map(json.loads, ask("parse_all", text=text, **options)["results"])
        assert_same(list(map(as_result, found)), expected)
        counts.add(len(expected) - 1)
    assert counts > {1, 2, 3}


def test_only_the_new_calls_refuse_a_model_without_cues(ask):
    ask("open", path=MODELS / "plain.tflite")
    assert ask("parse", text="play jazz", expect=[])["intent"] == "Play"
    with pytest.raises(RuntimeError, match="which parseAll needs; train it again"):
        ask("parse_all", text="play jazz")
    with pytest.raises(RuntimeError, match="which withExpect needs; train it again"):
        ask("parse", text="jazz", expect=["genre"])


def test_an_unknown_slot_is_named(ask):
    ask("open", path=MODELS / "conversation.tflite")
    with pytest.raises(RuntimeError, match='no slot "hue"; this model has: city'):
        ask("parse", text="red", expect=["hue"])
