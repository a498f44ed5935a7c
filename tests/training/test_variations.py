"""The other ways to say an example, which keep its labels."""

import re
from dataclasses import replace
from datetime import datetime
from itertools import islice
from random import Random

import pytest

from keras_nlu.runtime import values
from keras_nlu.training.recipes import UNPRACTISED
from tests.training.streams import TOKENIZER, many, shipped_lexicon, stream_of

QUIET = replace(
    UNPRACTISED.augmentation, filler=0, punctuation=0, typo=0, slur=0, mishearing=0, aside=0
)
REMINDERS = [
    "remind me to [take the bins out](task) [tonight](day)",
    "remind me to [pay the rent](task)",
    "add a reminder to [call my sister](task) at [ten](time)",
]


def varied(intents, **arguments):
    stream = stream_of(intents, rates=QUIET, **arguments)
    return many(stream.vary, stream, 1200)


def has(pattern, texts):
    return any(re.search(pattern, text) for text in texts)


def test_a_negative_word_is_shown_in_requests_that_stand():
    texts = varied({"Remind": REMINDERS})
    assert has(r"^don't forget to add a reminder", texts)
    assert has(r"^remind me \[not to ", texts) and has(r"to \[cancel (the|my) ", texts)


def test_a_reminder_may_hold_another_intents_order():
    texts = varied({"Remind": REMINDERS, "Lock": ["please lock the shed"] * 2})
    assert has(r"^remind me to \[lock the shed\]", texts)
    assert has(r"^remind me \[not to lock the shed\]", texts)


def test_a_small_word_is_slurred_unless_it_is_in_a_slot_or_tells_on_from_off():
    lines = ["turn on the lamp in [the hall](room)"] * 2
    stream = stream_of({"On": lines}, rates=replace(QUIET, slur=1))
    texts = many(stream.noise, stream, 1200)
    assert {"turn on tha lamp in [the hall]", "turn on the lamp ni [the hall]"} <= texts
    assert all(re.fullmatch(r"turn on \w+ lamp (?!on )\w+ \[the hall\]", text) for text in texts)


def test_a_contact_gets_a_title_though_no_example_has_one():
    calls = {"Call": ["call [Noor](contact)", "call [Ada](contact)", "text [Bo](station)"]}
    texts = varied(calls)
    assert has(r"call \[(mr|dr) \w+\]", texts) and not has(r"text \[(mr|dr) ", texts)


def test_a_contact_gets_a_surname_that_is_no_word_unless_it_is_a_role():
    lines = ["call [Noor](contact)", "text my [boss](contact)"]
    stream = stream_of({"Call": lines}, rates=replace(QUIET, longer_value=0))
    texts, known = many(stream.values, stream), {*stream.lexicon.words, "noor", "boss"}
    surnames = {m[1] for text in texts if (m := re.fullmatch(r"call \[\w+ (\w+)\]", text))}
    assert len(surnames - known) > 20 and not has(r"my \[boss \w", texts)


def test_a_verb_gives_way_only_to_one_that_no_other_intent_has_for_the_thing():
    texts = varied({"Call": ["call [mum](who)"] * 2, "Page": ["ring [mum](who) twice"] * 2})
    assert "phone [mum]" in texts and "ring [mum]" not in texts


def test_a_detail_is_shared_within_its_intent_and_moved():
    lines = ["wake me at [six](time)", "set an alarm [tomorrow](day)"]
    texts = varied({"Alarm": lines, "Stop": ["stop the music"] * 2}, types={"day": "date"})
    assert {"wake me at [six] [tomorrow]", "wake me [tomorrow] at [six]"} <= texts
    assert not has(r"music.*\[", texts)


def test_typed_values_resolve_and_bring_their_own_preposition():
    texts = varied({"Alarm": ["wake me at [six](time)"] * 2}, types={"time": "time"})
    said = {value for text in texts for value in re.findall(r"\[([\w ]+)\]", text)}
    assert len(said) > 100 and has(r"me \[in ", texts) and not has(r"at \[in ", texts)
    for text in said - {text for text in said if re.search(r"\d [a-z]\b|\d \d", text)}:
        spans = list(TOKENIZER.characters.words(text))
        assert values.resolve("time", text.split(), spans, datetime(2030, 5, 15)), text


