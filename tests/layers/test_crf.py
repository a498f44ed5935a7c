import json
from itertools import pairwise, product
from pathlib import Path

import keras
import numpy as np
import pytest

from keras_nlu.layers import CRF


def crf_with(transitions):
    crf = CRF()
    crf.build((None, None, len(transitions)))
    crf.transitions.assign(transitions)
    return crf


def path_scores(scores, transitions):
    return {
        path: sum(scores[word, tag] for word, tag in enumerate(path))
        + sum(transitions[move] for move in pairwise(path))
        for path in product(range(len(transitions)), repeat=len(scores))
    }


def brute_log_likelihood(scores, transitions, tags):
    paths = path_scores(scores, transitions)
    return paths[tuple(tags)] - np.logaddexp.reduce(list(paths.values()))


def test_matches_tensorflow_addons():
    case = json.loads(Path(__file__).with_name("tfa_crf.json").read_text())
    scores, crf = np.float32(case["em"]), crf_with(np.float32(case["trans"]))
    mask = np.arange(scores.shape[1]) < np.array(case["lengths"])[:, None]
    found = crf.log_likelihood(scores, np.array(case["tags"]), mask)
    np.testing.assert_allclose(found, case["ll"], atol=1e-5)
    np.testing.assert_array_equal(crf(scores, mask=mask), case["decoded"])


@pytest.mark.parametrize("spread", [1, 15])
def test_matches_brute_force_wherever_the_mask_has_holes(spread):
    random = np.random.default_rng(spread)
    mask = np.array(list(product([False, True], repeat=4)))
    scores = np.float32(random.normal(0, spread, (16, 4, 3)))
    transitions = np.float32(random.normal(0, spread, (3, 3)))
    tags = random.integers(0, 3, (16, 4))
    crf = crf_with(transitions)
    decoded, found = np.array(crf(scores, mask=mask)), crf.log_likelihood(scores, tags, mask)
    for row, live in enumerate(mask):
        paths = path_scores(scores[row, live], transitions)
        expected = brute_log_likelihood(scores[row, live], transitions, tags[row, live])
        assert float(found[row]) == pytest.approx(expected, abs=1e-3)
        assert tuple(decoded[row, live]) == max(paths, key=paths.get)
        assert not decoded[row, ~live].any()


def test_utterances_in_one_row_are_independent():
    random = np.random.default_rng(0)
    scores, transitions = np.float32(random.normal(size=(5, 3))), random.normal(size=(3, 3))
    tags, starts = np.array([2, 0, 1, 1, 2]), np.array([[True, False, True, False, False]])
    found = crf_with(transitions).log_likelihood(scores[None], tags[None], starts=starts)
    parts = (slice(0, 2), slice(2, 5))
    expected = sum(brute_log_likelihood(scores[p], transitions, tags[p]) for p in parts)
    assert float(found[0]) == pytest.approx(expected, abs=1e-4)


def test_the_gradient_is_that_of_brute_force_with_holes_starts_and_soft_targets():
    tf, random = pytest.importorskip("tensorflow"), np.random.default_rng(0)
    scores, transitions = random.normal(size=(6, 3)), random.normal(size=(3, 3))
    chances = random.dirichlet(np.ones(3), 6)
    mask, starts = np.array([[1, 1, 0, 1, 1, 1]]) > 0, np.array([[1, 0, 0, 0, 1, 0]]) > 0

    def brute():
        return sum(
            np.prod(chances[part, path]) * brute_log_likelihood(scores[part], transitions, path)
            for part in ([0, 1, 3], [4, 5])
            for path in product(range(3), repeat=len(part))
        )

    crf, given = crf_with(transitions), tf.Variable(np.float32(scores[None]))
    with tf.GradientTape() as tape:
        found = crf.expected_log_likelihood(given, np.float32(chances[None]), mask, starts)
    assert float(found[0]) == pytest.approx(base := brute(), abs=1e-4)
    for values, gradient in zip(
        (scores, transitions), tape.gradient(found, [given, crf.transitions]), strict=True
    ):
        for place in np.ndindex(values.shape):
            values[place] += 1e-6
            assert np.squeeze(gradient)[place] == pytest.approx((brute() - base) / 1e-6, abs=1e-4)
            values[place] -= 1e-6


def test_the_likelihood_is_traced_for_any_number_of_words():
    import tensorflow as tf

    random = np.random.default_rng(0)
    transitions, scores = random.normal(size=(3, 3)), random.normal(size=(4, 3))
    shapes = tf.TensorSpec((None, None, 3)), tf.TensorSpec((None, None), "int32")
    traced = tf.function(crf_with(transitions).log_likelihood, input_signature=shapes)
    for tags in ([2, 0], [1, 1, 0, 2]):
        expected = brute_log_likelihood(scores[: len(tags)], transitions, tags)
        found = traced(scores[None, : len(tags)].astype("float32"), [tags])
        assert float(found[0]) == pytest.approx(expected, abs=1e-4)


def test_takes_the_keras_mask_and_survives_saving(tmp_path):
    ids = keras.Input((None,), dtype="int32")
    embed = keras.layers.Embedding(
        3, 2, mask_zero=True, weights=[np.float32([[0, 9], [0, 1], [1, 0]])]
    )
    model = keras.Model(ids, crf_with(np.float32([[0, 0], [-5, 0]]))(embed(ids)))
    model.save(tmp_path / "crf.keras")
    reloaded = keras.saving.load_model(tmp_path / "crf.keras")
    decoded = reloaded.predict(np.array([[1, 1, 2, 0], [2, 2, 0, 0]]), verbose=0)
    assert decoded.tolist() == [[1, 1, 1, 0], [0, 0, 0, 0]]
