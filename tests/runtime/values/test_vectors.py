"""Worked examples that every port must match. They are model-labelled, not the code's output."""

import json
from datetime import datetime
from pathlib import Path

import pytest

from keras_nlu.runtime.values import TYPES

LINES = Path(__file__).with_name("vectors.jsonl").read_text(encoding="utf-8").splitlines()
VECTORS = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("vector", VECTORS, ids=lambda one: f"{one['kind']}: {one['text']}")
def test_a_worked_example_has_its_value(value_of, vector):
    value = value_of(vector["kind"], vector["text"], datetime.fromisoformat(vector["now"]))
    assert value == vector["value"]
    assert type(value) is type(vector["value"])


def test_every_type_has_examples_that_resolve_and_examples_that_do_not():
    covered = {(vector["kind"], vector["value"] is None) for vector in VECTORS}
    expected = {(kind, refused) for kind in TYPES for refused in (True, False)}
    assert covered == expected - {("text", False)}
