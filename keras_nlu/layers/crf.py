from typing import Any

import keras
from keras import ops

from keras_nlu.layers.types import Shape, Tensor

_TINY = 1e-30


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
        chances = ops.one_hot(ops.cast(tags, "int32"), scores.shape[-1])
        return self.expected_log_likelihood(scores, chances, mask, starts)

    def expected_log_likelihood(
        self, scores: Tensor, chances: Tensor, mask: Tensor = None, starts: Tensor = None
    ) -> Tensor:
        """Likewise for soft targets: each word's tag is drawn from `(batch, words, tags)`."""
        if not self.built:
            self.build(scores.shape)
        if mask is None:
            mask = getattr(scores, "_keras_mask", None)
        scores = ops.cast(scores, "float32")
        live = ops.ones_like(scores[..., 0]) if mask is None else ops.cast(mask, "float32")
        rank = ops.cumsum(live, axis=1)
        links = ops.cast(rank[:, :, None] - 1 == rank[:, None], "float32")  # (batch, word, before)
        links *= live[:, :, None] * live[:, None]
        if starts is not None:
            links *= 1 - ops.cast(starts, "float32")[..., None]
        transitions, live = self.transitions[...], live[..., None]
        moves = ops.matmul(ops.matmul(links, chances), transitions)
        paths = ops.sum(live * chances * (scores + moves), axis=(1, 2))
        return paths - _log_partition(scores, transitions, live, links)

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


def _log_partition(scores: Tensor, transitions: Tensor, live: Tensor, links: Tensor) -> Tensor:
    """The log of the sum over all paths, for each row.

    Its gradient is the tags' marginals, which the forward-backward algorithm gives. That is several
    times as fast as differentiating a loop.
    """
    linked = ops.sum(links, axis=2)[..., None]
    linked_ahead = ops.sum(links, axis=1)[..., None]

    def both_ways(forward: Tensor, backward: Tensor) -> Tensor:
        return ops.stack([forward, ops.flip(backward, 1)])  # (2, batch, words, tags)

    # A product of shifted exponentials is the log-sum-exp over neighbouring tags.
    moves = ops.stack([transitions, ops.transpose(transitions)])[:, None]
    peaks = ops.stop_gradient(ops.max(moves, axis=2, keepdims=True))
    factors, joined = ops.exp(moves - peaks), both_ways(linked, linked_ahead)
    emitted = ops.softmax(both_ways(scores, scores) + joined * peaks)
    before = _filtered(*map(ops.stop_gradient, (emitted, factors, joined, both_ways(live, live))))
    arriving = joined * (ops.log(ops.matmul(before, factors) + _TINY) + peaks)
    local = scores + arriving[0]
    marginals = ops.stop_gradient(ops.softmax(local + ops.flip(arriving[1], 1)))
    total = ops.stop_gradient(ops.logsumexp(local, axis=2, keepdims=True))
    return ops.sum(live * marginals * (total + (local - ops.stop_gradient(local))), axis=(1, 2))


def _filtered(emitted: Tensor, factors: Tensor, joined: Tensor, live: Tensor) -> Tensor:
    """At each word, the chances of the last live word's tags, given the words up to that one."""
    factors = factors[:, 0]

    def step(before: Tensor, word: Tensor) -> tuple[Tensor, Tensor]:
        emitted, is_joined, is_live = word[..., :-2], word[..., -2:-1] > 0, word[..., -1:] > 0
        here = emitted * ops.where(is_joined, ops.matmul(before, factors) + _TINY, 1.0)
        return ops.where(is_live, here / ops.sum(here, axis=-1, keepdims=True), before), before

    # On TensorFlow, Keras can't scan several tensors whose length is unknown, so these are one.
    words = ops.transpose(ops.concatenate([emitted, joined, live], axis=-1), (2, 0, 1, 3))
    _, chances = ops.scan(step, words[0, ..., :-2], words)
    return ops.stop_gradient(ops.transpose(chances, (1, 2, 0, 3)))
