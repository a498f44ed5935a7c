"""Snips NLU's YAML: a document for each intent or entity, with `[slot:entity](text)` marks."""

import re
from collections.abc import Iterator, Sequence

from keras_nlu.data.contents import Contents
from keras_nlu.data.entities import NO_EXAMPLES, Entities
from keras_nlu.data.formats.snips_json import ENTITY_OPTIONS, define_entity
from keras_nlu.data.grammar.templates import Blank, Template, add_templates
from keras_nlu.data.messages import excerpt, quote
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.records import Record, texts_of
from keras_nlu.data.sources.source import Source
from keras_nlu.data.sources.yaml_tree import to_records
from keras_nlu.data.spacing import Chunk
from keras_nlu.errors import NLUError

NAME = "snips-yaml"

_MARK = re.compile(r"\[([^\[\]:]+)(?::([^\[\]]+))?\](?:\(([^()]*)\)|(?!\())")


def recognises(source: Source) -> bool:
    fields = source.yaml_fields()
    return "name" in fields and ("utterances" in fields or "values" in fields or _has_type(source))


def _has_type(source: Source) -> bool:
    kind = source.yaml_fields().get("type")
    return kind is not None and kind.value in ("intent", "entity")


def read_together(sources: Sequence[Source]) -> Contents:
    contents = Contents()
    entities, notes = Entities(contents), contents.notes
    templates: list[Template] = []
    for document in (each for s in sources for each in to_records(s.yaml, s.path)):
        kind = document.field("type", str, "intent" if "utterances" in document else "entity")
        if kind == "intent":
            templates += _templates(document, entities, notes)
        elif kind == "entity":
            document.note_unused(("type", "name", "values", *ENTITY_OPTIONS), notes)
            rows = [
                texts_of(row if isinstance(row, list) else [row], origin)
                for row, origin in document.placed("values")
            ]
            define_entity(entities, document.name("name"), document, rows)
        else:
            raise NLUError(
                f'{document.origin}: the type {quote(kind)} is unknown. Write "intent" or "entity".'
            )
    add_templates(templates, entities, contents)
    return entities.finish()


def _templates(document: Record, entities: Entities, notes: Notes) -> Iterator[Template]:
    document.note_unused(("type", "name", "slots", "utterances"), notes)
    intent, lines = document.name("name"), document.lines("utterances")
    if not lines:
        notes.add_name(document.origin, NO_EXAMPLES, intent)
    # A slot's entity is said once for the whole intent: in a mark, or under "slots".
    marks = (mark for line, _ in lines for mark in _MARK.finditer(line))
    entity_of = {mark[1].strip(): mark[2].strip() for mark in marks if mark[2]}
    for slot in document.records("slots"):
        slot.note_unused(("name", "entity"), notes)
        entity_of[slot.name("name")] = slot.name("entity")
    for line, origin in lines:
        parts: list[Chunk | Blank] = []
        done = 0
        for mark in _MARK.finditer(line):
            name = mark[1].strip()
            entity = entities.bind(name, (mark[2] or entity_of.get(name, name)).strip(), origin)
            parts.append(_plain(line[done : mark.start()], line, origin))
            parts.append(Chunk(mark[3], name) if (mark[3] or "").strip() else Blank(name, entity))
            done = mark.end()
        yield Template([*parts, _plain(line[done:], line, origin)], intent, origin)


def _plain(text: str, line: str, origin: str) -> Chunk:
    if "[" in text or "]" in text:
        raise NLUError(
            f"{origin}: a mark is not closed. Write [slot](text) or [slot] in: {excerpt(line)}"
        )
    return Chunk(text)
