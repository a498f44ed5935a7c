import json
from collections import Counter
from dataclasses import replace

import pytest
from playwright.sync_api import expect
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support

import keras_nlu
from keras_nlu import Dataset, Example, NLUError, NLUWarning, Result, Slot, Span
from keras_nlu.data.writing import write_dataset
from keras_nlu.evaluation import score
from keras_nlu.evaluation.folds import assign_folds
from tests.browser import MIXED, SCRIPT, assert_fits, assert_marks_keep_their_places
from tests.toys import marked, toy_data


def parse(line, intent, confidence=0.9):
    example = marked(line)
    slots = tuple(Slot(s.name, "", "", s.start, s.end, 1.0) for s in example.slots)
    return Result(example.text, intent, confidence, 1.0, slots, (), False)


@pytest.fixture(scope="module")
def many():
    """150 intents. Every third one has an example that is taken for another."""
    pairs = [(i, i) for i in range(150)] * 3 + [(i, (7 * i + 1) % 150) for i in range(0, 150, 3)]
    examples = [Example(f"text {i}", f"intent_{i}") for i, _ in pairs]
    return score(examples, [parse(f"text {i}", f"intent_{j}", i / 150 + 1e-3) for i, j in pairs])


def test_scores_by_intent_equal_scikit_learns_and_intervals_scipys(many):
    names = list(many.intents)
    pairs = [(one.example.intent, one.result.intent) for one in many.outcomes]
    expected = precision_recall_fscore_support(*zip(*pairs, strict=True), labels=names)
    for index, name in enumerate(names):
        ours = many.intents[name]
        theirs = [column[index] for column in expected]
        assert [ours.precision, ours.recall, ours.f1, ours.expected] == pytest.approx(theirs)
    wilson = binomtest(450, 500).proportion_ci(method="wilson")
    assert many.intervals["sentence_accuracy"] == pytest.approx(tuple(wilson))


def test_a_slot_error_says_what_was_found_instead():
    lines = ["to [new york](city)", "to new [york](city)", "to [new york](room)", "to new york"]
    report = score([marked(lines[0], "Go")] * 4, [parse(line, "Go") for line in lines])
    city = report.slots["city"]
    assert (city.precision, city.recall) == (1 / 2, 1 / 4)
    assert city.confused_with == {"city": 1, "room": 1, None: 1}
    low, high = report.intervals["slot_f1"]
    assert 0 <= low < report.slot_f1 < high <= 1 and len(report.errors) == 3


def test_the_trade_off_is_what_each_threshold_really_gives(device):
    data = [*toy_data()[::3], *(Example(t, "oos") for t in ("who is it", "play", "the of rice"))]
    points = {point.threshold: point for point in device.evaluate(data).rejection}
    for threshold in (0.0, 0.3, 0.9, 1.0):
        real = device.evaluate(data, threshold)
        assert points[threshold].sentence_accuracy == real.sentence_accuracy
        assert points[threshold].out_of_scope_rejected == real.intents["out_of_scope"].recall


def test_the_page_is_readable_at_150_intents_and_filters_its_errors(many, page, tmp_path):
    many.write_html(path := tmp_path / "report.html")
    page.goto(path.as_uri())
    assert page.urls == [path.as_uri()]
    assert [one.locator("tbody tr").count() for one in page.locator(".matrix").all()] == [24, 150]
    shown = page.locator(".error:visible")
    assert shown.count() == 50
    page.get_by_label("Words or labels").fill("TEXT 14")
    assert shown.count() == 3  # 141, 144 and 147
    cell = page.locator(".matrix button").first
    cell.press("Enter")
    assert shown.get_attribute("data-expected") == cell.get_attribute("data-expected")
    page.set_viewport_size({"width": 360, "height": 700})
    assert_fits(page)


def opened(report, page, tmp_path):
    report.write_html(path := tmp_path / "report.html")
    page.goto(path.as_uri())
    return page.locator(".error:visible")


