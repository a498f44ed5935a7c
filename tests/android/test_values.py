"""Java resolves altered requests as Python does."""

import json
from datetime import datetime
from itertools import pairwise
from random import Random

from keras_nlu.runtime.values import SlotWords, resolve_all
from keras_nlu.text.unicode import build_characters
from tests.android.jvm import ROOT
from tests.android.test_library import junit

NOWS = ["2030-05-15T10:00:00", "2030-05-19T23:30:00", "2032-01-31T02:00:00-03:30"]


def read_chunks(request):
    """The request as a list of free words and of slots, each as its text and its labels."""
    text, slots = request["text"], request["slots"]
    ends = [0, *(slot[end] for slot in slots for end in ("start", "end")), len(text)]
    chunks = []
    for index, (start, end) in enumerate(pairwise(ends)):
        if index % 2:
            labels = {name: slots[index // 2].get(name) for name in ("type", "role", "group")}
            chunks.append((text[start:end], labels))
        else:
            chunks += [(word, None) for word in text[start:end].split()]
    return chunks


def as_python_resolves(chunks, now, characters):
    text, slots = "", []
    for said, labels in chunks:
        if labels:
            slots.append(labels | {"start": len(text), "end": len(text) + len(said)})
        text += said + " "
    spans = list(characters.words(text))
    located = [
        SlotWords(
            slot["type"],
            *(sum(start < slot[end] for start, _ in spans) for end in ("start", "end")),
            slot["role"],
            slot["group"],
        )
        for slot in slots
    ]
    found = resolve_all(located, characters.folded_words(text), spans, datetime.fromisoformat(now))
    slots = [slot | one._asdict() for slot, one in zip(slots, found, strict=True)]
    return {"text": text, "now": now, "slots": slots}


def test_altered_requests_have_the_same_values(java, tmp_path):
    lines = (ROOT / "tests/runtime/values/requests.jsonl").read_bytes().splitlines()
    requests = [read_chunks(json.loads(line)) for line in lines]
    pool = [chunk for chunks in requests for chunk in chunks]
    random, characters, altered = Random(0), build_characters(), []
    for original in requests * 40:
        chunks = original + (random.choice(requests) if random.random() < 0.3 else [])
        for _ in range(random.randrange(4)):
            place = random.randrange(len(chunks) + 1)
            chunks[place : place + random.randrange(2)] = random.choices(pool)
        altered.append(json.dumps(as_python_resolves(chunks, random.choice(NOWS), characters)))
    (tmp_path / "requests.jsonl").write_text("\n".join(altered))
    assert junit(java, ["RequestValuesTest"], vectors=tmp_path / "vectors.jsonl") == len(altered)
