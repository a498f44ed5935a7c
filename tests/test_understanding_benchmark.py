import numpy as np
import pytest

from benchmarks.assistants import Kind, held_out, plain_examples, read_assistant
from benchmarks.understanding.scores import Answers, intervals, measures
from pretraining.corpora import WRITTEN


def answers(valid, outside, threshold=0.5):
    """`valid` are pairs of a score and whether the intent is right; `outside` are scores."""
    scores = np.array([score for score, _ in valid] + outside)
    right = np.array([is_right for _, is_right in valid] + [False] * len(outside))
    kinds = np.array(["valid"] * len(valid) + ["nearby"] * len(outside))
    return Answers(kinds, right, right, scores, scores >= threshold, np.ones(len(scores)))


def test_the_measures_of_a_worked_example():
    valid = [(0.95, True), (0.95, False), (0.6, True), (0.1, True)]
    found = measures([answers(valid, [0.0] * 16 + [0.7] * 4)])
    assert found == pytest.approx(
        {
            "top_intent": 3 / 4,
            "right_at_10": 1 / 4,
            "valid_rejected": 1 / 4,
            "outside_accepted": 4 / 20,
            "nearby_accepted": 4 / 20,
            "wholly_right": 3 / 4,
            "calibration_error": 5 / 7,
        }
    )


def test_an_interval_is_that_of_a_proportion():
    low, high = intervals([answers([(1.0, True), (1.0, False)] * 200, [])])["top_intent"]
    assert (low, high) == pytest.approx((0.451, 0.549), abs=0.01)


def test_an_interval_over_many_assistants_counts_how_they_differ():
    tasks = [answers([(1.0, index % 2 == 0)] * 100, []) for index in range(12)]
    low, high = intervals(tasks)["top_intent"]
    assert high - low > 0.4


def test_the_held_out_assistants_are_whole_and_not_pretrained_on():
    paths = [*held_out("dev"), *held_out("test")]
    assert len({path.name for path in paths}) == 24
    assert not {path.name for path in paths} & {path.name for path in WRITTEN.iterdir()}
    for path in paths:
        lines = read_assistant(path)
        assert len(plain_examples(lines)) in (48, 54)
        outside = {Kind.NEARBY, Kind.NO_REQUEST}
        assert all((example.intent is None) == (kind in outside) for kind, example in lines)
