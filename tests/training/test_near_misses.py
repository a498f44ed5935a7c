import re
from itertools import islice
from random import Random

import pytest

from keras_nlu.training.augmentation.english import english, tokens_of
from keras_nlu.training.augmentation.statements import denied
from tests.training.streams import many, stream_of

ALARM = {"SetAlarm": ["set an alarm for [seven](time)", "create an alarm at [six](time)"]}
DOORS = {"Lock": ["lock the doors", "please lock the doors"]}


def near_misses(intents):
    stream = stream_of(intents)
    return many(stream._near_misses, stream, 1500)


def matching(pattern, texts):
    return sorted(text for text in texts if re.search(pattern, text))


def test_each_kind_is_made_from_the_users_own_order():
    assert near_misses(ALARM | DOORS) >= {
        "don't set an alarm for [seven]",
        "cancel my alarm",
        "did you set an alarm for [seven]",
        "have you locked the doors",
        "is the alarm on",
        "unlock the doors",
        "the alarm is broken",
    }


@pytest.mark.parametrize(
    ("statement", "denial"),
    [
        ("[Green](patient) has arrived", "[green] hasn't arrived"),
        ("[Mia](player) scored", "[mia] never scored"),
        ("i saw the queen", "i couldn't see the queen"),
        ("the [boxes](item) are damaged", "the [boxes] aren't damaged"),
        ("we're out of [wax](item)", "we're not out of [wax]"),
        ("the [shirt](item) needs washing", "the [shirt] doesn't need washing"),
    ],
)
def test_what_an_example_reports_is_denied(statement, denial):
    assert denial in near_misses({"Log": [statement, "log a [goal](event)"]} | DOORS | ALARM)


@pytest.mark.parametrize(
    "line",
    [
        "i'm going to bed, lights off",
        "the fan is noisy shut it off",
        "mark [Chen](patient) as arrived",
        "we have no [tea](item) left",
        "is the door locked",
    ],
)
def test_only_one_plain_statement_is_denied(line):
    (sample,) = stream_of({"Any": [line]}).corpus.samples
    assert denied(tokens_of(sample), Random(0)) is None


def test_a_denial_that_an_intent_has_is_no_near_miss():
    states = {"Here": ["[Ann](who) is here"], "Away": ["[Bo](who) isn't here"]}
    assert not matching("n't here|not here", near_misses(states | DOORS | ALARM))


def test_asking_how_to_give_an_order_is_a_near_miss_unless_it_asks_the_way():
    made = near_misses(DOORS | {"Navigate": ["drive to [Leeds](city)", "get to [York](city)"]})
    assert {"how do i lock the doors", "what would happen if i locked the doors"} <= made
    assert not matching("^how do i (get|drive)", made)


def test_checking_in_is_an_order_and_no_question():
    assert "did you check in [ann]" in near_misses({"CheckIn": ["check in [Ann](guest)"] * 2})


def test_another_action_and_another_thing_are_made():
    made = near_misses(ALARM)
    assert matching(r"^(rename|snooze|test|reset) (my|the) alarm", made)
    assert matching(r"^(cancel|delete|remove|scrap) (the|my) alarm for \[seven\]", made)
    assert matching(r"^set an (?!alarm)\w+ for \[seven\]", made)


def test_a_cancelled_thing_is_in_scope_where_an_intent_cancels_it_and_other_things_are_not():
    timer = {"SetTimer": ["start a timer", "set a timer for [a minute](length)"]}
    cancel = {"CancelAlarm": ["cancel my alarm", "delete the alarm for [six](time)"]}
    made = near_misses(ALARM | timer | cancel)
    assert not matching(r"^(cancel|delete|remove|scrap|turn off|stop) .*alarm", made)
    assert {"cancel my timer", "don't cancel my alarm"} <= made


def test_a_question_is_in_scope_where_an_intent_asks_about_the_same_things():
    state = {"GetState": ["are the doors locked", "did i lock the doors", "is the door open"]}
    made = near_misses(ALARM | DOORS | state)
    assert not matching(r"^(is|are|did|have|has|was|which) .*door", made)
    assert "is the alarm on" in made


def test_an_intent_that_denies_leaves_negated_orders_out_of_scope():
    made = near_misses(ALARM | {"deny": ["no", "don't do that", "no thanks", "nope"]})
    assert "don't set an alarm for [seven]" in made


def test_an_opposite_or_its_synonym_that_has_an_intent_is_never_a_near_miss():
    windows = {"Open": ["open the window", "open a window"], "Shut": ["shut the window"] * 2}
    assert not matching(r"^(close|shut|open) (the|a|my) window$", near_misses(windows))


