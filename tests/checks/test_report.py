from keras_nlu.checks import check_dataset
from keras_nlu.data import Example, Span, load_dataset
from keras_nlu.text.unicode import build_characters, characters_of

PLAY = [Example(f"play track {n}", "Play") for n in range(10)]


def problems(*examples, test=None, rejected=()):
    report = check_dataset(load_dataset([*PLAY, *examples]), test, 16, rejected)
    return {each.title: list(map(str, each.findings)) for each in report.problems}


def test_sound_data_has_counts_and_no_problems():
    heat = Example("to 21c, Noor's", "Play", (Span("n", 3, 5), Span("who", 8, 12)))
    report = check_dataset(load_dataset([*PLAY, heat]), None, 256)
    assert (report.intents, report.slots, report.problems) == ({"Play": 11}, {"n": 1, "who": 1}, [])


def test_a_duplicate_may_differ_in_case_and_spacing():
    assert problems(Example("Play  track3", "Play")) == {
        "Duplicates": ['example 11: "Play  track3" repeats example 4']
    }


def test_other_slots_on_one_text_are_a_conflict_not_a_duplicate():
    assert problems(Example("play track 3", "Play", (Span("n", 11, 12),))) == {
        "One text with two labels": [
            'example 11: "play track 3" is Play(n="3") here and Play() at example 4'
        ]
    }


def test_another_intent_on_one_text_is_a_conflict():
    found = problems(Example("play track 3", "oos"), rejected={"oos"})
    assert list(found) == ["One text with two labels"]


def test_a_slot_that_cuts_a_word_is_shown_with_the_word():
    assert problems(Example("play Yorkshire", "Play", (Span("city", 5, 9),))) == {
        "Slots that cut a word": ['example 11: "York" (city) cuts "Yorkshire"']
    }


def test_copies_do_not_thicken_an_intent():
    assert problems(*[Example("stop", "Stop")] * 10)["Thin intents"] == [
        'example 11: "Stop" has 1 example'
    ]


def test_the_length_limit_leaves_room_for_the_start_and_the_end():
    found = problems(Example("la " * 14, "Play"), Example("la " * 14 + "!", "Play"))
    assert found == {"Over the length limit": ["example 12: 15 words"]}


def test_overlap_names_both_places():
    test = load_dataset([Example("new", "Play"), Example("PLAY track 0", "Other")])
    assert list(problems(test=test).values()) == [
        ['example 2: "PLAY track 0" is also at example 1']
    ]


def test_the_quick_tables_agree_with_a_models():
    text = "What’s Küche Ku\u0308che ﬁn İzmir बत्ती 打开厨房 21°C 🌧️ a\u00adb\0"
    assert characters_of([text]).folded_words(text) == build_characters().folded_words(text)
