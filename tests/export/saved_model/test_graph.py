"""The graph against the Python parser, over random networks, whose tags are as hard as can be."""

import string
from dataclasses import replace
from random import Random

import keras
import numpy as np
import pytest
import tensorflow as tf

from keras_nlu.export.saved_model.graph.parser import ParserGraph
from keras_nlu.export.saved_model.graph.tokenizer import TokenizerGraph
from keras_nlu.export.saved_model.reader import predictions_of
from keras_nlu.models import JointModel, TransformerEncoder
from keras_nlu.models.network import KerasNetwork, batch_inputs
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.constants import Constants, Conversation, SlotCounts
from keras_nlu.runtime.labels import Labels, SlotLabel
from keras_nlu.runtime.network import Cue, match_width
from keras_nlu.runtime.parser import Parser
from keras_nlu.serving.predictions import MAX_SLOTS, PARSE, instance_of, result_of
from keras_nlu.text.lists import Entries, Lists
from keras_nlu.text.pieces import WordPiece
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.text.unicode import build_characters
from tests.served import AWKWARD, assert_same, expected_results, random_unicode

pytestmark = pytest.mark.filterwarnings("error:You are using a softmax")  # over one intent

MAX_PIECES = 96
WORDS = ["red", "dark", "new", "york", "the", "jazz", "play", "max", "yorkshire", "7", "¨"]
LETTERS = [*string.ascii_lowercase, *string.digits, *"?'बत्ी厨房\u0301\u1100\u1161"]
PIECES = ["[CLS]", "[SEP]", "[UNK]", *WORDS[:8], "yorkshirepuddings", "##ing", *LETTERS]
PIECES += [f"##{letter}" for letter in LETTERS]
SLOTS = [SlotLabel("city", "from"), SlotLabel("city", "to", "1"), SlotLabel("hue"), SlotLabel("n")]
LISTS = {
    "city": Entries(
        {"york": "York", "new york": "NYC", "york new york": "", "the": "The", " york": "?"},
        seen=["new", "dark the jazz", "york"],
    ),
    "hue": Entries({"red": "Red", "dark red": "Crimson", "red new": "Pink"}, True, ["jazz"]),
    "n": Entries({"max": 100, "7 7": 7.5, "yorkshire the yorkshire": "long"}),
}
INTENTS = Labels(["Go", "Paint", "Stop"], SLOTS, [[0, 1, 3], [2, 3], []])
FORMAT_2 = {
    "constants": Constants(10.0, 7.0, 2.0, unlisted_factor=0.3, max_own_lift=4.0, next_item=0.8),
    "scope_calibration": (1.5, -0.5),
    "slot_counts": SlotCounts([8.0, 0.0, 3.0, 5.0], [1.0, 0.0, 3.0, 0.5], ["the", "7"]),
    "common_words": frozenset({"the", "jazz", "play"}),
}
MODELS = {
    "joint": (INTENTS, False),
    "crf": (INTENTS, True),
    "the paper's baseline": (INTENTS, False, True),
    "format 2": (INTENTS, False, False, FORMAT_2),
    "format 2, with a crf and free text": (
        INTENTS,
        True,
        False,
        FORMAT_2 | {"types": {"city": "text"}},
    ),
    "conversation": (
        INTENTS,
        False,
        False,
        FORMAT_2 | {"conversation": Conversation(second_request=(0.1, 0.9), unread=(0.1, 0.9))},
    ),
    "slots alone": (Labels([], SLOTS, [[0, 1, 2, 3]]), False),
    "intents alone": (Labels(["Go", "Stop"], [], [[], []]), True),
}


def tokenizer(strip_accents=True):
    characters = build_characters(strip_accents=strip_accents)
    return Tokenizer(characters, WordPiece(PIECES, 2), 0, 1, MAX_PIECES)


def phrases(count):
    random = Random(0)
    parts, gaps = [*WORDS, "dark red", "new york"], [" ", " ", " ", "  ", "\t", " \u200e"]
    return [
        "".join(random.choice(parts) + random.choice(gaps) for _ in range(random.randint(1, 12)))
        for _ in range(count)
    ]


def random_parser(labels, crf, baseline=False, features=None):
    keras.utils.set_random_seed(0)
    random, lists = np.random.default_rng(0), LISTS if labels.slots else {}
    sizes = {"num_layers": 1, "num_heads": 1, "width": 8, "inner_width": 8}
    model = JointModel(
        TransformerEncoder(vocabulary_size=len(PIECES), max_pieces=MAX_PIECES, **sizes),
        num_intents=len(labels.intent_slots),
        num_tags=labels.num_tags,
        num_cases=2,
        num_entities=2,
        match_width=match_width(len(lists)),
        pooling="first" if baseline else "attention",
        slot_features=not baseline,
        num_cues=len(Cue) * ("conversation" in (features or {})),
    )
    for weight in sorted(model.weights, key=lambda weight: len(Cue) in weight.shape[-1:]):
        if weight.name not in ("gamma", "beta", "bias"):
            weight.assign(random.normal(0, 0.3, weight.shape))
    model.encoder.blocks[0].shrink_norm.gamma.assign(np.full(8, 2.0))  # words outweigh the rest
    if not baseline:
        model.feature_mlp.project.kernel.assign(model.feature_mlp.project.kernel / 8)
    if model.num_cues:  # so that each cue that matters is sometimes likely
        model.cue_head.bias.assign(np.float32([2, 2, 0, 1.5, 2, 0, 0]))
    bundle = Bundle(
        tokenizer(),
        labels,
        Lists(lists),
        common_words=frozenset({"the"}),
        threshold=0.0,
        parse_calibration=(0.3, 2.0),
        slot_calibration=(0.8, 0.5),
        transitions=np.float32(random.normal(size=(labels.num_tags,) * 2)) if crf else None,
        argmax=baseline,
    )
    bundle, network = replace(bundle, **(features or {})), KerasNetwork(model)
    scopes = {result.in_scope for result in Parser(bundle, network).parse_batch(phrases(40))}
    return Parser(replace(bundle, threshold=float(np.mean(sorted(scopes)[5:7]))), network)


