"""AdamW with a warm-up, a linear decay and a faster rate for the heads, and its loss scaling."""

from collections.abc import Sequence
from typing import Any

import keras
from keras import ops

from keras_nlu.layers.types import Config, Tensor
from keras_nlu.models import JointModel

_PROBE_FACTOR = 50.0


@keras.saving.register_keras_serializable("keras_nlu")
class WarmupDecay(keras.optimizers.schedules.LearningRateSchedule):
    """Rises in a straight line to `peak` over `warmup_steps`, then falls to 0 at `total_steps`."""

    def __init__(self, peak: float, warmup_steps: int, total_steps: int) -> None:
        self.peak = peak
        self.warmup_steps = warmup_steps
        self.total_steps = total_steps

    def __call__(self, step: Tensor) -> Tensor:
        step = ops.cast(step, "float32")
        rising = (step + 1) / max(self.warmup_steps, 1)
        falling = (self.total_steps - step) / max(self.total_steps - self.warmup_steps, 1)
        return self.peak * ops.clip(ops.minimum(rising, falling), 0.0, 1.0)

    def get_config(self) -> Config:
        return {name: getattr(self, name) for name in ("peak", "warmup_steps", "total_steps")}


@keras.saving.register_keras_serializable("keras_nlu")
class TwoRateAdamW(keras.optimizers.AdamW):
    """AdamW in which the variables given to `scale_rate` learn faster."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._factors: dict[Any, float] = {}
        self.is_given_sums = False

    def scale_rate(self, variables: Sequence[keras.Variable], factor: float) -> None:
        self._factors.update({self._var_key(variable): factor for variable in variables})

    def summed(self, grads: Sequence[Tensor]) -> Sequence[Tensor]:
        """The whole batch's gradients, from this replica's part of them."""
        if keras.backend.backend() != "tensorflow":
            return grads
        pairs = super()._all_reduce_sum_gradients([(grad, None) for grad in grads])
        return [grad for grad, _ in pairs]

    def _clip_gradients(self, grads: Sequence[Tensor]) -> Any:
        """Sums over replicas first. Keras would clip each one's part, and so take another step."""
        return super()._clip_gradients(grads if self.is_given_sums else self.summed(grads))

    def _all_reduce_sum_gradients(self, grads_and_vars: Any) -> Any:
        return grads_and_vars

    def update_step(self, gradient: Tensor, variable: Any, learning_rate: Tensor) -> None:
        factor = self._factors.get(self._var_key(variable), 1.0)
        super().update_step(gradient, variable, learning_rate * factor)


@keras.saving.register_keras_serializable("keras_nlu")
class BatchLossScale(keras.optimizers.LossScaleOptimizer):
    """Loss scaling that skips a step when the whole batch's gradients overflow.

    Keras looks only at the first replica's part, so another's overflow would reach the weights.
    """

    def __init__(self, inner_optimizer: TwoRateAdamW, **kwargs: Any) -> None:
        super().__init__(inner_optimizer, **kwargs)
        inner_optimizer.is_given_sums = True

    def apply(self, grads: Sequence[Tensor], trainable_variables: Any = None) -> None:
        super().apply(self.inner_optimizer.summed(grads), trainable_variables)

    def check_finite(self, grads: Sequence[Tensor]) -> Tensor:
        """Replicas add up in float32, and can reach a sum that one device would overflow on."""
        return super().check_finite([ops.cast(g, "float16") for g in grads if g is not None])


def build_optimizer(
    model: JointModel,
    schedule: WarmupDecay | float,
    weight_decay: float,
    head_factor: float,
    kind: type[TwoRateAdamW] = TwoRateAdamW,
) -> keras.Optimizer:
    optimizer = kind(
        learning_rate=schedule, weight_decay=weight_decay, epsilon=1e-6, global_clipnorm=1.0
    )
    optimizer.exclude_from_weight_decay(var_names=["bias", "gamma", "beta", "alpha"])
    heads = [layer for layer in model.layers if layer is not model.encoder]
    optimizer.scale_rate(
        [weight for head in heads for weight in head.trainable_weights], head_factor
    )
    if model.detach_classes and model.slot_features:  # nothing else depends on how these learn
        optimizer.scale_rate([*model.case_head.weights, *model.entity_head.weights], _PROBE_FACTOR)
    return BatchLossScale(optimizer) if model.dtype_policy.name == "mixed_float16" else optimizer
