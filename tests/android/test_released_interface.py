"""An app that was compiled against a release still links. A text file records each one."""

from pathlib import Path

import pytest

from tests.interface.describe_java import describe

RECORDS = sorted(Path(__file__).parents[1].glob("interface/*.java.txt"))


@pytest.fixture(params=RECORDS, ids=lambda path: path.name)
def released(request):
    return set(request.param.read_text().splitlines())


def test_every_released_class_constructor_method_and_field_is_still_there(classes, released):
    assert "kerasnlu.Nlu: public kerasnlu.Result parse(java.lang.String)" in released
    assert sorted(released - describe(classes)) == []


def test_no_released_interface_has_a_new_method_that_an_app_must_implement(classes, released):
    owners = {line.partition(":")[0] for line in released if ": public abstract" in line}
    added = describe(classes) - released
    abstract = [line for line in added if ": public abstract" in line]
    assert "kerasnlu.Network" in owners
    assert [line for line in abstract if line.partition(":")[0] in owners] == []
