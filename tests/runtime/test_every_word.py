"""Each word of a request is in a slot, or plainly beside the point, or else shown as unread."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import keras_nlu
from keras_nlu import NLUError
from keras_nlu.runtime.constants import MAX_CHARACTERS
from tests.runtime.conversation.cued import Cued, toy_bundle
from tests.runtime.scripted import Scripted
from tests.runtime.wordings import APP_MODEL, MENUS, MISHEARD, NOW, UNREAD


@pytest.fixture
def app():
    return keras_nlu.load(APP_MODEL)


def unread(result):
    return [result.text[start:end] for start, end in result.unread]


@pytest.mark.parametrize(("text", "words"), UNREAD)
def test_what_no_slot_holds_is_unread_and_not_confident(app, text, words):
    result = app.parse(text, now=NOW, threshold=0)
    assert words in " ".join(unread(result)) and result.confidence < 0.5


@pytest.mark.parametrize(
    "text", ["turn on the kitchen lights please", "um could you set a timer for ten minutes"]
)
def test_a_plain_request_has_nothing_unread(app, text):
    result = app.parse(text)
    assert not result.unread and result.confidence > 0.5


@pytest.mark.parametrize("text", ["set a timer for a few minutes", "set an alarm for 11 am on 3/4"])
def test_an_unresolved_value_is_not_confident(app, text):
    result = app.parse(text, now=NOW)
    assert not all(slot.resolved for slot in result.slots) and result.confidence < 0.5


def test_items_that_are_missed_are_unread(app):
    result = app.parse("add gochujang and sumac to my list")
    assert sorted([*unread(result), *(slot.text for slot in result.slots)]) == [
        "gochujang",
        "sumac",
    ]
    assert result.confidence < 0.5 or not result.unread


def test_an_unknown_word_in_a_value_never_gives_another_value_confidently(app):
    random = Random(0)
    for frame, value in [
        ("set a timer for", "one hour and twenty five minutes"),
        ("set an alarm for", "half past six tomorrow morning"),
        ("set the brightness to", "seventy five percent"),
    ]:
        meant, words = app.parse(f"{frame} {value}", now=NOW), value.split()
        for place in range(1, len(words)):
            noise = "".join(random.choices("bdgkz", k=3)) + "orp"
            said = " ".join([frame, *words[:place], noise, *words[place:]])
            result = app.parse(said, now=NOW)
            is_same = [s.value for s in result.slots] == [s.value for s in meant.slots]
            assert is_same or result.confidence < 0.5, said


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("add shepherd's pie to my shopping list", "shepherd's pie"),
        ("put baker's yeast on the list", "baker's yeast"),
        ("turn on socket 4", "socket 4"),
        ("turn on the lamp number two", "lamp number two"),
        ("switch off heater 2 please", "heater 2"),
    ],
)
def test_a_name_keeps_its_possessive_and_its_number(app, text, name):
    assert [slot.text for slot in app.parse(text).slots] == [name]


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(("text", "said", "entry"), MISHEARD)
def test_an_entry_is_found_as_a_recogniser_writes_it(app, text, said, entry, closed):
    for name, values in MENUS.items():
        app.set_list(name, values, closed)
    result = app.parse(text, threshold=0)
    assert [(slot.text, slot.value) for slot in result.slots] == [(said, entry)]
    assert not result.unread


def test_an_entry_by_its_sound_is_less_sure_than_the_entry(app):
    app.set_list("item", MENUS["item"])
    near, exact = (app.parse(f"add {one} to my list") for one in ("thin cross", "thin crust"))
    assert near.confidence < 0.8 * exact.confidence


@pytest.mark.parametrize("tag", ["B-pizza", "O:0.6,B-pizza:0.4"])
def test_a_word_that_is_no_entry_of_a_closed_list_is_not_confident(tag):
    model = Scripted("a [small](size) [marinara](pizza)")
    model.parser.set_list("pizza", ["margherita", "marinara"], True)
    assert model.slots("a small margarita", f"O B-size {tag}")[1] == ("margarita", "margherita")
    result = model.parse("a small marker", f"O B-size {tag}")
    assert result.confidence < 0.5 and unread(result) == ["marker"]


def test_the_end_of_a_contraction_is_not_unread():
    model, doubted = Scripted("a [small](size) [marinara](pizza)"), "O:0.55,B-pizza:0.45"
    assert unread(model.parse("i'm a small", f"O O {doubted} O B-size")) == []
    assert unread(model.parse("i, m a small", f"O O {doubted} O B-size")) == ["m"]


def test_a_title_that_begins_with_an_entry_is_not_confidently_a_kind_of_it(app):
    for title in ("rock lobster", "jazz hands"):
        result = app.parse(f"play {title}")
        assert [slot.name for slot in result.slots] == ["song"] or result.confidence < 0.5
    assert app.parse("play some soft rock").confidence > 0.5


def test_a_real_word_in_the_place_of_a_missing_entry_is_unread():
    model = Scripted("a [small](size) [marinara](pizza)")
    model.parser.set_list("pizza", ["marinara"], True)
    assert unread(model.parse("a small batter", "O B-size O:0.8,B-pizza:0.2")) == ["batter"]
    assert unread(model.parse("a small batter", "O B-size O")) == []


def test_less_doubt_makes_a_new_word_unread_where_no_entry_was_found():
    model = Scripted("a [small](size) [marinara](pizza) in this weather")
    model.parser.set_list("pizza", ["marinara"], True)
    model.parser.set_list("size", ["small"], True)
    doubt = "O:0.97,B-pizza:0.03"
    assert unread(model.parse("a batter", f"O {doubt}")) == ["batter"]
    assert unread(model.parse("a small batter", f"O B-size {doubt}")) == []
    assert unread(model.parse("a wether", f"O {doubt}")) == []


@pytest.mark.parametrize("tag", ["O:0.4,{}-delay:0.6", "{}-delay"])
def test_a_delay_that_the_intent_never_had_is_not_confident(tag):
    model = Scripted("[lamp](device) on in [5 minutes](delay)", types={"delay": "duration"})
    script = f"B-device O O {tag.format('B')} {tag.format('I')}"
    assert model.parse("lamp on in 5 minutes", script).slots[1].value == 300
    bundle = model.parser.bundle
    device = [slot.name for slot in bundle.labels.slots].index("device")
    model.parser.bundle = replace(bundle, labels=replace(bundle.labels, intent_slots=[[device]]))
    assert model.parse("lamp on in 5 minutes", script).confidence < 0.5


@pytest.mark.parametrize("repeats", [False, True])
def test_two_durations_are_confident_only_if_an_example_had_two(repeats):
    line = "wait [5 minutes](length)" + " and [2 hours](length)" * repeats
    model = Scripted(line, types={"length": "duration"})
    script = "O B-length I-length O O B-length I-length"
    result = model.parse("wait 1 hour and zorp 25 minutes", script)
    assert [slot.value for slot in result.slots] == [3600, 1500]
    assert (result.confidence > 0.5) == repeats


def test_a_slot_that_the_intent_never_had_is_confident_only_with_an_entry():
    model = Scripted("[lamp](device) on in the [hall](room)")
    model.parser.set_list("room", ["hall"], None)
    bundle = model.parser.bundle
    device = [slot.name for slot in bundle.labels.slots].index("device")
    model.parser.bundle = replace(bundle, labels=replace(bundle.labels, intent_slots=[[device]]))
    listed, new = (model.parse(f"lamp {room}", "B-device B-room") for room in ("hall", "zorp"))
    assert new.slots[1].value == "zorp" and new.confidence < 0.5 < listed.confidence


@pytest.mark.parametrize(
    ("tags", "items"),
    [("O:0.25,B-item:0.15,B-song:0.6", ["sumac"]), ("O:0.7,B-item:0.1,B-song:0.2", [])],
)
def test_a_value_of_no_clear_kind_goes_to_the_intents_own_slot(tags, items):
    model = Scripted("add [milk](item)", "play [hello](song)")
    bundle = model.parser.bundle
    item = [slot.name for slot in bundle.labels.slots].index("item")
    model.parser.bundle = replace(bundle, labels=replace(bundle.labels, intent_slots=[[item]]))
    assert [text for text, _ in model.slots("add sumac", f"O {tags}")] == items


def test_after_and_an_inside_tag_begins_the_next_item_of_a_slot_that_repeats():
    script = "O B-item O O:0.3,B-item:0.02,I-item:0.68"
    repeats = Scripted("add [milk](item) and [eggs](item)")
    repeats.parser.bundle = replace(repeats.parser.bundle, transitions=np.zeros((3, 3), "float32"))
    assert [text for text, _ in repeats.slots("add tahini and sumac", script)] == [
        "tahini",
        "sumac",
    ]


def test_a_listed_common_word_does_not_cut_a_new_name_before_an_entry():
    model = Scripted("play the best of [jazz](playlist)")
    assert "of" in model.parser.bundle.common_words
    model.parser.set_list("playlist", ["of", "metal"], None)
    found = model.slots("play masters of metal", "O B-playlist I-playlist I-playlist")
    assert [text for text, _ in found] == ["masters of metal"]


def test_a_correction_that_says_everything_again_is_confident(app):
    result = app.parse("set an alarm for 7 am no wait 8 am", now=NOW)
    assert result.slots[0].value == "2030-05-16T08:00:00" and result.confidence > 0.5


def test_a_percentage_joins_two_parts_of_a_name():
    model = Scripted("add [eggs](item) [rice](item)")
    assert model.slots("2% milk", "B-item O B-item") == [("2% milk", "2% milk")]


def test_an_entry_does_not_split_a_longer_name():
    model = Scripted("add [eggs](item) [rice](item)")
    model.parser.set_list("item", ["olives from greece"], None)
    text = "green olives from greece"
    assert model.slots(text, "B-item I-item I-item I-item") == [(text, text)]


def test_an_article_and_an_amount_are_no_code():
    model = Scripted("track [A-12345](order) please", patterns={"order": r"[A-Z]-\d{5}"})
    doubt = "O:0.9,B-order:0.1 O:0.9,I-order:0.1"
    assert model.slots("a 50000 dollar transfer", f"{doubt} O O") == []
    assert model.slots("track a 50000 please", f"O {doubt} O") == [("a 50000", "A-50000")]


def test_one_alternative_is_its_parse(app):
    text = "set an alarm for seven"
    found, alone = app.parse_alternatives([text], now=NOW), app.parse(text, now=NOW)
    assert (found.slots, found.confidence) == (alone.slots, pytest.approx(alone.confidence))


def test_a_guess_that_parses_beats_one_that_does_not(app):
    app.set_list("contact", ["Maureen"], closed=True)
    result = app.parse_alternatives(["call more rain", "call Maureen"], [0.55, 0.45])
    assert (result.text, result.slots[0].value) == ("call Maureen", "Maureen")


def test_guesses_that_agree_vote_together_and_those_that_differ_lower_the_confidence(app):
    same = ["set a timer for 15 minutes", "set a timer for fifteen minutes"]
    result = app.parse_alternatives(["set a timer for 50 minutes", *same], [0.4, 0.3, 0.3])
    assert result.slots[0].value == 900
    assert result.confidence < 0.7 * app.parse_alternatives(same).confidence


def test_a_sure_guess_beats_likelier_ones_that_are_not_and_is_not_confident(app):
    app.set_list("contact", ["Maureen"], closed=True)
    result = app.parse_alternatives(["call Toxpert", "call Maureen"], [0.84, 0.16])
    assert result.text == "call Maureen" and result.confidence < 0.5


def test_a_likelier_guess_that_is_rejected_is_not_overruled(app):
    guesses = ["don't set an alarm for seven", "set an alarm for seven"]
    assert app.parse_alternatives(guesses, [0.7, 0.3]).intent is None


@pytest.mark.parametrize(
    ("texts", "scores", "message"),
    [
        ("stop", None, "list of texts"),
        ([], None, "one text or more"),
        (["stop"] * 33, None, "at most 32"),
        (["stop", "shop"], [1], "a number for each"),
        (["stop", "shop"], [-0.1, -2.0], "exponentials"),
        (["stop"], [0], "not all 0"),
        (["stop"], [float("nan")], "a number for each"),
        (["stop"], 1, "a number for each"),
    ],
)
def test_bad_alternatives_are_refused(app, texts, scores, message):
    with pytest.raises(NLUError, match=message):
        app.parse_alternatives(texts, scores)


def test_a_batch_with_no_end_is_refused(app):
    with pytest.raises(NLUError, match="at most 1,000,000 texts"):
        app.parse_batch(iter(str, None))


def test_parse_all_refuses_a_text_past_its_limit_without_scoring_it():
    cued = Cued("play jazz/B-genre", toy_bundle())
    (result,) = cued.parser.parse_all(cued.text.ljust(MAX_CHARACTERS + 1))
    assert (result.intent, result.truncated, cued.words_scored) == (None, True, 0)


@pytest.mark.parametrize("expect", [None, "time"])
def test_the_words_that_parse_all_scores_are_linear_in_the_text(app, monkeypatch, expect):
    network, scored = app._parser.network, []
    score = network.score
    monkeypatch.setattr(network, "score", lambda query: scored.append(query) or score(query))
    for clause in ("turn off the lights", "seven", "blorp it"):
        for count in (8, 60, 240):
            scored.clear()
            text = " and ".join(["seven", *[clause] * count])
            app.parse_all(text, expect=expect)
            assert sum(len(query.utterance.words) for query in scored) < 8 * len(text.split())
