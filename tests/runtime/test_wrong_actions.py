"""Released model files don't act on what wasn't asked."""

from dataclasses import replace

import pytest

import keras_nlu
from keras_nlu.runtime.parser import Parser
from tests.runtime.conversation.cued import Cued, toy_bundle
from tests.runtime.wordings import (
    ANSWERS,
    APP_MODEL,
    NON_ANSWERS,
    NOW,
    OTHER_NAMES,
    OTHER_REQUESTS,
    ROOT,
)

FORMAT_1 = ROOT / "tests/formats/1/android.tflite"


@pytest.fixture(scope="module")
def app():
    return keras_nlu.load(APP_MODEL)


@pytest.fixture(scope="module", params=[APP_MODEL, FORMAT_1], ids=["app", "format 1"])
def released(request):
    return keras_nlu.load(request.param)


def test_a_request_for_another_intent_is_rejected(released):
    for text, intent in OTHER_REQUESTS[:5]:  # the file of format 1 can't cancel or remove
        result = released.parse(text, [intent])
        assert (result.intent, result.confidence, result.slots) == (None, 0, ()), text
        assert result.in_scope < released.threshold


@pytest.mark.parametrize(("text", "intent"), OTHER_REQUESTS)
def test_every_call_rejects_it_and_a_threshold_of_0_doubts_it(app, text, intent):
    for results in (app.parse_all(text, [intent]), app.parse_batch([text], [intent], 0.001)):
        assert [result.intent for result in results] == [None]
    forced = app.parse(text, [intent], threshold=0)
    assert forced.intent == intent and forced.confidence < 0.1


def test_a_model_that_rejects_nothing_by_itself_still_rejects_it(app):
    parser = Parser(replace(app._parser.bundle, threshold=0.0), app._parser.network)
    assert parser.parse("turn off the fan", ["TurnOn"]).intent is None


class Doubting(Cued):
    """Hears `Play` at 0.7, `Timer` at 0.2 and `Light` at 0.08, barely in scope."""

    def score(self, query):
        chances = {"Play": 0.7, "Timer": 0.2, "Light": 0.08}
        intents = [chances.get(name, 0.01) for name in self.labels.intents]
        return super().score(query)._replace(intents=intents, in_scope=0.51)


@pytest.mark.parametrize(
    ("intents", "expected"),
    [
        (["Play"], "Play"),
        (["Timer", "Add"], "Timer"),
        (["Light"], None),
        (["Light", "Add", "Weather"], None),
    ],
)
def test_context_settles_only_a_real_doubt(intents, expected):
    parser = Doubting("play", toy_bundle(threshold=0.5)).parser
    assert parser.parse("play", intents).intent == expected


def test_a_settled_doubt_is_less_sure_than_the_networks_own_choice():
    parser = Doubting("play", toy_bundle(threshold=0.5)).parser
    assert parser.parse("play", ["Timer"]).confidence < parser.parse("play", ["Play"]).confidence


def test_each_request_of_several_may_be_settled_by_context():
    cued = Doubting("play and/joins timer/begins", toy_bundle(threshold=0.5))
    assert [one.intent for one in cued.parser.parse_all(cued.text, ["Timer"])] == ["Timer"] * 2


@pytest.mark.parametrize(("slot", "text"), NON_ANSWERS)
def test_a_value_that_is_named_and_not_chosen_is_no_answer(app, slot, text):
    results = [app.parse(text, expect=slot), *app.parse_all(text, expect=slot)]
    assert {(one.intent, one.confidence, one.slots) for one in results} == {(None, 0, ())}
    assert app.parse(text, expect=slot, threshold=0).confidence < 0.5


@pytest.mark.parametrize(("slot", "value", "text"), ANSWERS)
def test_an_answer_with_like_words_stands(app, slot, value, text):
    result = app.parse(text, now=NOW, expect=slot)
    assert [(one.name, one.value) for one in result.slots] == [(slot, value)]


@pytest.mark.parametrize(
    ("model", "script", "expect", "values"),
    [
        ("conversation_text", "not ten/B-length minutes/I-length", "genre", ["not ten minutes"]),
        ("conversation", "never fail to play pop/B-genre", "room", ["pop"]),
        ("conversation", "play never/B-genre in hall/B-room", "room", ["never", "hall"]),
    ],
    ids=["free text", "a sure new request", "inside another slot"],
)
def test_a_negative_word_elsewhere_rules_nothing_out(model, script, expect, values):
    cued = Cued(script, toy_bundle(model))
    assert [slot.value for slot in cued.parser.parse(cued.text, expect=expect).slots] == values


@pytest.mark.parametrize("filler", [" " * 9000, " " + "x" * 9000], ids=["spaces", "a word"])
def test_a_text_that_is_cut_at_the_limit_is_not_confident(released, filler):
    assert released.parse("turn on the fan").confidence > 0.5
    result = released.parse(f"turn on the fan{filler} no, don't")
    assert result.truncated and result.intent == "TurnOn" and result.confidence < 0.5


def test_nor_is_a_request_past_a_fixed_length():
    nlu = keras_nlu.load(ROOT / "tests/formats/2/fixed.tflite")
    result = nlu.parse("play jazz " + "x" * 40)
    assert result.truncated and result.intent == "Play" and result.confidence < 0.5


def test_nor_is_an_answer_that_is_cut(app):
    result = app.parse("seven" + " " * 9000 + "is too early", expect="time")
    assert result.slots and result.confidence < 0.5


@pytest.mark.parametrize(("entry", "said"), OTHER_NAMES)
def test_another_name_is_no_misspelling(released, entry, said):
    released.set_list("contact", [entry], closed=True)
    assert released.parse(f"call {entry}").confidence > 0.5
    result = released.parse(f"call {said}")
    assert result.confidence < 0.5 and not result.slots
    released.set_list("contact", [entry], closed=False)
    assert [slot.value for slot in released.parse(f"call {said}").slots] == [said]
