import re
from itertools import groupby, islice
from random import Random

import pytest

from keras_nlu.runtime.network import Cue
from keras_nlu.training.augmentation.conversation.compounds import without_verb
from keras_nlu.training.augmentation.conversation.corrections import Corrections
from keras_nlu.training.corpus import OUTSIDE
from tests.training.streams import many, shown, stream_of

HOME = {
    "On": ["turn on the [lamp](device)", "turn the [fan](device) on in the [hall](room)"],
    "Off": ["turn the [fan](device) off", "turn off the [heater](device)"],
    "Alarm": ["set an alarm for [seven](time)", "wake me at [six thirty](time)"],
    "Note": ["make a note that [the gate is stuck and needs oil](note)"],
}
TYPES = {"time": "time", "note": "text"}


def run_of(stream, count=6000):
    return list(islice(stream.samples(Random(0), epochs=100), count))


@pytest.fixture(scope="module")
def stream():
    return stream_of(HOME, TYPES)


@pytest.fixture(scope="module")
def samples(stream):
    return run_of(stream)


def having(samples, cue):
    found = [sample for sample in samples if cue in (sample.cues or ())]
    assert len(found) > 20
    return found


def slots_by_word(sample):
    return [slot for words, slot in sample.segments for _ in words]


def test_every_word_has_one_cue(samples):
    assert all(len(sample.cues) == len(sample.words) for sample in samples if sample.cues)


def test_a_compound_has_no_intent_and_may_have_no_joining_word(samples):
    compounds = having(samples, Cue.BEGINS)
    assert {(sample.intent, sample.in_scope) for sample in compounds} == {(None, None)}
    assert {Cue.JOINS in sample.cues for sample in compounds} == {True, False}
    assert {2, 3, 4} <= {1 + sample.cues.count(Cue.BEGINS) for sample in compounds}


def test_no_request_follows_free_text(stream, samples):
    (note,) = stream.values.of_type("text")
    for sample in having(samples, Cue.BEGINS):
        if note in (slots := slots_by_word(sample)):
            assert Cue.BEGINS not in sample.cues[slots.index(note) :], shown(sample)


@pytest.mark.parametrize("cue", [Cue.RETRACTED, Cue.UNREAD])
def test_words_that_are_taken_back_or_unread_fill_no_slot(samples, cue):
    for sample in having(samples, cue):
        slots = {
            slot for slot, one in zip(slots_by_word(sample), sample.cues, strict=True) if one == cue
        }
        assert slots == {OUTSIDE}, shown(sample)


def test_something_always_replaces_what_is_taken_back(samples):
    assert all(sample.cues[-1] != Cue.RETRACTED for sample in having(samples, Cue.RETRACTED))


def test_a_value_after_not_is_unread_in_a_request_and_is_left_to_the_parser_in_an_answer(samples):
    def openings(sample):
        return [w for w, cue in zip(sample.words, sample.cues, strict=True) if cue == Cue.UNREAD][
            :1
        ]

    contrasts = [sample for sample in having(samples, Cue.UNREAD) if openings(sample) == ["not"]]
    assert contrasts and all(set(slots_by_word(one)) != {OUTSIDE} for one in contrasts)
    assert any(re.search(r"\] not \[", shown(sample)) for sample in having(samples, Cue.ANSWER))


def test_a_request_that_is_taken_back_whole_is_out_of_scope_unless_it_holds_free_text(stream):
    *orders, note = stream.corpus.samples
    withdrawn = Corrections(orders, stream.values).withdrawn
    assert {withdrawn(order, Random(0)).in_scope for order in orders} == {False}
    assert withdrawn(note, Random(0)) is None
    made = many(withdrawn, stream)
    assert any(text.startswith("set an alarm") and text.endswith("forget it") for text in made)


def test_an_intent_with_a_time_of_its_own_gets_no_delay(stream, samples):
    def has_delay(intent):
        index = stream.corpus.labels.intents.index(intent)
        unread = [
            " ".join(word for word, _ in run)
            for sample in having(samples, Cue.UNREAD)
            if sample.intent == index
            for cue, run in groupby(zip(sample.words, sample.cues, strict=True), lambda x: x[1])
            if cue == Cue.UNREAD
        ]
        return any(text.startswith(("tomorrow", "later", "at ", "in ")) for text in unread)

    assert has_delay("Off") and not has_delay("Alarm")


def test_a_bare_answer_is_out_of_scope_and_keeps_its_slot(samples):
    for sample in having(samples, Cue.ANSWER):
        assert sample.in_scope is False and set(slots_by_word(sample)) != {OUTSIDE}


def test_a_bare_answer_has_no_scope_where_the_data_has_such_examples():
    stream = stream_of(
        {
            "Inform": ["[four](people)", "for [two](people)"],
            "Book": ["book a table for [six](people)"],
        }
    )
    assert {sample.in_scope for sample in having(run_of(stream), Cue.ANSWER)} == {True, None}


def test_never_mind_is_out_of_scope_unless_an_intent_is_for_saying_no(samples):
    dismissals = having(samples, Cue.DISMISSAL)
    assert {sample.in_scope for sample in dismissals} == {False}
    assert any("mind" in sample.words for sample in dismissals)
    denying = stream_of(HOME | {"deny": ["no", "no thanks", "cancel that"]}, TYPES)
    assert {sample.in_scope for sample in having(run_of(denying), Cue.DISMISSAL)} == {None}


@pytest.mark.parametrize(
    ("order", "gapped"),
    [
        ("turn the [fan](device) off", "the [fan] off"),
        ("please turn on the [lamp](device)", "the [lamp] on"),
        ("set the [lamp](device) to [red](colour)", "the [lamp] to [red]"),
        ("play [jazz](genre)", None),
        ("set an alarm for [seven](time)", None),
    ],
)
def test_an_order_loses_its_verb_only_if_the_rest_says_what_to_do(order, gapped):
    made = without_verb(stream_of({"Do": [order]}).corpus.samples[0])
    assert (made and shown(made)) == gapped


def test_a_terse_order_loses_its_article_too():
    (order,) = stream_of({"Do": ["turn off the [small kiln](kiln)"]}).corpus.samples
    assert shown(without_verb(order, is_terse=True)) == "[small kiln] off"


def test_data_in_another_language_gets_compounds_and_no_english():
    spanish = {"On": ["enciende la [luz](cosa)"], "Play": ["pon música de [jazz](estilo)"]}
    cues = {cue for sample in run_of(stream_of(spanish), 2000) for cue in sample.cues or ()}
    assert cues == {Cue.PLAIN, Cue.JOINS, Cue.BEGINS, Cue.ANSWER}
