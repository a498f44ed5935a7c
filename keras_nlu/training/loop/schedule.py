"""How long a run is."""

import math
from dataclasses import dataclass

from keras_nlu.training.inputs import Inputs
from keras_nlu.training.recipes import Recipe

_MIN_STEPS = 20  # in an epoch. Keras spends about as long between two epochs as in a step
_MIN_PASSES = 3


@dataclass(frozen=True)
class Schedule:
    epochs: int
    steps: int
    learning_rate: float
    batch_size: int

    @classmethod
    def of(cls, inputs: Inputs, recipe: Recipe, mistakes: float = 0, slots: int = 0) -> "Schedule":
        """`mistakes` are those that the heads make in an utterance before the first step."""
        settings = inputs.config.student or inputs.config
        examples = len(inputs.corpus.dataset) + len(inputs.unlabelled)
        epochs, steps = settings.epochs, math.ceil(examples / settings.batch_size)
        if epochs is None:
            wanted = recipe.utterances(examples, mistakes, slots) / settings.batch_size
            total = max(wanted, _MIN_PASSES * steps)
            steps *= math.ceil(_MIN_STEPS / steps)
            epochs = max(1, round(total / steps))
        return cls(epochs, steps, recipe.rate_factor * settings.learning_rate, settings.batch_size)

    @property
    def total(self) -> int:
        return self.epochs * self.steps

    @property
    def utterances(self) -> int:
        return self.total * self.batch_size
