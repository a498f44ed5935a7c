"""Texts that occur more than once. Two texts are the same if a model sees the same words."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from keras_nlu.checks.findings import Finding
from keras_nlu.data import Example
from keras_nlu.data.messages import quote
from keras_nlu.text.characters import Characters


class Texts:
    """Examples, grouped by their folded words."""

    def __init__(self, examples: Iterable[Example], characters: Characters) -> None:
        self._characters = characters
        self._groups: dict[str, list[Example]] = defaultdict(list)
        for example in examples:
            self._groups[self._key(example.text)].append(example)

    def duplicates(self) -> list[Finding]:
        """Examples with the text and the labels of an earlier one."""
        return [
            Finding(example, f"{quote(example.text)} repeats {same[0].origin}")
            for variants in self._variants()
            for same in variants
            for example in same[1:]
        ]

    def conflicts(self) -> list[Finding]:
        """Examples with the text of an earlier one, but other labels."""
        return [
            Finding(
                other,
                f"{quote(other.text)} is {_describe(other)} here "
                f"and {_describe(first)} at {first.origin}",
            )
            for (first, *_), *others in self._variants()
            for other, *_ in others
        ]

    def overlap(self, test: Iterable[Example]) -> list[Finding]:
        """Test examples whose text is among these."""
        return [
            Finding(example, f"{quote(example.text)} is also at {group[0].origin}")
            for example in test
            if (group := self._groups.get(self._key(example.text)))
        ]

    def _variants(self) -> Iterator[list[list[Example]]]:
        """For each repeated text, its examples grouped by their labels."""
        for group in self._groups.values():
            if len(group) > 1:
                variants: dict[Hashable, list[Example]] = defaultdict(list)
                for example in group:
                    variants[self._labels(example)].append(example)
                yield list(variants.values())

    def _labels(self, example: Example) -> Hashable:
        text = example.text
        return example.intent, tuple(
            (s.name, s.role, s.group, self._key(text[: s.start]), self._key(text[: s.end]))
            for s in example.slots
        )

    def _key(self, text: str) -> str:
        return " ".join(self._characters.folded_words(text))


def _describe(example: Example) -> str:
    slots = []
    for span in example.slots:
        label = ".".join(filter(None, (span.name, span.role, span.group)))
        slots.append(f"{label}={quote(example.text[span.start : span.end])}")
    return f"{example.intent or ''}({', '.join(slots)})"
