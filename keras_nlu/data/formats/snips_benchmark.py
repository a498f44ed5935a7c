"""The layout of Snips's 2017 benchmark: a list of utterances, in chunks, under each intent."""

from keras_nlu.data.contents import Contents
from keras_nlu.data.sources.source import Source
from keras_nlu.data.spacing import Chunk, join_chunks

NAME = "snips-benchmark"


def recognises(source: Source) -> bool:
    return any(
        isinstance(items, list) and items and isinstance(items[0], dict) and "data" in items[0]
        for items in source.json_fields().values()
    )


def read(source: Source) -> Contents:
    contents = Contents()
    notes, top = contents.notes, source.json_record()
    intents = [key for key, value in top.items() if isinstance(value, list)]
    top.note_unused(intents, notes)
    for intent in intents:
        for utterance in top.records(intent):
            utterance.note_unused(["data"], notes)
            chunks = []
            for part in utterance.records("data"):
                part.note_unused(("text", "entity"), notes)
                slot = part.name("entity") if part.get("entity") else None
                chunks.append(Chunk(part.field("text", str), slot))
            contents.examples.append(join_chunks(chunks, intent, utterance.origin, notes))
    return contents
