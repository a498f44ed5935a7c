"""Lists, patterns and spelling, as people and speech recognisers write."""

import unicodedata

import pytest

from keras_nlu import NLUWarning
from tests.runtime.scripted import PIECES, Scripted
from tests.runtime.wordings import HALF_KNOWN


@pytest.fixture
def model():
    return Scripted("call [Ana](who) at the house", "weather in [Paris](city)")


def heard(model, entries, said, closed=False):
    """The result when the tagger takes all of `said` for one slot."""
    model.parser.set_list("who", entries, closed)
    count = len(model.parser.bundle.tokenizer(said).words)
    return model.parse(said, "B-who" + " I-who" * (count - 1))


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("Mara's office", "maras office"),
        ("walk-in closet", "walk in closet"),
        ("Dr. Okafor", "dr okafor"),
        ("Dr. Okafor", "doctor okafor"),
        ("bedroom 2", "bedroom two"),
        ("Studio Fifty-Four", "studio 54"),
        ("room 101", "room one oh one"),
        ("2nd floor", "second floor"),
        ("Simon & Garfunkel", "simon and garfunkel"),
        ("playroom", "play room"),
        ("R.E.M.s", "rems"),
    ],
)
def test_an_entry_is_found_without_its_punctuation_and_digits(model, entry, said):
    result = heard(model, [entry, "bedroom"], said, closed=True)
    assert [(slot.text, slot.value) for slot in result.slots] == [(said, entry)]
    assert result.confidence > 0.95
    assert [(m.start, m.end) for m in model.query.matches] == [
        (0, len(model.query.utterance.words))
    ]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("Katherine", "catherine"),
        ("pepperoni", "peperoni"),
        ("Stephen Clark", "steven clark"),
        ("John", "jon"),
        ("Okafor", "okafro"),
        ("Okafor", "akafor"),
        ("Okafor", "okafors"),
        ("Anna Smith", "anna smit"),
        ("office", "offce"),
        ("kitchen", "kithen"),
        ("living room", "livng room"),
        ("Ann", "anne"),
    ],
)
def test_a_near_entry_is_taken_less_confidently(model, entry, said):
    result = heard(model, [entry, "Bo"], said)
    assert [(slot.text, slot.value) for slot in result.slots] == [(said, entry)]
    assert 0.5 < result.slots[0].confidence < 0.8 and 0.5 < result.confidence < 0.8


@pytest.mark.parametrize(
    ("entries", "said"),
    [
        (["Katherine", "Catharine"], "catherine"),
        (["Okafor", "Okafer"], "okafir"),
        (["butter"], "batter"),
        (["Howse", "Hause"], "house"),
        (["Thee"], "the"),
        (["Tom"], "tim"),
        (["bedroom 2"], "bedroom 3"),
        (["sector a"], "sector b"),
        (["Jo-Ann", "Joan N"], "joann"),
    ],
)
def test_no_entry_is_guessed(model, entries, said):
    assert [slot.value for slot in heard(model, entries, said).slots] == [said]


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("potato gnocchi", "potato nakai"),
        ("chicken pho", "chicken faux"),
        ("stalk vase", "stoke vaze"),
        ("lychee juice", "leechy joos"),
        ("tom yum", "tom young"),
        ("pad thai", "pad tie"),
        ("horchata", "hort charter"),
        ("oolong tea", "oolong t"),
    ],
)
def test_silent_letters_are_not_in_a_sound(model, entry, said):
    assert [slot.value for slot in heard(model, [entry], said, closed=True).slots] == [entry]


@pytest.mark.parametrize(
    ("entries", "said"), [(["Pembroke Mews"], "pembroke news"), (["Okafor", "Okafer"], "okafir")]
)
def test_a_new_name_that_may_be_a_misheard_entry_is_kept_and_not_confident(model, entries, said):
    result = heard(model, entries, said)
    assert result.slots[0].value == said and result.confidence < 0.5
    assert heard(model, ["Chestnut Avenue"], said).confidence > 0.9


@pytest.mark.parametrize(
    ("size", "said", "is_confident"),
    [(20, "shivore", False), (20, "catherine", True), (19, "shivore", True)],
)
def test_a_word_that_nothing_knows_is_doubted_where_the_list_is_long(
    model, size, said, is_confident
):
    result = heard(model, [f"guest {number}" for number in range(size)], said)
    assert result.slots[0].value == said and (result.confidence > 0.5) == is_confident


def test_a_recognisers_punctuation_does_not_hide_an_entry(model):
    model.parser.set_list("who", ["pad see ew"], True)
    script = "O:0.8,B-who:0.2 O O:0.8,I-who:0.2 O:0.8,I-who:0.2"
    assert model.slots("pad, see you", script) == [("pad, see you", "pad see ew")]