def test_a_unit_stays_where_the_user_marked_it():
    types = {"level": "percentage"}
    assert not has(
        r"\[[^]]*(?<!percent)\]", varied({"Dim": ["dim to [ten percent](level)"] * 2}, types=types)
    )
    assert not has(r"percent\]", varied({"Dim": ["dim to [ten](level) percent"] * 2}, types=types))


def test_a_slot_with_a_pattern_gets_values_that_fit_it():
    texts = varied({"Track": ["track [A-12345](order)"] * 2}, patterns={"order": r"[A-Z]-\d{5}"})
    said = {value for text in texts for value in re.findall(r"\[(.*)\]", text)}
    assert len(said) > 100 and all(re.fullmatch(r"[a-z] - \d{5}", value) for value in said)


def test_items_of_a_list_are_also_said_with_nothing_between_them():
    texts = varied({"Add": ["add [eggs](item), [tea](item) and [rice](item)"] * 2})
    assert has(r"\] \[\w+\] and \[", texts) and has(r"\] \[\w+\] \[", texts)


def test_two_words_side_by_side_are_one_item_and_never_two():
    texts = varied({"Add": ["add [eggs](item) and [rice](item)", "add [brown bread](item)"]})
    assert has(r"\[\w+ rice\]", texts) and not has(r"\] \[", texts)


def test_a_slot_of_people_is_known_by_its_values_and_gets_names_that_they_lack():
    lines = [f"lend the [cloak](garment) to [{name}](actor)" for name in ["Maria", "Tom"] * 8]
    stream = stream_of({"Lend": lines}, rates=QUIET, lexicon=shipped_lexicon())
    texts = many(stream.values, stream, 1200)
    names = {m[1] for text in texts if (m := re.search(r"to \[(\w+)\]", text))}
    assert len(names) > 300 and len(names & {"ibrahim", "kiran", "gwen", "peggy", "anand"}) > 1
    assert has(r"to \[(mr|dr) ", texts) and not has(r"the \[(mr|dr) ", texts)


def test_an_invented_value_keeps_its_small_words():
    lines = ["wake me [in nine months](when)", "wake me [in six years](when)"]
    stream = stream_of({"Wake": lines}, rates=replace(QUIET, longer_value=0, generated_title=0))
    texts = many(stream.values, stream)
    assert len(texts) > 50 and all(text.startswith("wake me [in ") for text in texts)


def test_no_variation_is_one_of_the_users_out_of_scope_examples():
    texts = varied({"Book": ["book a table", "book us a table"], "oos": ["schedule a table"]})
    assert "reserve a table" in texts and "schedule a table" not in texts


def test_a_wait_is_no_time_after_a_verb_with_which_the_data_makes_it_a_duration():
    intents = {"Alarm": ["wake me at [7](time)"] * 2, "Timer": ["wake me in [an hour](length)"] * 2}
    assert not has(r"^wake me \[in ", varied(intents, types={"time": "time", "length": "duration"}))


def test_an_aside_is_never_a_slots_value_or_an_intent():
    weather = ["is it cold [right now](when)", "is it cold [tomorrow](when)"]
    stream = stream_of(
        {"Weather": weather, "Tired": ["i am so tired", "tired"]}, rates=replace(QUIET, aside=0.7)
    )
    texts = {re.sub(r"\[.*?\]", "", t) for t in many(stream.vary, stream, 600) if "cold" in t}
    assert has("no rush", texts) and not has(r"right now|so tired", texts)


@pytest.mark.parametrize("line", ["play the song [千本桜](song)", "\u200b", "?!"])
def test_an_odd_example_among_english_ones_keeps_a_tag_for_each_word(line):
    stream = stream_of({"Play": [line, "play some [jazz](song) for me", "put on the [灯](song)"]})
    for sample in islice(stream.samples(Random(0)), 3000):
        assert len(TOKENIZER.characters.folded_words(sample.text)) == len(sample.tags)


def test_a_large_corpus_has_fewer_general_variations_and_as_many_new_values():
    rates = UNPRACTISED.augmentation
    assert rates.for_size(30) == rates.for_size(1_000) == rates
    large = rates.for_size(16_000)
    assert (large.near_miss, large.typo) == (rates.near_miss / 4, rates.typo / 4)
    assert large.true_passes == 4 * rates.true_passes
    assert (large.swapped_value, large.false_match) == (rates.swapped_value, rates.false_match)
