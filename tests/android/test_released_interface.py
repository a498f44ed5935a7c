"""An app that was compiled against a release still links, or the changelog says what to do."""

import re
from pathlib import Path

import pytest

from tests.interface.describe_java import describe
from tests.interface.upgrade_steps import names_with_steps

RECORDS = sorted(Path(__file__).parents[1].glob("interface/*.java.txt"))


@pytest.fixture(scope="module")
def described(classes):
    return describe(classes)


@pytest.fixture(params=RECORDS, ids=lambda path: path.name)
def record(request):
    return request.param


def without_steps(lines, record, described):
    """The lines that no upgrade step names: as `Nlu.open`, or as `Nlu` if the class is gone."""
    steps, left = names_with_steps(record.name.removesuffix(".java.txt")), []
    for line in sorted(lines):
        owner = re.search(r"kerasnlu[\w.$]+", line)[0]
        name, member = owner.rpartition(".")[2], re.search(r": .*?(\w+)(\(|$)", line)
        if not any(one.endswith(f" {owner}") for one in described):
            member = None
        if (f"{name}.{member[1]}" if member else name) not in steps:
            left.append(line)
    return left


def test_a_released_class_or_member_goes_only_with_an_upgrade_step(described, record):
    released = set(record.read_text().splitlines())
    assert "kerasnlu.Nlu: public kerasnlu.Result parse(java.lang.String)" in released
    assert without_steps(released - described, record, described) == []


def test_so_does_a_new_method_that_an_app_must_implement(described, record):
    released = set(record.read_text().splitlines())
    owners = {line.partition(":")[0] for line in released if ": public abstract" in line}
    abstract = [line for line in described - released if ": public abstract" in line]
    assert "kerasnlu.Network" in owners
    added = [line for line in abstract if line.partition(":")[0] in owners]
    assert without_steps(added, record, described) == []


def test_a_removal_that_the_changelog_does_not_name_is_found(described, record):
    gone = ["kerasnlu.Network: public abstract void warm()", "public class kerasnlu.Warmer"]
    assert without_steps(gone, record, described) == gone


def test_a_network_has_no_way_to_run_without_cues(described):
    runs = [line for line in described if re.match(r"kerasnlu\.Network: .* run\(", line)]
    assert runs == ["kerasnlu.Network: public abstract void run(int[]" + ", float[]" * 5 + ")"]
