"""Reads which names `CHANGELOG.md` tells a user how to replace."""

import re
from pathlib import Path

CHANGELOG = Path(__file__).parents[2] / "CHANGELOG.md"


def names_with_steps(release, changelog=None):
    """What is in backticks under each later release's heading about upgrading."""
    changelog = CHANGELOG.read_text("utf-8") if changelog is None else changelog
    later = re.split(rf"^## \[?{re.escape(release)}\b", changelog, flags=re.MULTILINE)[0]
    steps = re.findall(r"^###+ [^\n]*upgrad.*?(?=^##|\Z)", later, re.I | re.M | re.S)
    return set(re.findall(r"`([^`]+)`", "".join(steps)))
