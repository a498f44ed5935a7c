"""Whole requests that every port must match. Their values are model-labelled, not the code's."""

import json
from datetime import datetime
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from keras_nlu.runtime.values import TYPES, Resolved, SlotWords, resolve_all
from keras_nlu.text.unicode import build_characters

LINES = Path(__file__).with_name("requests.jsonl").read_text(encoding="utf-8").splitlines()
REQUESTS = [json.loads(line) for line in LINES]
NOW = datetime(2030, 5, 15, 10)


@pytest.fixture(scope="module")
def split():
    characters = build_characters()
    return lambda text: (characters.folded_words(text), list(characters.words(text)))


@pytest.mark.parametrize("said", REQUESTS, ids=lambda said: said["text"])
def test_a_worked_request_has_its_values(split, said):
    words, spans = split(said["text"])
    starts, ends = zip(*spans, strict=True)
    slots = [
        SlotWords(
            slot["type"],
            starts.index(slot["start"]),
            ends.index(slot["end"]) + 1,
            slot.get("role"),
            slot.get("group"),
        )
        for slot in said["slots"]
    ]
    assert resolve_all(slots, words, spans, datetime.fromisoformat(said["now"])) == [
        Resolved(slot["value"], slot.get("relative", False), slot.get("change"))
        for slot in said["slots"]
    ]


def test_a_canonical_value_is_read_in_place_of_the_words(split):
    slots = [
        SlotWords("percentage", 2, 4, canonical=split("10")),
        SlotWords("date", 5, 6, canonical=split("friday")),
        SlotWords("time", 7, 8, canonical=split("6:30 pm")),
    ]
    assert resolve_all(slots, *split("down by a bit on payday at teatime"), NOW) == [
        Resolved(10, True, -10),
        Resolved("2030-05-17"),
        Resolved("2030-05-17T18:30:00"),
    ]


def test_any_slots_over_any_words_give_well_formed_values(split):
    random = Random(0)
    pool = [word for said in REQUESTS for word in said["text"].split()]
    changes = 0
    for _ in range(4000):
        words, spans = split(" ".join(random.choices(pool, k=random.randint(1, 9))))
        cuts = sorted(random.sample(range(len(words) + 1), min(len(words) + 1, 5)))
        slots = [
            SlotWords(random.choice([*TYPES, None, "time", "time"]), first, last)
            for first, last in pairwise(cuts)
            if random.random() < 0.5
        ]
        now = random.choice([NOW, NOW, datetime.min, datetime.max])
        for value, relative, change in resolve_all(slots, words, spans, now):
            if change is not None:
                changes += 1
                assert relative
                assert abs(change) == abs(value)
    assert changes > 0
