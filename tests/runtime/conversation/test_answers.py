import pytest

from keras_nlu import NLUError
from keras_nlu.runtime.labels import Labels, SlotLabel
from keras_nlu.text.lists import Entries, Lists
from tests.runtime.conversation.cued import NOW, Cued, summary, toy_bundle

PLAIN, TEXT, SLOTS = "conversation", "conversation_text", "conversation_slots_only"
ANSWERS = {
    "a bare value is in scope": (PLAIN, "the hall/B-room", {"expect": "room"}, ["Light room=hall"]),
    "but only when it was asked for": (PLAIN, "the hall/B-room", {}, ["None"]),
    "the caller may name the intent": (
        PLAIN,
        "the hall/B-room",
        {"expect": "room", "intents": ["Add"]},
        ["Add room=hall"],
    ),
    "one of several slots": (
        PLAIN,
        "oslo/B-city",
        {"expect": ["room", "city"]},
        ["Weather city=oslo"],
    ),
    "a value of the slot's type needs no tags": (
        PLAIN,
        "about ten minutes",
        {"expect": "length"},
        ["Timer length=600"],
    ),
    "nor does a listed entry": (PLAIN, "lounge", {"expect": "room"}, ["Light room=living room"]),
    "a new name that the network gave another slot": (
        PLAIN,
        "big/B-genre shed/B-city",
        {"expect": "room"},
        ["Light room=big shed"],
    ),
    "a new name that the network gave no slot": (
        PLAIN,
        "shed/answer/B-genre:0.2 please/answer",
        {"expect": "room"},
        ["Light room=shed"],
    ),
    "a common word is no name": (PLAIN, "the", {"expect": "room"}, ["None"]),
    "a known value of another slot": (PLAIN, "jazz/B-genre", {"expect": "room"}, ["None"]),
    "words of the wrong type": (PLAIN, "shed/B-room", {"expect": "length"}, ["None"]),
    "a dismissal": (
        PLAIN,
        "never/dismissal/B-room:0.6 mind/dismissal/I-room:0.6",
        {"expect": "room"},
        ["None"],
    ),
    "a corrected answer": (
        PLAIN,
        "lounge/retracted no/retracted hall/answer/B-room",
        {"expect": "room"},
        ["Light room=hall"],
    ),
    "a new request stays one": (PLAIN, "play pop/B-genre", {"expect": "room"}, ["Play genre=pop"]),
    "even if it holds a value of the slot": (
        PLAIN,
        "play lounge/B-genre",
        {"expect": "city"},
        ["Play genre=lounge"],
    ),
    "a new request isn't forced into the caller's intents": (
        PLAIN,
        "play pop/B-genre",
        {"expect": "room", "intents": ["Light"]},
        ["None"],
    ),
    "an answer, then a request": (
        PLAIN,
        "hall/B-room and/joins play/begins pop/B-genre",
        {"expect": "room"},
        ["Light room=hall", "Play genre=pop"],
    ),
    "a list of answers is one": (
        PLAIN,
        "tea/B-item/answer and/joins:0.2 rice/B-item/answer",
        {"expect": "item"},
        ["Add item=tea item=rice"],
    ),
    "free text takes every word": (
        TEXT,
        "be there in ten/B-length minutes/I-length and/joins wait/begins",
        {"expect": "genre"},
        ["Play genre=be there in ten minutes and wait"],
    ),
    "but not the words that frame it": (
        TEXT,
        "say/answer good night",
        {"expect": "genre"},
        ["Play genre=good night"],
    ),
    "nor a dismissal": (TEXT, "never/dismissal mind/dismissal", {"expect": "genre"}, ["None"]),
    "nor a sure request": (TEXT, "add tea/B-item", {"expect": "genre"}, ["Add item=tea"]),
    "slots alone: the question decides between close slots": (
        SLOTS,
        "weather shed/B-city:0.9/B-room:0.09",
        {"expect": "room"},
        ["None room=shed"],
    ),
    "slots alone: a sure slot stays": (
        SLOTS,
        "weather lounge/B-city",
        {"expect": "room"},
        ["None city=lounge"],
    ),
    "slots alone: other slots are kept": (
        SLOTS,
        "shed/B-room oslo/B-city",
        {"expect": "room"},
        ["None room=shed city=oslo"],
    ),
}


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer(name):
    model, script, options, expected = ANSWERS[name]
    cued = Cued(script, toy_bundle(model))
    results = cued.parser.parse_all(cued.text, now=NOW, **options)
    assert [summary(result).partition(": ")[2] for result in results] == expected
    if len(results) == 1:
        assert cued.parser.parse_batch([cued.text], now=NOW, **options) == list(results)


def test_a_closed_list_refuses_an_answer_and_shows_it():
    cued = Cued("shed/B-room", toy_bundle())
    cued.parser.set_list("room", ["hall"], closed=True)
    result = cued.parser.parse("shed", expect="room")
    assert (result.slots, [slot.text for slot in result.unlisted]) == ((), ["shed"])
    assert result.confidence < 0.5


def test_a_full_name_asks_for_one_role():
    slots = [SlotLabel("city", "from"), SlotLabel("city", "to"), *toy_bundle().labels.slots[2:]]
    lists = Lists({slot.name: Entries() for slot in slots})
    cued = Cued("oslo/B-city", toy_bundle(labels=Labels(["Weather"], slots, [[0, 1]]), lists=lists))
    roles = [cued.parser.parse("oslo", expect=name).slots[0].role for name in ("city", "city.to")]
    assert roles == ["from", "to"]


@pytest.mark.parametrize(
    ("expect", "message"),
    [("hue", 'no slot "hue" to expect; this model has: city'), (3, "name"), (["room", 3], "name")],
)
def test_a_bad_expect_is_refused(device, expect, message):
    with pytest.raises(NLUError, match=message):
        device.parse("hall", expect=expect)
