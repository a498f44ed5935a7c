import keras
import numpy as np

from keras_nlu.models.optimizer import TwoRateAdamW, WarmupDecay
from keras_nlu.training.loop.fused_adam import FusedAdamW


def after_steps(kind):
    random = np.random.default_rng(0)
    weights = [
        keras.Variable(random.normal(size=(3, 4)), dtype="float32", name=name)
        for name in ("kernel", "bias", "head")
    ]
    optimizer = kind(learning_rate=WarmupDecay(0.1, 2, 9), weight_decay=0.2, global_clipnorm=1.0)
    optimizer.exclude_from_weight_decay(var_names=["bias"])
    optimizer.scale_rate(weights[2:], 5.0)
    for _ in range(6):
        gradients = random.normal(size=(3, 3, 4)).astype(np.float32)
        optimizer.apply(list(map(keras.ops.convert_to_tensor, gradients)), weights)
    return [weight.numpy() for weight in weights]


def test_the_fused_step_is_kerass_own():
    np.testing.assert_allclose(after_steps(FusedAdamW), after_steps(TwoRateAdamW), atol=2e-5)