@pytest.mark.parametrize(
    ("origins", "shown"),
    [
        (["/home/x/a/nlu.yml:4", "/home/x/b/nlu.yml:4"], ["a/nlu.yml:4", "b/nlu.yml:4"]),
        (["nlu.yml:4", "b/nlu.yml:4"], ["nlu.yml:4", "b/nlu.yml:4"]),
        (["data/a.yml:4", "data/b.yml:1", ""], ["a.yml:4", "b.yml:1", ""]),
    ],
)
def test_errors_have_paths_that_tell_their_files_apart(origins, shown, tmp_path):
    examples = [Example("hi", "Greet", origin=origin) for origin in origins]
    score(examples, [parse("hi", "Go")] * len(examples)).write_html(path := tmp_path / "r.html")
    assert all(f">{place}</td>" in path.read_text() for place in shown)


@pytest.fixture(scope="module")
def eager():
    """`room` is missed 3 times. `city` is missed once, and falsely found 4,700 times."""
    lines = [("to [york](city)", "to york"), *[("in [hall](room)", "in hall")] * 3]
    lines += [(f"say {n}", f"say [{n}](city)") for n in range(4700)]
    return score([marked(line, "Go") for line, _ in lines], [parse(x, "Go") for _, x in lines])


def test_false_finds_count_towards_the_most_errors(eager):
    counts = [(name, one.missed, one.false_finds) for name, one in eager.slots.items()]
    assert counts == [("city", 1, 4700), ("room", 3, 0)]


def test_thousands_of_errors_come_in_parts_and_a_row_leads_to_its_own(eager, page, tmp_path):
    shown = opened(eager, page, tmp_path)
    assert shown.count() == 100
    page.get_by_role("button", name="Show more").click()
    assert shown.count() == 600
    page.locator(".labels button", has_text="room").click()
    assert [one.get_attribute("data-text") for one in shown.all()] == ["in hall"] * 3
    page.get_by_role("button", name="Clear").click()
    page.get_by_label("Words or labels").fill("say 4699")
    expect(shown).to_have_count(1)


def test_a_filter_is_applied_again_after_back(many, page, tmp_path):
    shown = opened(many, page, tmp_path)
    page.locator(".matrix button").first.click()
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("[name=expected]")).not_to_have_value("")
    expect(shown).to_have_count(1)


def test_any_threshold_has_its_figures(page, tmp_path):
    scores = {"Go": [0.25, 0.423, 0.8, 0.95], "oos": [0.1, 0.427]}
    pairs = [
        (Example("a", intent), replace(parse("a", "Go"), in_scope=in_scope))
        for intent in scores
        for in_scope in scores[intent]
    ]
    opened(replace(score(*zip(*pairs, strict=True)), threshold=0.9004), page, tmp_path)
    for threshold, figures in [
        ("0.423", ["25.0%", "50.0%", "75.0%", "66.7%"]),
        ("0.425", ["50.0%", "50.0%", "66.7%", "50.0%"]),
        ("1", ["100.0%", "100.0%", "–", "33.3%"]),
    ]:
        page.get_by_label("Any threshold").fill(threshold)
        assert page.locator("#any-threshold output").all_inner_texts() == figures
    names = page.locator(".thresholds td:first-child").all_inner_texts()
    assert names[-2:] == ["0.90", "0.9004 in use"]


def test_long_names_leave_the_scores_and_the_file_readable_on_a_phone(page, tmp_path):
    name = "ask_about_the_opening_hours_of_the_nearest_branch_on_public_holidays"
    page.set_viewport_size({"width": 390, "height": 800})
    example = Example("hi", name, origin="holidays.yml:12")
    opened(score([example], [parse("hi", f"{name}_2")]), page, tmp_path)
    for cell in page.locator(".labels td:visible, .thresholds td").all():
        box = cell.bounding_box()
        assert box["x"] + box["width"] <= 390
    assert page.get_by_text("holidays.yml:12").bounding_box()["height"] < 30
    assert_fits(page)


