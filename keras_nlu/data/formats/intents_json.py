"""The `intents.json` of chatbot tutorials: a list of intents, each with a tag and its patterns."""

from keras_nlu.data.contents import Contents
from keras_nlu.data.entities import NO_EXAMPLES
from keras_nlu.data.formats.common.marks import parse_marks
from keras_nlu.data.formats.common.rasa_sections import add_example
from keras_nlu.data.sources.records import Record, as_record
from keras_nlu.data.sources.source import Source

NAME = "intents-json"

_NAMES = ("tag", "intent", "name", "label")
_TEXTS = ("patterns", "text", "examples", "utterances", "questions", "phrases")


def recognises(source: Source) -> bool:
    items = source.json_fields().get("intents", source.json) if source.is_file(".json") else None
    return isinstance(items, list) and any(
        isinstance(item, Record) and isinstance(item.get(_key(item, _TEXTS)), list)
        for item in items
    )


def read(source: Source) -> Contents:
    contents = Contents()
    if isinstance(source.json, list):
        intents = [as_record(item, f"{source.path}:1") for item in source.json]
    else:
        source.json_record().note_unused(["intents"], contents.notes)
        intents = source.json_record().records("intents")
    for intent in intents:
        name_key, text_key = _key(intent, _NAMES), _key(intent, _TEXTS)
        intent.note_unused((name_key, text_key), contents.notes)
        name, lines = intent.name(name_key), intent.lines(text_key)
        if not lines:
            contents.notes.add_name(intent.origin, NO_EXAMPLES, name)
        for text, origin in lines:
            add_example(contents, parse_marks(text, name, origin, contents.notes))
    return contents


def _key(record: Record, keys: tuple[str, ...]) -> str:
    return next((key for key in keys if key in record), keys[0])
