import re

import pytest

from keras_nlu.checks import check_dataset
from keras_nlu.data import Dataset, Example, Span, load_dataset
from keras_nlu.data.writing import write_dataset
from keras_nlu.errors import NLUError

EXAMPLES = tuple(Example(f"find A-{n}", "Find", (Span("order", 5, 8),)) for n in range(5))
ORDERS = Dataset(EXAMPLES, patterns={"order": r"[A-Z]-\d"})
RASA = "nlu:\n- intent: Find\n  examples: |\n    - find [A-1](order)\n- regex: {}\n  examples: |\n"


def test_slicing_splitting_and_merging_keep_the_patterns():
    parts = [ORDERS[:2], *ORDERS.split(), load_dataset([Example("hi"), ORDERS])]
    assert [part.patterns for part in parts] == [ORDERS.patterns] * 4


@pytest.mark.parametrize("name", ["out.jsonl", "out.yml"])
def test_both_writers_keep_the_patterns(tmp_path, name):
    write_dataset(ORDERS, tmp_path / name)
    assert load_dataset(tmp_path / name) == ORDERS


def test_rasa_yaml_keeps_the_meaning_of_whitespace_in_a_pattern(tmp_path):
    write_dataset(Dataset(EXAMPLES, patterns={"order": "a  b\\ \t"}), tmp_path / "out.yml")
    assert re.fullmatch(load_dataset(tmp_path / "out.yml").patterns["order"], "a  b \t")


def test_a_record_may_give_a_type_and_a_pattern(write):
    path = write("a.jsonl", '{"text": "hi"}\n{"slot": "n", "type": "number", "pattern": "1+"}')
    dataset = load_dataset(path)
    assert (dataset.types, dataset.patterns) == ({"n": "number"}, {"n": "1+"})


@pytest.mark.parametrize("regex", ["(a", r"(a)\\1", " "])
def test_our_own_bad_pattern_is_an_error_with_its_place(write, regex):
    path = write("a.jsonl", f'{{"text": "hi"}}\n{{"slot": "n", "pattern": "{regex}"}}')
    with pytest.raises(NLUError, match=r"a\.jsonl:2: .*pattern"):
        load_dataset(path)
    with pytest.raises(NLUError, match=r'Dataset.patterns\["order"\]: .*pattern'):
        load_dataset(Dataset(EXAMPLES, patterns={"order": regex.replace("\\\\", "\\")}))


def test_rasas_regexes_are_alternatives_and_a_bad_one_is_left_out(write, read):
    path = write("a.yml", RASA.format("order") + "    - A-\\d\n    - (a)\\1\n    - (?i)B\\d\n")
    dataset, [warning] = read(path)
    assert dataset.patterns == {"order": r"A-\d|B\d"}
    assert "a.yml:8: the pattern" in warning


def test_a_rasa_regex_that_is_named_for_no_slot_is_no_pattern(write, read):
    dataset, [warning] = read(write("a.yml", RASA.format("greet") + "    - hey+\n"))
    assert dataset.patterns == {}
    assert warning.endswith('not used: "greet".')


def test_check_finds_the_marked_values_that_do_not_fit():
    report = check_dataset(Dataset(EXAMPLES, patterns={"order": "a-[0-3]"}), None, 256)
    [problem] = [each for each in report.problems if "pattern" in each.title]
    assert [finding.example for finding in problem.findings] == [EXAMPLES[4]]
