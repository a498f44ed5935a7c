"""A slot's pattern, with what training found out about it."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from keras_nlu.text.patterns import Pattern


class SlotPattern(NamedTuple):
    pattern: Pattern
    trust: float
    """From 0 to 1: how well a match foretells the slot. `\\d+` also matches other numbers."""
    strict: bool
    """Whether all the slot's training values fit, so that one which doesn't is in doubt."""

    def value(self, text: str, spans: Sequence[tuple[int, int]]) -> str | None:
        """The words at `spans` as the pattern spells them, if together they are one match."""
        found = self.pattern.find(text, spans)
        return found[0].value if found and found[0].end - found[0].start == len(spans) else None


def write_patterns(patterns: Mapping[str, SlotPattern]) -> dict[str, Any]:
    return {
        name: one._asdict() | {"pattern": one.pattern.to_json()} for name, one in patterns.items()
    }


def read_patterns(fields: Mapping[str, Any]) -> dict[str, SlotPattern]:
    return {
        name: SlotPattern(Pattern.from_json(one["pattern"]), float(one["trust"]), one["strict"])
        for name, one in fields.items()
    }
