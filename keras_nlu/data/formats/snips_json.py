"""Snips NLU's JSON data sets."""

from keras_nlu.data.contents import Contents
from keras_nlu.data.entities import NO_EXAMPLES, Entities
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.records import Record, as_record
from keras_nlu.data.sources.source import Source
from keras_nlu.data.spacing import Chunk, join_chunks

NAME = "snips-json"
ENTITY_OPTIONS = ("automatically_extensible", "use_synonyms")


def recognises(source: Source) -> bool:
    return isinstance(source.json_fields().get("intents"), dict)


def read(source: Source) -> Contents:
    contents = Contents()
    entities, notes, top = Entities(contents), contents.notes, source.json_record()
    top.note_unused(("intents", "entities"), notes)
    for name, value in top.record("entities").items():
        record = as_record(value, top.origin)
        rows = []
        for entry in record.records("data"):
            entry.note_unused(("value", "synonyms"), notes)
            rows.append([entry.name("value"), *entry.texts("synonyms")])
        define_entity(entities, name, record, rows)
        record.note_unused(("data", *ENTITY_OPTIONS), notes)
    for intent, value in top.field("intents", Record).items():
        record = as_record(value, top.origin)
        record.note_unused(["utterances"], notes)
        if not record.get("utterances"):
            notes.add_name(record.origin, NO_EXAMPLES, intent)
        for utterance in record.records("utterances"):
            utterance.note_unused(["data"], notes)
            chunks = [_chunk(part, entities, notes) for part in utterance.records("data")]
            contents.examples.append(join_chunks(chunks, intent, utterance.origin, notes))
    return entities.finish()


def define_entity(entities: Entities, name: str, options: Record, rows: list[list[str]]) -> None:
    """Add an entity of either Snips format, from rows of a value and its synonyms."""
    entity = entities.get(name, options.origin)
    entity.closed = not options.flag("automatically_extensible", True)
    for row in filter(None, rows):
        if options.flag("use_synonyms", True):
            entity.add(row[0], row[1:])
        else:
            for text in row:
                entity.add(text)


def _chunk(part: Record, entities: Entities, notes: Notes) -> Chunk:
    part.note_unused(("text", "entity", "slot_name"), notes)
    if not part.get("entity") and not part.get("slot_name"):
        return Chunk(part.field("text", str))
    slot = part.name("slot_name")
    entities.bind(slot, part.name("entity"), part.origin)
    return Chunk(part.field("text", str), slot)
