"""A loop over words that every backend can differentiate."""

from collections.abc import Callable

import keras
from keras import ops

from keras_nlu.layers.types import Tensor


def repeat(
    times: Tensor, step: Callable[..., tuple[Tensor, ...]], *states: Tensor
) -> tuple[Tensor, ...]:
    """Replaces `states` with `step(t, *states)`, for each `t` below `times`.

    JAX has a gradient only for `fori_loop`. TensorFlow's XLA has one only for a loop that is told
    the most steps, which `fori_loop` omits.
    """
    if keras.backend.backend() == "jax":
        return tuple(ops.fori_loop(0, times, lambda t, old: step(t, *old), states))
    _, *last = ops.while_loop(
        lambda t, *_: t < times,
        lambda t, *old: (t + 1, *step(t, *old)),
        (0, *states),
        maximum_iterations=times,
    )
    return tuple(last)
