"""The suite's models: different assets over three toy networks, in float32."""

from dataclasses import replace
from pathlib import Path

import numpy as np

import keras_nlu
from keras_nlu.runtime.constants import Constants, Conversation, SlotCounts, TypedBounds
from keras_nlu.runtime.labels import Labels, SlotLabel
from keras_nlu.runtime.queries import read_query
from keras_nlu.text.lists import Entries, Lists
from keras_nlu.text.patterns import compile_pattern
from keras_nlu.text.slot_patterns import SlotPattern
from keras_nlu.text.spelling import Spelling
from keras_nlu.training.assets.bundle import english_phonetics
from keras_nlu.training.calibration.vectors import intent_vectors, unit_rows
from tests.toys import toy_data

NETWORK = Path(__file__).parents[1] / "formats/1/edge.keras"
CUED_NETWORK = Path(__file__).with_name("models") / "conversation.keras"
MEANING_NETWORK = CUED_NETWORK.with_name("lessons.keras")
LESSONS = [
    ("it's dark in the [snug](room:den)", "Light"),
    ("tell me a joke", "Joke"),
    ("play dead", None),
    ("wake me and count down [ten minutes](length)", "Timer"),
]


def network_of(model):
    if model.startswith("lessons"):
        return MEANING_NETWORK
    return CUED_NETWORK if model.startswith("conversation") else NETWORK


def _moves(tags):
    """A CRF's transitions, which follow no rule that a wrong decoder might share."""
    return np.float32(np.cos(np.arange(tags * tags) * 1.7).reshape(tags, tags).round(2))


def cued_bundles(trained):
    """The assets of the models that have `conversation`, from those of `CUED_NETWORK`."""
    rules = Conversation((0.1, 0.6), (0.2, 0.7), 0.05, (0.03, 0.5), (0.03, 0.92), 12.0, 6.0, 0.9)
    slots, trained = trained.labels.slots, replace(trained, conversation=rules)
    return {
        "conversation": trained,
        "conversation_crf": replace(trained, transitions=_moves(trained.labels.num_tags)),
        "conversation_text": replace(trained, types={**trained.types, "genre": "text"}),
        "conversation_thresholds": replace(
            trained,
            types={**trained.types, "genre": "text"},
            threshold=0.5,
            intent_thresholds={"Light": 0.97, "Timer": 0.1},
        ),
        "conversation_slots_only": replace(
            trained, labels=Labels([], slots, [list(range(len(slots)))])
        ),
    }


def write_meaning_network():
    """`CUED_NETWORK`, with vectors for its intents that are its examples' mean meanings."""
    from keras_nlu.models import JointModel
    from keras_nlu.models.keras_file import write_keras
    from keras_nlu.models.network import KerasNetwork

    nlu = keras_nlu.load(CUED_NETWORK)
    old, bundle = nlu.model, nlu._parser.bundle
    model = JointModel(old.encoder, **old._head_config() | {"vectors_per_intent": 1})
    for name in ("intent_head", "case_head", "entity_head", "feature_mlp", "slot_head", "cue_head"):
        getattr(model, name).set_weights(getattr(old, name).get_weights())
    data = toy_data()
    rows = KerasNetwork(model).outputs([read_query(bundle, example.text) for example in data])
    meanings = unit_rows(np.stack([row["meaning"] for row in rows]))
    intents = np.array([bundle.labels.intents.index(example.intent) for example in data])
    vectors = intent_vectors(meanings, intents, 1)
    weights = vectors, 0.5, 4.0, [[12.0], [0], [0], [0], [0]], -8.0
    model.intent_vectors.set_weights([*map(np.array, weights), np.eye(vectors.shape[-1])])
    write_keras(model, bundle, MEANING_NETWORK)


def taught_bundles(trained):
    """The assets of the models whose network gives a meaning."""
    nlu = keras_nlu.load(MEANING_NETWORK)
    for text, intent in LESSONS:
        nlu.teach(text, intent)
    return {"lessons": nlu._parser.bundle, "lessons_none": trained}


def bundles(plain):
    """Each model's assets, from those of `NETWORK`."""
    moves = _moves(plain.labels.num_tags)
    slots = [
        SlotLabel("date"),
        SlotLabel("level"),
        SlotLabel("note", "first", "1"),
        SlotLabel("span"),
        SlotLabel("time"),
    ]
    typed = replace(
        plain,
        labels=Labels([], slots, [list(range(5))]),
        lists=Lists({slot.name: Entries() for slot in slots}),
        types={"date": "date", "level": "percentage", "span": "duration", "time": "time"},
    )
    counts = SlotCounts([8.0, 8.0, 0.0, 8.0, 8.0], [2.0, 8.0, 0.0, 2.0, 2.0], ["and", ","])
    words = ["the", "light", "play", "weather", "rain", "rail", "kitchen", "paris", "lounge"]
    patterns = {
        "item": SlotPattern(compile_pattern(r"[A-Z]-\d{5}"), 1.0, True),
        "city": SlotPattern(compile_pattern(r"\d{3,4}"), 0.2, False),
    }
    scaled = [slots[0], SlotLabel("level", "times -1"), slots[2], SlotLabel("span", "times 0.01")]
    multiplying = replace(
        typed,
        labels=Labels([], [*scaled, SlotLabel("time", "times 1000")], [list(range(5))]),
        types={"level": "percentage", "span": "number", "time": "number", "date": "number"},
        multipliers={"times -1": -1.0, "times 0.01": 0.01, "times 1000": 1000.0},
    )
    return {
        "plain": plain,
        "crf": replace(plain, transitions=moves),
        "argmax": replace(plain, argmax=True),
        "slots_only": typed,
        "fixed_length": replace(plain, tokenizer=plain.tokenizer.limited(8), fixed_length=8),
        "constants": replace(
            plain, constants=Constants(6.0, 1.0, 0.5, 1.0, 1.0, 4.0), scope_calibration=(1.5, -0.5)
        ),
        "slot_counts": replace(plain, slot_counts=counts),
        "slot_counts_crf": replace(
            plain, slot_counts=counts, transitions=moves, constants=Constants(next_item=1.0)
        ),
        "typed_bounds": replace(
            typed, types=typed.types | {"note": "text"}, typed_bounds=TypedBounds(20.0, 4.0, 3)
        ),
        "spelling": replace(plain, spelling=Spelling(words, 3, 6)),
        "phonetics": replace(
            plain,
            phonetics=english_phonetics(plain.tokenizer.characters),
            spelling=Spelling(["batter"], 3, 6),
        ),
        "patterns": replace(plain, patterns=patterns),
        "multipliers": multiplying,
        "ranges": replace(typed, ranges={"level": (0, 100), "span": (60, None)}),
        "spanish": replace(typed, language="es"),
    }
