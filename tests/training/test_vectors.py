"""An intent's vectors of meaning."""

import numpy as np
import pytest

from keras_nlu.export.tflite.lowering import lower
from keras_nlu.models import CompactEncoder, JointModel
from keras_nlu.models.intent_vectors import IntentVectors
from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.litert import LiteNetwork
from keras_nlu.runtime.network import Query
from keras_nlu.training.calibration.vectors import (
    intent_vectors,
    name_as_words,
    unit_rows,
    whitening,
)
from tests.training.streams import TOKENIZER


@pytest.mark.parametrize(
    "name", ["StopWatering", "stop_watering", "STOP-WATERING", "stop/watering"]
)
def test_an_intents_name_is_read_as_words(name):
    assert name_as_words(name) == "stop watering"


def test_one_odd_example_among_many_gets_a_vector_near_it():
    random, axes = np.random.default_rng(0), np.eye(16)
    usual = unit_rows(axes[0] + 0.05 * random.normal(size=(50, 16)))
    meanings = np.concatenate([usual, unit_rows(axes[1:3])])
    vectors = intent_vectors(meanings, np.array([0] * 51 + [1]), 4)
    nearness = (vectors @ axes[:3].T).max(axis=1)
    np.testing.assert_allclose(nearness, [[1, 0.5, 0], [0, 0, 1]], atol=0.04)


def test_nearness_is_added_to_the_learned_logits_and_is_evidence_of_scope():
    layer = IntentVectors(2, 2)
    layer.build((None, 2))
    meaning, learned, scope = np.float32([[3, 4]]), np.zeros((1, 2), "float32"), np.float32([[7]])
    np.testing.assert_array_equal(layer(meaning, learned + 2, scope)["intent"], [[2, 2]])
    layer.vectors.assign([[[1, 0], [0, 1]], [[-1, 0], [0, -1]]])
    layer.nearness_weight.assign(100)
    found = layer(meaning, learned, scope)
    np.testing.assert_allclose(found["intent"], [[80, -60]], atol=1e-3)
    np.testing.assert_allclose(found["evidence"], [[0.8, 7, 0, 0.5, np.log(25)]], atol=1e-4)
    np.testing.assert_array_equal(layer(meaning, learned, -scope)["evidence"][0, 1:3], [0, -7])


@pytest.mark.parametrize(
    ("intents", "meaning_width", "pooling"),
    [(3, 0, "attention"), (3, 8, "first"), (1, 8, "attention")],
)
@pytest.mark.parametrize("negation", [False, True])
def test_the_exported_network_weighs_meanings_as_keras_does(
    intents, meaning_width, pooling, negation
):
    size = len(TOKENIZER.pieces.ids)
    model = JointModel(
        CompactEncoder(vocabulary_size=size, table_width=8, width=8, dilations=(1,)),
        **{"num_intents": intents, "num_tags": 3, "num_cases": 2, "num_entities": 2},
        **{"match_width": 2, "vectors_per_intent": 4, "meaning_width": meaning_width},
        pooling=pooling,
        detects_negation=negation,
    )
    random = np.random.default_rng(0)
    model.set_weights([random.normal(0, 0.5, weights.shape) for weights in model.get_weights()])
    if negation:
        model.intent_vectors.bias.assign(50.0)  # so that the detector decides
    queries = [Query(TOKENIZER(text), []) for text in ("play jazz", "light the hall please", "a")]
    content = lower(model, "none")
    networks = KerasNetwork(model), LiteNetwork(content, len(content))
    ours, theirs = (network.score_batch(queries) for network in networks)
    assert len({round(scores.in_scope, 3) for scores in ours}) == 3
    for expected, found in zip(ours, theirs, strict=True):
        for one, other in zip(expected[:3], found[:3], strict=True):
            np.testing.assert_allclose(one, other, atol=1e-4)


def test_whitening_ignores_what_an_intents_own_examples_differ_in():
    # The first column tells the two intents apart. The second varies within each, and by chance
    # leans the other way.
    meanings = unit_rows(np.float32([[1, 4, 9], [1, -2, 9], [-1, 2, 9], [-1, -4, 9]]))
    intents, said = np.array([0, 0, 1, 1]), unit_rows(np.float32([[1, -1.5, 9]]))[0]
    for share, nearest in ((0.0, 1), (1.0, 0)):
        matrix = whitening(meanings, intents, share)
        vectors = intent_vectors(unit_rows(meanings @ matrix), intents, 1)
        assert (vectors @ (said @ matrix)).argmax() == nearest


def test_an_unknown_topic_is_further_than_a_wording_that_differs_as_the_examples_do():
    meanings = unit_rows(np.float32([[9, 4, 0], [9, -4, 0], [9, 0, 0]]))
    layer, intents = IntentVectors(1, 1), np.zeros(3, int)
    layer.build((None, 3))
    layer.whitening.assign(matrix := whitening(meanings, intents, 1.0))
    layer.vectors.assign(intent_vectors(unit_rows(meanings @ matrix), intents, 1))
    said, zeros = np.float32([[9, 6, 0], [9, 0, 5]]), np.zeros((2, 1), "float32")
    wording, unknown = np.asarray(layer(said, zeros, zeros)["nearness"])
    assert wording > unknown + 0.05
