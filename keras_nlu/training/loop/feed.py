"""The batches of one run."""

import math
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from keras_nlu.models import JointModel
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.batches import Batch, Layout, packed_batches
from keras_nlu.training.loop.probing import head_inputs, start_heads
from keras_nlu.training.recipes import Recipe
from keras_nlu.training.targets import Instance

_MEASURED, _PROBED = 2_000, 1_500  # instances
_MAX_HELD = 200  # batches


class Feed:
    """The first of `instances` give the batches their shape and, but for the paper's recipe, start
    the heads of `model`."""

    def __init__(
        self,
        model: JointModel,
        tokenizer: Tokenizer,
        instances: Iterator[Instance],
        job: Job,
        recipe: Recipe,
    ) -> None:
        self._model, self._recipe = model, recipe
        first = list(islice(instances, _MEASURED))
        longest = max(len(tokenizer(sample.text).piece_ids) for sample in job.corpus.samples)
        batch_size = (job.config.student or job.config).batch_size
        self.layout = Layout.of(first, longest, batch_size, job.devices.replicas)
        self._fresh = packed_batches(chain(first, instances), self.layout, model)
        self.mistakes = 0.0
        """In an utterance, on average, when the heads have started."""
        count = 0 if recipe.is_paper else math.ceil(_PROBED / batch_size)
        self._first = list(islice(self._fresh, count))
        self._read = head_inputs(model, self._first)
        if self._first:
            self.mistakes = start_heads(model, self._first, self._read, recipe.is_practised)

    def go_on_with(self, instances: Iterator[Instance]) -> None:
        self._fresh = packed_batches(instances, self.layout, self._model)

    def batches(self, total: int) -> Iterator[Batch]:
        """For a run of `total` steps.

        To hold meanings, the encoder must read a batch before it changes. That takes a third as
        long as a step, so it reads only every other one.
        """
        fresh = self._fresh
        if not self._recipe.hold_weight:
            return chain(self._first, fresh)
        count = min(math.ceil(total / 2), _MAX_HELD)
        more = list(islice(fresh, max(count - len(self._first), 0)))
        read = self._read + head_inputs(self._model, more, ["meaning"])
        held = (
            (x, y | {"meaning": states["meaning"] * x["utterances"].max(axis=2, keepdims=True)})
            for (x, y), states in zip(self._first + more, read, strict=True)
        )
        blank = {"meaning": np.zeros_like(read[0]["meaning"])}
        free = ((x, y | blank) for x, y in fresh)
        turns = (held if step * len(read) % total < len(read) else free for step in range(total))
        return chain(map(next, turns), free)
