"""The BERT and Stanza annotators download bert-base-cased and dslim/bert-base-NER."""

import json

import pytest

from keras_nlu import NLUError, extras
from keras_nlu.annotators import Annotation, BertAnnotator, CachedAnnotator, StanzaAnnotator
from keras_nlu.annotators.classes import case_of, class_indices
from keras_nlu.annotators.rules import numeric_entities
from tests.tools import run_with_torch


def test_the_four_case_classes_are_the_papers():
    words = ["boston", "JFK", "Boston", "McVey", "42"]
    assert list(map(case_of, words)) == ["LOWER", "UPPER", "INIT_UPPER", "O", "O"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("at 5 p . m .", "O TIME TIME TIME TIME TIME"),
        ("under 200 dollars on monday", "O MONEY MONEY O DATE"),
        ("the 3rd of twenty", "O ORDINAL O NUMBER"),
    ],
)
def test_numeric_entities_go_by_rule(text, expected):
    assert numeric_entities(text.split()) == expected.split()


@pytest.mark.slow
def test_bert_recases_then_finds_names_numbers_and_airport_codes(tmp_path):
    annotator = BertAnnotator(airport_codes=True, cache=tmp_path)
    words = "i want the fare from boston to dfw on united airlines at 5 pm".split()  # noqa: SIM905
    short, empty, long = annotator([words, [], words * 45])
    found = dict(zip(words, short, strict=True))
    assert found["boston"] == ("INIT_UPPER", "LOCATION") and found["i"] == ("UPPER", "O")
    assert found["dfw"] == ("UPPER", "AIRPORT_CODE") and found["the"] == ("LOWER", "O")
    assert (found["airlines"].entity, found["5"].entity) == ("ORGANIZATION", "TIME")
    assert empty == [] and long[-9] == found["boston"]  # past BERT's 512 pieces
    again = BertAnnotator(airport_codes=True, cache=tmp_path)
    assert again([words]) == [short] and again._models is None


@pytest.mark.slow
def test_stanza_supplies_the_names_and_rare_classes_merge(tmp_path):
    printed = run_with_torch("tests.annotators.tiny_stanza", tmp_path, needs="stanza")
    assert json.loads(printed.splitlines()[-1]) == [
        ["O", "O", "GPE", "GPE", "O", "DATE"],
        [],
        ["O", "OTHER", "O", "GPE"],
    ]


def test_without_stanza_the_error_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(NLUError, match=r"\[stanza\]"):
        StanzaAnnotator(cache=tmp_path)([["hello"]])


def test_the_cache_asks_once_for_each_utterance_and_key(tmp_path):
    asked = []

    def own(utterances):
        asked.extend(utterances)
        return [[Annotation(case_of(word), "O") for word in words] for words in utterances]

    assert CachedAnnotator(own, "a", tmp_path)([["X"], ["X"]]) == [[("UPPER", "O")]] * 2
    CachedAnnotator(own, "a", tmp_path)([["X"], ["y"]])
    CachedAnnotator(own, "b", tmp_path)([["X"]])
    assert asked == [("X",), ("y",), ("X",)]
    (tmp_path / "annotations.sqlite").write_bytes(b"damaged" * 100)
    with pytest.raises(NLUError, match="delete the file"):
        CachedAnnotator(own, "a", tmp_path)([["X"]])


@pytest.mark.parametrize(
    ("answer", "message"),
    [(None, "NoneType for 1 utterances"), ([[]], "0 annotations"), ([[("LOWER", "CITY")]], "CITY")],
)
def test_a_users_annotator_is_checked(answer, message):
    with pytest.raises(NLUError, match=message):
        class_indices(lambda utterances: answer, [["oslo"]])
