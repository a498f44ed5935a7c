"""MASSIVE's and SLURP's JSON Lines, which mark slots as in `wake me at [time : five am]`."""

import re

from keras_nlu.data.contents import Contents
from keras_nlu.data.example import Example
from keras_nlu.data.messages import excerpt
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.json_values import parse_line
from keras_nlu.data.sources.records import Record
from keras_nlu.data.sources.source import Source
from keras_nlu.data.spacing import Chunk, join_chunks, respaced
from keras_nlu.errors import NLUError

NAME = "massive"

_PLAIN_KEYS = {"annot_utt": "utt", "sentence_annotation": "sentence"}  # of each marked one
_MARK = re.compile(r"\[([^\[\]:]+):([^\[\]]+)\]")


def recognises(source: Source) -> bool:
    if not source.is_file(".jsonl", ".ndjson"):
        return False
    return any(
        f'"{key}":' in line.replace(" ", "") for key in _PLAIN_KEYS for _, line in source.lines[:1]
    )


def read(source: Source) -> Contents:
    contents = Contents()
    splits: dict[str, list[Record]] = {}
    for number, line in source.lines:
        origin = f"{source.path}:{number}"
        record = Record(parse_line(line, origin), origin)
        splits.setdefault(record.field("partition", str, "train").strip().lower(), []).append(
            record
        )
    split = source.choose(sorted(splits), "train", "split", contents.notes)
    contents.examples += (_example(record, contents.notes) for record in splits.get(split, ()))
    return contents


def _example(record: Record, notes: Notes) -> Example:
    key = next((key for key in _PLAIN_KEYS if key in record), "annot_utt")
    plain_key = _PLAIN_KEYS[key]
    record.note_unused(("partition", "intent", plain_key, key), notes)
    marked = record.field(key, str)
    pieces = _MARK.split(marked)
    if any("[" in plain or "]" in plain for plain in pieces[::3]):
        raise NLUError(
            f"{record.origin}: a mark is malformed. Write [slot : text] in: {excerpt(marked)}"
        )
    chunks = [Chunk(pieces[0])]
    for slot, text, plain in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        chunks += [Chunk(text.strip(), slot), Chunk(plain)]
    example = join_chunks(chunks, record.name("intent"), record.origin, notes)
    # In unspaced scripts the marked form has spaces that the utterance lacks.
    words = record.field(plain_key, str, example.text).split()
    if "".join(words) == example.text.replace(" ", ""):
        return respaced(example, " ".join(words))
    notes.add(
        record.origin, f'"{plain_key}" and "{key}" have different words, and the latter is used.'
    )
    return example
