"""The examples of docs/conversations.md, on the Android app's model."""

import pytest

import keras_nlu
from tests.playground.server import DEMO_MODEL, ROOT

PAGE = (ROOT / "docs/conversations.md").read_text()


@pytest.fixture(scope="module")
def nlu():
    return keras_nlu.load(DEMO_MODEL)


def documented(text):
    assert f"`{text}`" in PAGE or f'"{text}"' in PAGE, "the page no longer has this example"
    return text


@pytest.mark.parametrize(
    ("text", "intents"),
    [
        ("fan off and play some jazz", ["TurnOff", "PlayMusic"]),
        ("switch on the radio and switch off the fan", ["TurnOn", "TurnOff"]),
        ("pause the music set a timer for ten minutes", ["PauseMusic", "SetTimer"]),
        ("set a timer for ten minutes and book a taxi", ["SetTimer", None]),
        ("turn off the TV and the floor lamp", ["TurnOff"]),
        ("play Simon and Garfunkel", ["PlayMusic"]),
        ("turn on the lamp and dim it to ten percent", ["TurnOn", "SetBrightness"]),
        ("turn on no off the fan", ["TurnOff"]),
    ],
)
def test_requests(nlu, text, intents):
    assert [result.intent for result in nlu.parse_all(documented(text))] == intents


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("switch on the radio and switch off the fan", ""),
        ("if it rains, turn on the heater", "if it rains"),
        ("lights off everywhere except the hall", "except the hall"),
        ("turn on the kitchen lights not the bedroom", "not the bedroom"),
        ("turn off the lights in ten minutes", "ten minutes"),
    ],
)
def test_what_one_result_cannot_say(nlu, text, unread):
    result = nlu.parse(documented(text))
    assert result.intent and result.confidence < 0.5
    assert unread in " ".join(text[start:end] for start, end in result.unread)


@pytest.mark.parametrize(
    ("text", "expect", "slots"),
    [
        ("timer for five I mean six minutes", None, ["six minutes"]),
        ("play jazz no sorry rock", None, ["rock"]),
        ("half past six", "time", ["half past six"]),
        ("quarter to eight", "time", ["quarter to eight"]),
        ("um about seven I think", "time", ["seven"]),
        ("the porch as well", "room", ["porch"]),
        ("kitchen not bedroom", "room", ["kitchen"]),
        ("before 7", "time", ["7"]),
    ],
)
def test_corrections_and_answers(nlu, text, expect, slots):
    assert [slot.text for slot in nlu.parse(documented(text), expect=expect).slots] == slots


@pytest.mark.parametrize(
    ("expect", "texts"),
    [
        ("time", ["never mind", "bananas", "not 7", "anything but noon", "7 is too early"]),
        ("time", ["the other one"]),
        ("duration", ["wait a minute", "just a second"]),
    ],
)
def test_what_is_no_answer(nlu, expect, texts):
    results = nlu.parse_batch(map(documented, texts), expect=expect)
    assert [result.text for result in results if result.intent] == []


def test_a_request_in_place_of_an_answer_or_after_it(nlu):
    request = documented("set a timer for ten minutes")
    assert nlu.parse(request, expect="time").intent == "SetTimer"
    assert nlu.parse(request, ["SetAlarm"], expect="time").intent is None
    answer, other = nlu.parse_all(documented("7 am and turn off the lights"), expect="time")
    assert ([slot.text for slot in answer.slots], other.intent) == (["7 am"], "TurnOff")


def test_two_words_that_no_example_has_are_two_items(nlu):
    items = nlu.parse("add gochujang and sumac to my list").slots
    assert [slot.text for slot in items] == ["gochujang", "sumac"]