@pytest.fixture(
    scope="module",
    params=[pytest.param(name, marks=[pytest.mark.slow] * (name != "joint")) for name in MODELS],
)
def pair(request):
    """A parser, and a function that runs its graph."""
    parser = random_parser(*MODELS[request.param])
    signature = ParserGraph(parser.network.model, parser.bundle).signatures()[PARSE]
    return parser, lambda texts: predictions_of(signature(tf.constant(texts, tf.string)))


def served(run, texts):
    return list(map(result_of, texts, run(list(map(instance_of, texts)))))


def test_every_field_equals_the_parsers(pair):
    parser, run = pair
    texts = [*phrases(400), *AWKWARD, *random_unicode(100)]
    expected = expected_results(parser, texts)
    assert_same(served(run, texts), expected)
    rejected = [result for result in expected if 0 < result.in_scope < parser.bundle.threshold]
    assert 0 < len(rejected) < len(texts) / 2
    if parser.bundle.labels.slots:
        values = {slot.value for result in expected for slot in result.slots}
        assert values > {"Red", "Crimson"} and any(result.unlisted for result in expected)
        assert ("NYC" in values) != bool(parser.bundle.text_slots)
        if parser.bundle.conversation is None:
            assert "100" in values or not parser.bundle.labels.intents
        else:
            plain = Parser(replace(parser.bundle, conversation=None), parser.network)
            pairs = zip(expected, expected_results(plain, texts), strict=True)
            assert sum(len(one.slots) != len(other.slots) for one, other in pairs) > 20


@pytest.mark.parametrize("texts", [[], [""], ["", " \u200b"], ["¨"], ["york"], ["a" * 101]])
def test_a_batch_with_next_to_nothing_in_it_runs(pair, texts):
    parser, run = pair
    assert_same(served(run, texts), expected_results(parser, texts))


def test_invalid_bytes_are_read_as_replacement_characters(pair):
    parser, run = pair
    random, parts = (
        Random(0),
        [b"york ", b"red", b"\xff", b"\xc3", b"\xa9", b"\xed\xa0", b"\xf0\x9f"],
    )
    lines = [b"".join(random.choices(parts, k=8)) for _ in range(100)] + [b"\x80" * 10**6]
    texts = [line.decode(errors="replace") for line in lines]
    predictions, expected = run(lines), expected_results(parser, texts)
    assert_same(map(result_of, texts, predictions), expected)
    for prediction, result in zip(predictions, expected, strict=True):
        padding = [""] * (MAX_SLOTS - len(result.slots))
        assert prediction["slot_text"] == [slot.text for slot in result.slots] + padding


@pytest.mark.slow
def test_slots_past_the_outputs_width_set_truncated():
    parser = random_parser(*MODELS["slots alone"])
    lists = Lists(LISTS | {"n": Entries({"yorkshirepuddings": 1})})
    bundle = replace(parser.bundle, threshold=0.0, lists=lists)
    texts = ["yorkshirepuddings " * count for count in (MAX_SLOTS, MAX_SLOTS + 1)]
    assert not Parser(bundle, parser.network).parse(texts[1]).truncated
    outputs = ParserGraph(parser.network.model, bundle).signatures()[PARSE](tf.constant(texts))
    found = [(row["slot_count"], row["truncated"]) for row in predictions_of(outputs)]
    assert found == [(MAX_SLOTS, False), (MAX_SLOTS, True)]


@pytest.mark.parametrize("strip_accents", [False, True])
def test_random_unicode_gives_the_same_pieces_and_offsets(strip_accents):
    ours, reach = tokenizer(strip_accents), 32 * MAX_PIECES
    limits = [" " * (reach + n) + "york" for n in range(-5, 2)] + ["é" * n for n in (50, 51, 101)]
    limits += ["red " * (MAX_PIECES + n) + last for n in range(-5, 0) for last in ("red", "reding")]
    texts = [*random_unicode(2000, seed=1), *AWKWARD, *limits, "🎵" * 10**5, "b" * 94, "b" * 95]
    found = TokenizerGraph(ours)(tf.constant(list(map(instance_of, texts))))
    expected = list(map(ours, texts))
    spans = found.spans - tf.gather(found.text.starts, found.rows.owners)[:, None]
    assert list(map(tuple, spans.numpy())) == [span for one in expected for span in one.spans]
    assert [w.decode() for w in found.words.numpy()] == [w for one in expected for w in one.words]
    assert found.truncated.numpy().tolist() == [one.truncated for one in expected]
    inputs = batch_inputs([(one, []) for one in expected], 2)
    np.testing.assert_array_equal(found.piece_ids, inputs["piece_ids"])
    np.testing.assert_array_equal(found.first_pieces, inputs["first_pieces"])
