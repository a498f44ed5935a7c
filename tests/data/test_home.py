import re
from collections import Counter

import pytest

from keras_nlu.data import HOME_TEST, HOME_TRAIN, load_dataset

pytestmark = pytest.mark.filterwarnings("error::keras_nlu.errors.NLUWarning")


def values(path):
    return [
        (span.name, example.text[span.start : span.end].casefold())
        for example in load_dataset(path)
        for span in example.slots
    ]


def test_each_of_sixteen_intents_has_enough_examples_in_both_files():
    train, test = (Counter(e.intent for e in load_dataset(p)) for p in (HOME_TRAIN, HOME_TEST))
    assert len(train) == 16
    assert test.keys() == train.keys()
    assert min(train.values()) >= 30
    assert min(test.values()) >= 10


def test_no_utterance_appears_twice_even_with_other_case_or_punctuation():
    dataset = load_dataset([HOME_TRAIN, HOME_TEST])
    counts = Counter(tuple(re.findall(r"\w+", example.text.casefold())) for example in dataset)
    assert [words for words, count in counts.items() if count > 1] == []


def test_the_test_file_has_known_slots_but_mostly_new_values():
    train, test = set(values(HOME_TRAIN)), values(HOME_TEST)
    assert {name for name, _ in test} == {name for name, _ in train}
    assert sum(value not in train for value in test) > len(test) / 2
