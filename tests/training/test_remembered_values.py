"""The training values that a model keeps as hints."""

import pytest

from tests.runtime.scripted import Scripted


def hints(text, *lines):
    model = Scripted(*lines)
    model.parse(text, "O " * len(text.split()))
    return [match.phrase for match in model.query.matches]


@pytest.mark.parametrize("stray", ["show [all my alarms](thing) now", "show [alarms now](thing)"])
def test_a_stray_label_does_not_hide_the_usual_bounds(stray):
    usual = ["list all my [alarms](thing) now", "clear all my [alarms](thing) now"]
    assert hints("read all my alarms now", stray, *usual) == ["alarms"]


def test_a_longer_value_stays_beside_a_part_of_it():
    lines = ["play [jazz](genre)", "some [jazz](genre) please", "play [smooth jazz](genre)"]
    assert hints("put on smooth jazz", *lines) == ["smooth jazz"]
