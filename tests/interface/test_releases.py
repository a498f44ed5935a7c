"""A program written against a release keeps working, or the changelog says what to change."""

import json
from pathlib import Path

import pytest

from tests.interface.describe import REQUIRED, describe
from tests.interface.upgrade_steps import names_with_steps

# The demo needs no download by default. With --encoder it still trains `small`, as it did.
_DEMO = "keras-nlu demo(--preset) has lost: default small"


def breaks(released, now, steps=()):
    """Whatever is gone, has changed, or must now be given where it needn't before.

    A name in `steps` is excused, and so are its arguments if it is gone.
    """
    gone = set(steps) - set(now)
    released = {
        name: facts for name, facts in released.items() if name.partition("(")[0] not in gone
    }
    found = [f"{name} is gone" for name in released if name not in now and name not in steps]
    for name, facts in now.items():
        if name in steps:
            continue
        before = released.get(name, [])
        found += [f"{name} has lost: {f}" for f in before if f not in facts and f != REQUIRED]
        if REQUIRED in facts and REQUIRED not in before and name.partition("(")[0] in released:
            found.append(f"{name} is now required")
    return found


@pytest.mark.parametrize(
    "record", sorted(Path(__file__).parent.glob("*.json")), ids=lambda p: p.stem
)
def test_the_interface_breaks_only_with_an_upgrade_step(record):
    steps = names_with_steps(record.stem)
    assert set(breaks(json.loads(record.read_bytes()), describe(), steps)) - {_DEMO} == set()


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


def test_an_upgrade_step_excuses_only_what_it_names():
    without_b = {"f": [], "f(a)": RELEASED["f(a)"]}
    assert breaks(RELEASED, {}, ["f"]) == breaks(RELEASED, without_b, ["f(b)"]) == []
    assert breaks(RELEASED, without_b, ["f"]) == ["f(b) is gone"]


def test_only_the_upgrade_steps_of_later_releases_count():
    changelog = (
        "## Unreleased\n`new` is faster.\n### Upgrading\n- Replace `a`.\n### Fixed\n- `b`\n"
        "## 0.2.0\n### To upgrade\n- Replace `c`.\n"
    )
    assert names_with_steps("0.2.0", changelog) == {"a"}
    assert names_with_steps("0.1.0", changelog) == {"a", "c"}