def test_the_other_direction_is_a_near_miss_unless_a_value_says_how_far():
    made = near_misses(
        {
            "Retract": ["bring the awning in", "retract the awning"],
            "Heat": ["raise the heating to [twenty](degrees)"] * 2,
        }
    )
    assert {"bring the awning out", "extend the awning"} <= set(made)
    assert not matching("^lower the heating", made)


def test_an_opposite_is_for_the_detector_of_negations():
    stream = stream_of({"Lock": ["lock the door"] * 2})
    made = [stream.near_miss(stream.corpus.samples[0], Random(seed)) for seed in range(200)]
    assert {one.negated for one in made if one and "unlock the door" in one.text} == {True}


def test_a_verb_of_the_same_meaning_is_never_another_action():
    calls = {"Call": ["call [mum](who)", "make a call to [Noor](who)"]}
    assert not matching(r"^(phone|ring|dial) ", near_misses(calls))


def test_an_intent_that_is_a_topic_keeps_the_questions_and_remarks_about_it():
    refunds = {
        "Refunds": ["where is my refund", "the refund is late", "how long does a refund take"]
    }
    assert not matching(r"^(is|did|has|what|why|the|my) .*refund", near_misses(refunds))


def test_switching_off_is_in_scope_however_the_data_says_it():
    off = ["shut down the [fan](device)", "power off the [tv](device)", "[fan](device) off"]
    made = near_misses({"On": ["turn on the [fan](device)"] * 2, "Off": off})
    assert not matching(r"^(turn|switch) (off the \[\w+\]|the \[\w+\] off)$", made)


def test_an_order_to_show_or_to_mend_a_thing_keeps_its_questions_and_remarks():
    balance = ["show my balance", "give me my balance", "get my account balance"]
    made = near_misses({"Balance": balance, "Repair": ["fix my printer", "repair the printer"]})
    assert not matching(r"^what\b.* balance|printer (isn't working|is broken)", made)


def test_data_in_another_language_gets_no_english():
    lights = ["enciende la luz de la [cocina](room)", "no apagues la luz a las [siete](time)"]
    stream = stream_of(
        {"Luz": lights, "Alarma": ["pon una alarma", "me despiertas"]}, {"time": "time"}
    )
    assert many(stream.near_miss, stream, 20) == set()
    assert not matching(
        r"\b(don't|half past|o'clock|could you possibly)\b", many(stream.vary, stream)
    )


def test_a_near_miss_is_out_of_scope_and_under_half_of_the_stream_is():
    samples = list(islice(stream_of(ALARM | DOORS).samples(Random(0), 50), 2000))
    samples = [sample for sample in samples if not sample.cues]  # no compounds or answers
    outside = [sample for sample in samples if not sample.in_scope]
    assert 0.3 < len(outside) / len(samples) < 0.5
    assert {sample.intent for sample in outside} == {None}


@pytest.mark.parametrize(
    "forms", ["set setting set set", "dim dimming dimmed dimmed", "wake waking woke woken",
              "close closing closed closed", "play playing played played",
              "copy copying copied copied", "open opening opened opened"],
)  # fmt: skip
def test_verbs_take_their_forms(forms):
    verb = forms.split()[0]
    assert [
        english().inflect(verb, form) for form in ("do", "doing", "did", "done")
    ] == forms.split()


SHOP = {
    "Refunds": ["a refund for my order", "is there a refund on this order"],
    "Tracking": ["where is my order", "where is my latest order"],
    "Address": ["the address on my order", "wrong address"],
}


def test_a_topics_keyword_gives_way_and_the_words_that_all_topics_share_stay():
    assert matching(r"^a (?!refund|address|latest)\w+ for my order$", near_misses(SHOP))


def test_no_keyword_gives_way_in_an_assistant_of_orders():
    orders = {name: [f"{name} the fan"] * 2 for name in ["start", "stop", "fix", "clean", "move"]}
    made = near_misses({"Refunds": SHOP["Refunds"], "Tracking": SHOP["Tracking"]} | orders)
    assert not matching(r"^a \w+ for my order$", made)


def test_no_keyword_gives_way_where_the_rest_asks_for_the_intent():
    assert not matching(r"^where is my \w+ order$", near_misses(SHOP))


def test_an_example_past_those_that_are_studied_is_no_near_miss_of_itself():
    stream = stream_of(SHOP | {"Refunds": ["a refund please"] * 300 + ["and my order"]})
    (last,) = (sample for sample in stream.corpus.samples if sample.text == "and my order")
    random = Random(0)
    assert last.text not in {
        made.text for _ in range(50) if (made := stream._near_misses(last, random))
    }


def test_only_intents_with_no_slots_and_few_orders_count_as_topics():
    weather = {"Weather": ["is it raining in [Leeds](city)", "how cold is it in [Oslo](city)"]}
    assert stream_of(SHOP | DOORS | weather).topic_share == pytest.approx(3 / 5)
