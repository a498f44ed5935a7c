"""The interaction models of Alexa skills."""

import re
from collections.abc import Iterator

from keras_nlu.data.contents import Contents
from keras_nlu.data.entities import NO_EXAMPLES, Entities
from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.data.grammar.templates import Blank, Template, add_templates
from keras_nlu.data.messages import excerpt, quote
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.records import Record
from keras_nlu.data.sources.source import Source
from keras_nlu.data.spacing import Chunk
from keras_nlu.errors import NLUError

NAME = "alexa"

_SLOT = re.compile(r"\{([^{}]*)\}")


def recognises(source: Source) -> bool:
    return not source.json_fields().keys().isdisjoint(("interactionModel", "languageModel"))


def read(source: Source) -> Contents:
    contents = Contents()
    entities, notes, model = Entities(contents), contents.notes, source.json_record()
    for key in ("interactionModel", "languageModel"):
        if key in model:
            model.note_unused([key], notes)
            model = model.record(key)
    model.note_unused(("intents", "types"), notes)
    for kind in model.records("types"):
        kind.note_unused(("name", "values"), notes)
        # Alexa returns values outside a custom type too, so its list stays open.
        entity = entities.get(kind.name("name"), kind.origin)
        for value in kind.records("values"):
            value.note_unused(["name"], notes)
            names = value.field("name", Record)
            entity.add(names.name("value"), names.texts("synonyms"))
    intents = model.records("intents")
    templates = [each for intent in intents for each in _templates(intent, entities, notes)]
    add_templates(templates, entities, contents)
    return entities.finish()


def _templates(intent: Record, entities: Entities, notes: Notes) -> Iterator[Template]:
    intent.note_unused(("name", "slots", "samples"), notes)
    name, samples = intent.name("name"), intent.lines("samples")
    if not samples:
        notes.add_name(intent.origin, NO_EXAMPLES, name)
    label = OUT_OF_SCOPE if name == "AMAZON.FallbackIntent" else name
    blanks = {}
    for record in intent.records("slots"):
        record.note_unused(("name", "type"), notes)
        slot = record.name("name")
        entity = record.name("type") if record.get("type") else slot
        blanks[slot] = Blank(slot, entities.bind(slot, entity, record.origin))
    for sample, origin in samples:
        parts: list[Chunk | Blank] = []
        for index, piece in enumerate(_SLOT.split(sample)):
            if index % 2:
                parts.append(_slot(piece, blanks, origin))
            elif "{" in piece or "}" in piece:
                raise NLUError(f"{origin}: a brace has no partner. Mend: {excerpt(sample)}")
            else:
                parts.append(Chunk(piece))
        yield Template(parts, label, origin)


def _slot(inside: str, blanks: dict[str, Blank], origin: str) -> Chunk | Blank:
    """`{slot}`, or `{text|slot}` as AMAZON.LITERAL has it."""
    text, _, slot = map(str.strip, inside.rpartition("|"))
    if slot not in blanks:
        raise NLUError(
            f'{origin}: the intent has no slot {quote(slot)}. Add it to the intent\'s "slots".'
        )
    return Chunk(text, slot) if text else blanks[slot]
