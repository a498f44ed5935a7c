"""Java refuses what Python refuses, on the app's model."""

import json

import pytest

import keras_nlu
from tests.android.jvm import as_result
from tests.runtime.wordings import ANSWERS, APP_MODEL, NON_ANSWERS, NOW, OTHER_NAMES, OTHER_REQUESTS
from tests.served import assert_same


@pytest.fixture
def nlu(ask):
    ask("open", path=APP_MODEL, android=True)
    return keras_nlu.load(APP_MODEL)


def agreed(ask, nlu, text, **options):
    """Java's parse, once it and `parseAll` are seen to be Python's."""
    found = [ask("parse", text=text, now=NOW, **options)]
    found += map(json.loads, ask("parse_all", text=text, now=NOW, **options)["results"])
    expected = [nlu.parse(text, now=NOW, **options), *nlu.parse_all(text, now=NOW, **options)]
    assert_same(list(map(as_result, found)), expected)
    return as_result(found[0])


def test_a_request_for_another_intent_is_rejected(ask, nlu):
    for text, intent in OTHER_REQUESTS:
        assert agreed(ask, nlu, text, intents=[intent]).intent is None
        assert agreed(ask, nlu, text, intents=[intent], threshold=0).intent == intent


def test_only_a_value_that_is_chosen_is_an_answer(ask, nlu):
    for slot, text in NON_ANSWERS:
        assert agreed(ask, nlu, text, expect=[slot]).intent is None
        agreed(ask, nlu, text, expect=[slot], threshold=0)
    for slot, value, text in ANSWERS:
        assert [one.value for one in agreed(ask, nlu, text, expect=[slot]).slots] == [value]


def test_a_text_that_is_cut_at_the_limit_is_not_confident(ask, nlu):
    assert 0 < agreed(ask, nlu, "turn on the fan" + " " * 9000).confidence < 0.5


def test_another_name_is_no_misspelling(ask, nlu):
    for entry, said in OTHER_NAMES:
        ask("set_list", name="contact", values=[[entry, []]], closed=True)
        nlu.set_list("contact", [entry], closed=True)
        assert agreed(ask, nlu, f"call {said}").confidence < 0.5
