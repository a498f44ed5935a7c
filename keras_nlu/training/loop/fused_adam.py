"""The optimizer's step as one TensorFlow kernel for each variable."""

from collections.abc import Sequence
from typing import Any

import tensorflow as tf

from keras_nlu.layers.types import Tensor
from keras_nlu.models.optimizer import TwoRateAdamW


class FusedAdamW(TwoRateAdamW):
    """The same arithmetic, on one device. Keras writes it as some twenty operations for each
    variable, which take seconds to trace and, without XLA, half of a step."""

    def _apply_weight_decay(self, variables: Sequence[Any]) -> None:
        share = self.learning_rate * self.weight_decay
        for variable in filter(self._use_weight_decay, variables):
            variable.value.assign_sub(share * variable.value)

    def _backend_update_step(
        self, grads: Sequence[Tensor], trainable_variables: Sequence[Any], learning_rate: Tensor
    ) -> None:
        step = tf.cast(self.iterations + 1, "float32")
        powers = self.beta_1**step, self.beta_2**step
        rates = {factor: learning_rate * factor for factor in {1.0, *self._factors.values()}}
        beta1, beta2, epsilon = map(tf.constant, (self.beta_1, self.beta_2, self.epsilon))
        for gradient, variable in zip(grads, trainable_variables, strict=True):
            index = self._get_variable_index(variable)
            tf.raw_ops.ResourceApplyAdam(
                var=variable.value.handle,
                m=self._momentums[index].value.handle,
                v=self._velocities[index].value.handle,
                beta1_power=powers[0],
                beta2_power=powers[1],
                lr=rates[self._factors.get(self._var_key(variable), 1.0)],
                beta1=beta1,
                beta2=beta2,
                epsilon=epsilon,
                grad=tf.convert_to_tensor(gradient),
            )
