"""Utterances with bare slots, made into examples."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from keras_nlu.data.contents import Contents
from keras_nlu.data.entities import Entities, Entity
from keras_nlu.data.grammar.placeholders import placeholders
from keras_nlu.data.notes import Notes
from keras_nlu.data.spacing import Chunk, join_chunks
from keras_nlu.errors import NLUError

FILLINGS = 5
MAX_TEMPLATES = 20_000
MAX_EXPANSION = 50_000_000
"""The most that templates may expand to, counting each character and each step."""
MAX_ALL_FORMS = 100_000
"""Of all the list values that are templates."""


class Blank(NamedTuple):
    """A slot with no text."""

    slot: str
    entity: Entity


class Template(NamedTuple):
    parts: Sequence[Chunk | Blank]
    intent: str
    origin: str


class Budget:
    """Refuses templates that are too many or expand too far."""

    def __init__(self, origins: Sequence[str]) -> None:
        if len(origins) > MAX_TEMPLATES:
            raise NLUError(
                f"{origins[MAX_TEMPLATES]}: there are {len(origins):,} templates and the limit is "
                f"{MAX_TEMPLATES:,}. Use fewer, or write them out as examples."
            )
        self._left = MAX_EXPANSION
        self._forms = 0

    def spend_forms(self, count: int, origin: str) -> None:
        self._forms += count
        if self._forms > MAX_ALL_FORMS:
            raise NLUError(
                f"{origin}: the lists' values have more than {MAX_ALL_FORMS:,} forms in all. "
                "Move their optional words into the sentences."
            )

    def spend(self, amount: int, origin: str) -> None:
        self._left -= amount
        if self._left < 0:
            raise NLUError(
                f"{origin}: the templates expand to more than {MAX_EXPANSION:,} characters. "
                "Shorten them, or their lists' values."
            )


def deal(chunks: Sequence[Chunk], seed: str) -> Iterator[Chunk]:
    """The chunks in shuffled rounds without end, so that each comes once before any comes again."""
    generator = random.Random(seed)
    while True:
        yield from generator.sample(chunks, len(chunks))


def placeholder_texts(entity: Entity, names: Sequence[str], notes: Notes) -> list[str]:
    """Texts for an entity that the data has none for. `names` hint at its kind."""
    message = "the data has no values for these entities, so English placeholders fill their slots"
    notes.add_name(entity.origin, message, entity.name)
    return placeholders(entity.type, *names)


def add_templates(templates: Sequence[Template], entities: Entities, contents: Contents) -> None:
    """Add a template that has no blank as it is, and any other with `FILLINGS` sets of values."""
    blanks = [[part for part in each.parts if isinstance(part, Blank)] for each in templates]
    budget = Budget([each.origin for each, found in zip(templates, blanks, strict=True) if found])
    fill = _filler(templates, entities, contents.notes)
    for (parts, intent, origin), found in zip(templates, blanks, strict=True):
        examples = []
        for _ in range(FILLINGS if found else 1):
            chunks = [fill(part) if isinstance(part, Blank) else part for part in parts]
            if found:
                budget.spend(sum(len(chunk.text) for chunk in chunks), origin)
            examples.append(join_chunks(chunks, intent, origin, contents.notes))
        contents.examples += dict.fromkeys(examples)


def _filler(
    templates: Sequence[Template], entities: Entities, notes: Notes
) -> Callable[[Blank], Chunk]:
    marked: dict[str, list[str]] = defaultdict(list)
    for part in (part for template in templates for part in template.parts):
        if isinstance(part, Chunk) and part.slot is not None and part.text.strip():
            marked[part.slot].append(part.text.strip())

    @cache
    def values(slot: str, name: str) -> Iterator[Chunk]:
        entity = entities.get(name, "")
        texts = entity.texts() + [text for each in entities.slots_of(name) for text in marked[each]]
        generator = random.Random(slot)
        texts += [each.sample(generator) for each in entity.patterns() for _ in range(FILLINGS)]
        texts = texts or placeholder_texts(entity, (name, slot), notes)
        return deal([Chunk(text, slot) for text in dict.fromkeys(texts)], slot)

    return lambda blank: next(values(blank.slot, blank.entity.name))