@pytest.mark.parametrize(("misheard", "found"), [(0.3, 0.9), (0.05, 0.05)])
def test_an_entry_that_was_misheard_does_not_put_its_request_out_of_scope(
    model, monkeypatch, misheard, found
):
    def score(query):
        model.in_scope = 0.9 if query.utterance.text == "call mara lee" else misheard
        return Scripted.score(model, query)

    monkeypatch.setattr(model, "score", score)
    model.parser.set_list("who", ["mara lee"], True)
    result = model.parse("call marrow leigh", "O B-who I-who")
    assert (result.text, result.in_scope) == ("call marrow leigh", found)
    assert [slot.text for slot in result.slots] == ["marrow leigh"] * (found > 0.5)


@pytest.mark.parametrize(("entry", "said"), HALF_KNOWN)
def test_even_a_closed_list_needs_every_word_of_an_entry(model, entry, said):
    assert heard(model, [entry], said, closed=True).slots == ()


def test_a_part_of_a_new_name_is_not_taken_for_an_entry(model):
    model.parser.set_list("city", ["night"], None)
    for tag in ("I-who", "I-who:0.7,B-city:0.2,O:0.1"):
        assert model.slots("chris knight", f"B-who {tag}") == [("chris knight", "chris knight")]
    assert model.slots("chris knight", "B-who B-city")[1] == ("knight", "night")


@pytest.mark.parametrize("entries", [["Peña", "Pena", "Penà"], ["Pena", "Penà", "Peña"]])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_accents_tell_entries_apart(model, entries, form):
    for entry in entries:
        said = unicodedata.normalize(form, entry.upper())
        assert heard(model, entries, said).slots[0].value == entry


def test_an_exact_entry_wins(model):
    entries = ["Katherine", "Catherine", "walk in", "walk-in"]
    assert [heard(model, entries, said).slots[0].value for said in entries] == entries


def test_one_synonym_under_two_values_is_warned_of(model):
    with pytest.warns(NLUWarning, match='"boss" stands for "Ana" and "Bo", and gives "Bo"'):
        model.parser.set_list("who", {"Ana": ["boss"], "Bo": ["Boss"]}, None)


def test_what_a_closed_list_refuses_is_shown_and_doubted(model):
    result = heard(model, ["kitchen"], "shed", closed=True)
    assert (result.slots, [slot.text for slot in result.unlisted]) == ((), ["shed"])
    assert result.confidence < 0.4


def test_a_part_of_a_name_is_not_a_confident_entry(model):
    result = heard(model, ["John", "Anna Smith"], "john smith", closed=True)
    assert [slot.text for slot in result.unlisted] == ["john smith"]
    assert result.confidence < 0.4 and result.slots[0].confidence < 0.4
    result = heard(model, ["kitchen"], "the kitchen", closed=True)
    assert result.confidence > 0.95 and not result.unlisted


@pytest.mark.parametrize("typed", ["wether", "waether", "weatherr", "eather", "weathre"])
def test_a_misspelt_word_has_the_pieces_of_the_word_that_was_meant(model, typed):
    assert model.slots(f"{typed} in Parris", "O O B-city") == [("Parris", "Parris")]
    utterance = model.query.utterance
    assert utterance.piece_ids == model.parser.bundle.tokenizer("weather in Paris").piece_ids
    assert utterance.first_pieces == [1, 2, 4]


@pytest.mark.parametrize("typed", ["whether", "ball", "Calli", "Okafor"])
def test_a_real_word_a_listed_name_and_a_far_word_are_left_alone(model, typed):
    model.parser.set_list("who", ["Calli"], None)
    model.parse(typed, "O")
    pieces = model.query.utterance.piece_ids[1:-1]
    assert "".join(PIECES[piece].removeprefix("##") for piece in pieces) == typed.lower()


@pytest.fixture
def orders():
    lines = "track [A-12345](order) please", "send [2](count) to [4 Elm Road](place) at 5"
    patterns = {"order": r"[A-Z]-\d{5}", "count": r"\d+", "place": r"\d+"}
    return Scripted(*lines, patterns=patterns)


def test_a_patterns_match_is_evidence_and_has_the_patterns_spelling(orders):
    script = "O O:0.9,B-order:0.1 O:0.9,I-order:0.1"
    assert orders.slots("track b 67890", script) == [("b 67890", "B-67890")]
    assert orders.slots("track b 6789", script) == []


def test_a_pattern_that_matches_much_else_is_weak_evidence(orders):
    assert orders.slots("wait 67890", "O O:0.9,B-count:0.1") == []


def test_a_slot_that_does_not_fit_is_doubted_if_all_training_values_did(orders):
    result = orders.parse("A-12", "B-order I-order I-order")
    assert result.slots[0].value == "A-12" and result.confidence < 0.4
    assert orders.slots("A-12345 please", "B-order" + " I-order" * 3) == [("A-12345", "A-12345")]
    result = orders.parse("9 Oak Lane", "B-place I-place I-place")
    assert result.slots[0].value == "9 Oak Lane" and result.confidence > 0.9
