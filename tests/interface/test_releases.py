"""A program that was written against a release keeps working. A JSON file records each one."""

import json
from pathlib import Path

import pytest

from tests.interface.describe import REQUIRED, describe

# The demo needs no download by default. With --encoder it still trains `small`, as it did.
_DEMO = "keras-nlu demo(--preset) has lost: default small"


def breaks(released, now):
    """Whatever is gone, has changed, or must now be given where it needn't before."""
    found = [f"{name} is gone" for name in released if name not in now]
    for name, facts in now.items():
        before = released.get(name, [])
        found += [f"{name} has lost: {f}" for f in before if f not in facts and f != REQUIRED]
        if REQUIRED in facts and REQUIRED not in before and name.partition("(")[0] in released:
            found.append(f"{name} is now required")
    return found


@pytest.mark.parametrize(
    "record", sorted(Path(__file__).parent.glob("*.json")), ids=lambda p: p.stem
)
def test_the_interface_has_only_grown(record):
    assert set(breaks(json.loads(record.read_bytes()), describe())) - {_DEMO} == set()


RELEASED = {"f": [], "f(a)": ["at 0", REQUIRED], "f(b)": ["at 1", "default 0"]}


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        (RELEASED | {"f(c)": ["at 2", "default 1"], "g": [], "g(a)": [REQUIRED]}, []),
        (RELEASED | {"f(a)": ["at 0", "default 1"]}, []),
        (RELEASED | {"f(c)": [REQUIRED]}, ["f(c) is now required"]),
        (RELEASED | {"f(b)": ["at 2", "default 0"]}, ["f(b) has lost: at 1"]),
        (RELEASED | {"f(b)": ["at 1", "default 1"]}, ["f(b) has lost: default 0"]),
        ({"f": [], "f(a)": RELEASED["f(a)"]}, ["f(b) is gone"]),
    ],
)
def test_only_additions_pass(now, expected):
    assert breaks(RELEASED, now) == expected
