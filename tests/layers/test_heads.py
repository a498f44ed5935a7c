"""Each head against the paper's equations, worked out here in NumPy."""

import keras
import numpy as np
import pytest

from keras_nlu.layers import FusedSlotHead, IntentPoolingAttention, WordFeatureMLP

RANDOM = np.random.default_rng(0)


def normal(*shape):
    return np.float32(RANDOM.normal(size=shape))


def softmax(values):
    return np.exp(values) / np.exp(values).sum()


def randomised(layer, *inputs):
    layer(*inputs)
    layer.set_weights([normal(*weight.shape) for weight in layer.weights])
    return {weight.path.split("/", 1)[1]: weight.numpy() for weight in layer.weights}


def test_pooling_follows_equations_1_to_3_and_ignores_padding():
    states, lengths, layer = normal(2, 5, 8), [5, 3], IntentPoolingAttention(4)
    w = randomised(layer, states)
    mask = np.arange(5) < np.array(lengths)[:, None]
    logits, weights = layer(states, mask=mask, return_weights=True)
    for row, length in enumerate(lengths):
        h = states[row, :length]
        alpha = softmax(w["score/kernel"][:, 0] @ np.tanh(w["project/kernel"].T @ h.T) / np.sqrt(8))
        pooled = np.tanh(sum(a * state for a, state in zip(alpha, h, strict=True)))
        expected = w["classify/kernel"].T @ pooled + w["classify/bias"]
        np.testing.assert_allclose(logits[row], expected, atol=1e-5)
        np.testing.assert_allclose(weights[row], np.pad(alpha, (0, 5 - length)), atol=1e-6)


def test_feature_mlp_follows_equations_4_to_6():
    features, layer = normal(2, 3, 23), WordFeatureMLP()
    w = randomised(layer, features)
    s = features @ w["hidden/kernel"] + w["hidden/bias"]
    h = np.maximum(0, s) + w["alpha"] * np.minimum(0, s)
    assert w["hidden/kernel"].shape == (23, 32)
    expected = h @ w["project/kernel"] + w["project/bias"]
    np.testing.assert_allclose(layer(features), expected, atol=1e-4)


def test_slot_head_follows_equation_7():
    states, intent, features = normal(2, 3, 8), normal(2, 4), normal(2, 3, 5)
    layer = FusedSlotHead(6)
    w = randomised(layer, states, intent, features)
    found = layer(states, intent, features)
    for row, word in np.ndindex(2, 3):
        fused = np.concatenate([softmax(intent[row]), features[row, word], states[row, word]])
        expected = w["classify/kernel"].T @ fused + w["classify/bias"]
        np.testing.assert_allclose(found[row, word], expected, atol=1e-5)


@pytest.fixture
def model():
    ids = keras.Input((None,), dtype="int32")
    states = keras.layers.Embedding(9, 8, mask_zero=True)(ids)
    intent = IntentPoolingAttention(3, dropout=0.5)(states)
    tags = FusedSlotHead(5, dropout=0.5)(states, intent, WordFeatureMLP(4)(states))
    return keras.Model(ids, [intent, keras.layers.GlobalAveragePooling1D()(tags)])


def test_the_keras_mask_is_used_and_passed_on(model):
    bare, padded = model(np.array([[4, 7]])), model(np.array([[4, 7, 0, 0]]))
    for one, other in zip(bare, padded, strict=True):
        np.testing.assert_allclose(one, other, atol=1e-6)


def test_heads_survive_saving_and_drop_out_only_in_training(model, tmp_path):
    ids = np.array([[4, 7, 2, 0]] * 8)
    model.save(tmp_path / "heads.keras")
    reloaded = keras.saving.load_model(tmp_path / "heads.keras")
    for before, after, noisy in zip(
        model(ids), reloaded(ids), model(ids, training=True), strict=True
    ):
        np.testing.assert_array_equal(before, after)
        assert not np.allclose(before, noisy)