@pytest.mark.parametrize("width", [390, 1280])
def test_the_matrix_shows_long_names_whole(page, tmp_path, width):
    name = "ask_about_the_opening_hours_of_the_nearest_branch_on_public_holidays"
    page.set_viewport_size({"width": width, "height": 800})
    opened(score([Example("hi", name)], [parse("hi", f"{name}_2")]), page, tmp_path)
    is_inside = """(cell) => {
      const range = new Range();
      range.selectNodeContents(cell.querySelector("span") ?? cell);
      const [text, box] = [range.getBoundingClientRect(), cell.getBoundingClientRect()];
      return text.width <= box.width && text.height <= box.height && box.right <= innerWidth;
    }"""
    assert [cell.evaluate(is_inside) for cell in page.locator(".matrix th").all()] == [True] * 4


@pytest.mark.parametrize(("text", "values"), MIXED)
def test_marks_stay_whole_and_in_order_in_text_of_both_directions(page, tmp_path, text, values):
    spans = tuple(Span("item", text.index(one), text.index(one) + len(one)) for one in values)
    opened(score([Example(text, "Add", spans)], [parse(text, "Add")]), page, tmp_path)
    assert_marks_keep_their_places(page.locator(".utterance").first, text, spans)


def test_text_and_labels_stay_text_in_the_page_and_in_a_notebook(page, tmp_path):
    slot = Slot(SCRIPT, "<script>", SCRIPT, 0, 8, 1.0)
    result = Result(SCRIPT + "\ud800", SCRIPT, 0.5, 1.0, (slot,), (), False)
    example = Example(result.text, f"{SCRIPT}2", (Span(SCRIPT, 1, 7),), origin=SCRIPT)
    report = score([example], [result])
    report.write_html(path := tmp_path / "report.html", SCRIPT)
    page.goto(path.as_uri())
    assert page.locator("script, img").count() == 1 and page.title() == SCRIPT
    page.locator(".matrix button").click()
    assert page.locator(".error:visible mark.wrong").all_text_contents() == [
        f"script{SCRIPT}",
        f"<script>{SCRIPT}",
    ]
    page.goto("about:blank")
    page.set_content(report._repr_html_() + result._repr_html_())
    assert page.locator("script, img").count() == 0 and SCRIPT in page.inner_text("body")


def test_the_command_writes_the_page_and_fails_below_the_least_accuracy(command, files, tmp_path):
    examples = [marked("play [jazz](genre)", "Play"), marked("play [pop](city)", "Play")]
    write_dataset(Dataset(tuple(examples)), tmp_path / "test.jsonl")
    line = ["evaluate", files / "small.tflite", "test.jsonl", "--min-sentence-accuracy"]
    code, out, err = command(*line, 0.5, cwd=tmp_path)
    assert (code, err) == (0, "") and "city 1 of 1" in out
    code, out, err = command(*line, 0.6, "--json", "--report", "r.html", cwd=tmp_path)
    assert (code, json.loads(out)["sentence_accuracy"]) == (1, 0.5) and "below 0.6" in err
    assert "test.jsonl:2" in (tmp_path / "r.html").read_text()
    assert "from 0 to 1" in command(*line, 90, cwd=tmp_path)[2]


def test_folds_share_each_intent_and_keep_equal_texts_together():
    examples = [*toy_data(), replace(toy_data()[0], text="PLAY  jazz")]
    homes = assign_folds(examples, 4, seed=0)
    assert homes[0] == homes[-1] and homes != assign_folds(examples, 4, seed=1)
    for intent in {example.intent for example in examples}:
        sizes = Counter(h for h, one in zip(homes, examples, strict=True) if one.intent == intent)
        assert len(sizes) == 4 and max(sizes.values()) - min(sizes.values()) <= 1
    with pytest.raises(NLUError, match="fewer folds"):
        assign_folds(examples[:3], 4, seed=0)


@pytest.mark.slow
def test_cross_validation_scores_each_example_with_a_model_that_never_saw_it(config):
    data = [*toy_data(), Example("thanks", "Lonely")]
    with pytest.warns(NLUWarning) as warned:
        report = keras_nlu.cross_validate(data, 2, config=config, epochs=20, threshold=0)
    assert any("lie in one fold" in str(warning.message) for warning in warned)
    assert [outcome.example for outcome in report.outcomes] == data
    assert len(report.folds) == 2 and report.intent_accuracy > 0.6
    assert "Lonely" not in dict(report.outcomes[-1].result.ranking)
