"""Parsing a template, and walking it within limits."""

import random
from collections.abc import Iterator, Mapping
from math import factorial, prod

from hassil.expression import (
    Alternative,
    Expression,
    Group,
    ListReference,
    Permutation,
    RuleReference,
    Sentence,
    TextChunk,
)
from hassil.parse_expression import parse_sentence
from hassil.parser import ParseError
from hassil.sample import sample_sentence

from keras_nlu.data.messages import quote
from keras_nlu.errors import NLUError

MAX_LENGTH = 10_000
"""Of one template, in characters."""
MAX_DEPTH = 100
MAX_STEPS = 10_000
"""In one walk over a template and its rules."""
MAX_FORMS = 10_000
"""Of one value in a list."""


class TemplateError(NLUError):
    """A fault that spoils one template, and needn't spoil the others."""

    def __init__(self, origin: str, problem: str) -> None:
        super().__init__(f"{origin}: {problem}")
        self.origin = origin
        self.problem = problem


def parse(text: str, origin: str) -> Sentence:
    if len(text) > MAX_LENGTH:
        raise NLUError(f"{origin}: a template has more than {MAX_LENGTH:,} characters. Split it.")
    try:
        return parse_sentence(" ".join(text.split()))
    except (ParseError, AssertionError, RecursionError):
        raise TemplateError(
            origin,
            f"this template can't be parsed. Check that the brackets pair up in {quote(text)}.",
        ) from None


class Walk:
    """One pass over a template, which follows its rules."""

    def __init__(self, rules: Mapping[str, Sentence], origin: str) -> None:
        self._rules = rules
        self._origin = origin
        self.steps = 0

    def draw(
        self, expression: Expression, generator: random.Random, depth: int = 0
    ) -> Iterator[str | ListReference]:
        """One random reading. hassil's own sampler lists every reading, and marks no slots."""
        if isinstance(expression, TextChunk):
            yield expression.original_text
        elif isinstance(expression, ListReference):
            yield expression
        items = self._items(expression, depth)
        if isinstance(expression, Alternative):
            items = generator.sample(items, 1)
        elif isinstance(expression, Permutation):
            items = generator.sample(items, len(items))
        for item in items:
            yield from self.draw(item, generator, depth + 1)

    def count(self, sentence: Sentence) -> int:
        """The number of readings of a list's value, found without writing them out."""
        count = self._count(sentence.expression, 0)
        if count > MAX_FORMS:
            raise NLUError(f"{self._origin}: a value has more than {MAX_FORMS:,} forms. Split it.")
        return count

    def forms(self, sentence: Sentence) -> list[str]:
        """Every reading of a list's value that has been counted."""
        texts = sample_sentence(sentence, expansion_rules=dict(self._rules))
        return list(dict.fromkeys(" ".join(text.split()) for text in texts if text.strip()))

    def _count(self, expression: Expression, depth: int) -> int:
        if isinstance(expression, ListReference):
            raise TemplateError(self._origin, "a list's value can't hold a list. Write it out.")
        counts = [self._count(item, depth + 1) for item in self._items(expression, depth)]
        if isinstance(expression, Alternative):
            return sum(counts)
        return prod(counts) * (factorial(len(counts)) if isinstance(expression, Permutation) else 1)

    def _items(self, expression: Expression, depth: int) -> list[Expression]:
        self.steps += 1
        if depth > MAX_DEPTH or self.steps > MAX_STEPS:
            raise NLUError(
                f"{self._origin}: this template expands past {MAX_DEPTH} levels or {MAX_STEPS:,} "
                "steps. Check that no rule leads back to itself."
            )
        if not isinstance(expression, RuleReference):
            return expression.items if isinstance(expression, Group) else []
        if expression.rule_name not in self._rules:
            raise TemplateError(
                self._origin,
                f"the rule {quote(expression.rule_name)} is not defined. Add it to "
                '"expansion_rules", or pass the file that has it too.',
            )
        return [self._rules[expression.rule_name].expression]
