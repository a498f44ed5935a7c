import math
from typing import Any

import keras
from keras import ops

from keras_nlu.layers.loops import repeat
from keras_nlu.layers.types import Shape, Tensor


@keras.saving.register_keras_serializable("keras_nlu")
class CRF(keras.layers.Layer):
    """A linear-chain conditional random field, with the semantics of `tfa.text.crf_*`.

    A path scores the sum of its words' tag scores and of `transitions[previous, next]`. Calling
    the layer gives the best path; train it through `log_likelihood`. Masked positions are skipped
    wherever they are, and decode to 0. It computes in float32 under mixed precision too.

    Call arguments:
        scores: `(batch, words, tags)`.
        mask: `(batch, words)`, false on padding. Defaults to the Keras mask of `scores`.

    Example:
        >>> crf, scores = CRF(), ops.array([[[0.0, 2.0], [3.0, 0.0]]])
        >>> ops.convert_to_numpy(crf(scores)).tolist()
        [[1, 0]]
        >>> round(float(crf.log_likelihood(scores, ops.array([[1, 0]]))[0]), 2)
        -0.18
    """

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "dtype": "float32"})
        self.supports_masking = True

    def build(self, scores_shape: Shape) -> None:
        self.num_tags = scores_shape[-1]
        self.transitions = self.add_weight((self.num_tags,) * 2, "zeros", name="transitions")

    def call(self, scores: Tensor, mask: Tensor = None) -> Tensor:
        scores, live, linked = _time_major(scores, mask)
        stay = ops.arange(self.num_tags, dtype="int32")

        def forward(t: Tensor, state: Tensor) -> Tensor:
            best, pointers = state
            moves = best[:, :, None] + self.transitions  # (batch, previous, next)
            pointer = ops.where(linked[t], ops.argmax(moves, axis=1), stay)
            best = ops.where(linked[t], ops.max(moves, axis=1), best) + scores[t] * live[t]
            return best, ops.slice_update(pointers, (t, 0, 0), pointer[None])

        def backward(step: Tensor, state: Tensor) -> Tensor:
            (tag, path), t = state, words - 1 - step
            path = ops.slice_update(path, (t, 0), tag[None])
            return ops.sum(pointers[t] * ops.one_hot(tag, self.num_tags, dtype="int32"), 1), path

        words, blank = ops.shape(scores)[0], ops.zeros_like(scores, dtype="int32")
        best, pointers = ops.fori_loop(0, words, forward, (ops.zeros_like(scores[0]), blank))
        _, path = ops.fori_loop(0, words, backward, (ops.argmax(best, axis=1), blank[..., 0]))
        return ops.transpose(path * ops.cast(live[..., 0], "int32"))

    def log_likelihood(
        self, scores: Tensor, tags: Tensor, mask: Tensor = None, starts: Tensor = None
    ) -> Tensor:
        """The log-probability of each row of `tags`, `(batch, words)`, as `(batch,)`.

        Where a row holds several utterances, `starts` is true on the first word of each.
        """
        if not self.built:
            self.build(scores.shape)
        if mask is None:
            mask = getattr(scores, "_keras_mask", None)
        scores, live, linked = _time_major(scores, mask)
        if starts is not None:
            linked = ops.logical_and(linked, ops.logical_not(ops.transpose(starts)[..., None]))
        gold = ops.one_hot(ops.transpose(ops.cast(tags, "int32")), self.num_tags) * live
        # A product of shifted exponentials is the log-sum-exp over previous tags, without
        # a (batch, tags, tags) tensor for each word.
        transitions = ops.convert_to_tensor(self.transitions)
        peak = ops.stop_gradient(ops.max(transitions, axis=0))
        factors = ops.exp(transitions - peak)

        def step(t: Tensor, total: Tensor, path: Tensor, previous: Tensor) -> Tensor:
            top = ops.stop_gradient(ops.max(total, axis=1, keepdims=True))
            moved = ops.log(ops.matmul(ops.exp(total - top), factors) + 1e-30) + top + peak
            moved = ops.where(linked[t], moved, ops.logsumexp(total, axis=1, keepdims=True))
            total = ops.where(live[t] > 0, moved + scores[t], total)
            move = ops.where(linked[t], ops.matmul(previous, transitions), 0.0)
            path += gold[t] * (scores[t] + move)
            return total, path, gold[t] + previous * (1 - live[t])

        words, zeros = ops.shape(scores)[0], ops.zeros_like(scores[0])
        empty = zeros - math.log(self.num_tags)  # the one path of no words has probability 1
        total, path, _ = repeat(words, step, empty, zeros, zeros)
        return ops.sum(path, axis=1) - ops.logsumexp(total, axis=1)

    def compute_output_spec(self, scores: Tensor, mask: Tensor = None) -> Tensor:
        return keras.KerasTensor(scores.shape[:-1], dtype="int32")


def _time_major(scores: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Scores as `(words, batch, tags)`; which words are live; which of those follow another."""
    scores = ops.transpose(ops.cast(scores, "float32"), (1, 0, 2))
    if mask is None:
        live = ops.ones_like(scores[..., :1])
    else:
        live = ops.transpose(ops.cast(mask, "float32"))[..., None]
    return scores, live, live * ops.cumsum(live, axis=0) > 1
