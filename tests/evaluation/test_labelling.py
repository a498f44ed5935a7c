"""Examples that lack a label, and models of slots alone."""

import json
from dataclasses import replace

import pytest

import keras_nlu
from keras_nlu import NLU, Dataset, Example, NLUError, NLUWarning
from keras_nlu.evaluation.folds import cross_validate
from keras_nlu.runtime.parser import Parser
from tests.runtime.conversation.cued import Cued, toy_bundle
from tests.toys import marked, toy_data

RIGHT, WRONG = marked("play [jazz](genre)", "Play"), marked("play [pop](genre)", "Light")
SLOTS_ALONE = marked("play [rock](genre)")


@pytest.fixture
def slots_only():
    return NLU(Cued("play jazz/B-genre dance", toy_bundle("conversation_slots_only")).parser)


@pytest.mark.parametrize("options", [[], ["--all"]])
def test_a_file_with_no_intents_fails_its_gate_and_says_why(command, files, tmp_path, options):
    (tmp_path / "log.jsonl").write_text('{"text": "who is it"}\n{"text": "good morning"}\n')
    line = ["evaluate", files / "edge.tflite", "log.jsonl", "--min-sentence-accuracy", 0.9]
    code, out, err = command(*line, *options, cwd=tmp_path)
    assert (code, out) == (1, "") and "log.jsonl:1: no example has an intent" in err


def test_marked_slots_dont_stand_in_for_intents(device):
    with pytest.raises(NLUError, match="no example has an intent"):
        device.evaluate([SLOTS_ALONE])


def test_examples_with_no_intent_dont_raise_the_accuracies(device, tmp_path):
    data = [RIGHT, WRONG, *[SLOTS_ALONE] * 5, *[Example("play hip hop")] * 20]
    with pytest.warns(NLUWarning) as warned:
        report = device.evaluate(data)
    alone = device.evaluate([RIGHT, WRONG])
    assert (report.examples, report.intent_accuracy, report.sentence_accuracy) == (7, 0.5, 0.5)
    assert report.intervals["sentence_accuracy"] == alone.intervals["sentence_accuracy"]
    assert report.rejection[0].sentence_accuracy == 0.5
    assert (report.slots["genre"].expected, report.slot_f1) == (7, 1)
    bare, partial = (str(warning.message) for warning in warned)
    assert bare.startswith("example 8:") and "isn't scored (20 examples" in bare
    assert partial.startswith("example 3:") and "only for the slot scores (5 examples" in partial
    report.write_html(path := tmp_path / "report.html")
    assert "(20 examples of this kind)" in path.read_text()


def test_a_model_of_slots_alone_needs_marked_slots(slots_only):
    with pytest.raises(NLUError, match="no example has a slot"):
        slots_only.evaluate([Example("play")])


@pytest.mark.parametrize("parse_all", [False, True])
def test_a_model_of_slots_alone_is_scored_on_what_it_rejects(slots_only, parse_all):
    data = [marked("play [jazz](genre)"), Example("dance", "oos")]
    data += [Example("play", "oos"), Example("dance")]  # one is accepted, and one is rejected
    report = slots_only.evaluate(data, 0.5, parse_all=parse_all)
    assert [outcome.is_right for outcome in report.outcomes] == [True, True, False, False]
    outside = report.intents["out_of_scope"]
    assert (report.intent_accuracy, outside.precision, outside.recall) == (0.5, 0.5, 0.5)
    assert "Intent accuracy" not in report._repr_html_()


def test_a_model_of_slots_alone_says_why_it_misses_every_intent(slots_only):
    with pytest.warns(NLUWarning, match='only slots, so the intent "Play" counts as an error'):
        report = slots_only.evaluate([RIGHT])
    assert (report.sentence_accuracy, report.slot_f1) == (0, 1)
    assert "out_of_scope" not in report.intents


def test_cross_validation_trains_on_all_examples_and_scores_the_labelled(device):
    labelled = [replace(one, intent="Light") for one in toy_data() if one.intent == "Play"]
    data, sizes = [*labelled, *(Example(f"hello {n}") for n in range(30))], []

    def fit(train):
        sizes.append(len(train))
        return device

    with pytest.warns(NLUWarning, match="30 examples of this kind"):
        report = cross_validate(Dataset(tuple(data)), fit, 2, 0)
    assert [outcome.example for outcome in report.outcomes] == labelled
    assert [one.intent_accuracy for one in (report, *report.folds)] == [0, 0, 0]
    assert sum(sizes) == len(data)
    with pytest.raises(NLUError, match="too few examples have an intent"):
        cross_validate(Dataset((RIGHT, *data[-30:])), fit, 2, 0)


def test_the_row_in_use_has_the_figures_of_each_folds_own_threshold(device, page, tmp_path):
    parser, thresholds = device._parser, iter([0.0, 1.0])

    def fit(train):
        return NLU(Parser(replace(parser.bundle, threshold=next(thresholds)), parser.network))

    report = cross_validate(toy_data(), fit, 2, 0)
    report.write_html(path := tmp_path / "report.html")
    page.goto(path.as_uri())
    name, *_, accuracy = page.locator(".chosen td").all_inner_texts()
    assert (accuracy, name) == (f"{report.sentence_accuracy:.1%}", "each fold's own")


def test_json_has_the_intervals(command, files, tmp_path):
    (path := tmp_path / "test.jsonl").write_text('{"text": "play jazz", "intent": "Play"}')
    printed = json.loads(command("evaluate", files / "edge.tflite", path, "--json")[1])
    report = keras_nlu.load(files / "edge.tflite").evaluate(path)
    assert printed.pop("intervals") == {name: list(one) for name, one in report.intervals.items()}
    assert printed == report.to_dict()
