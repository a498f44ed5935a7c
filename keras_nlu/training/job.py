"""A request, with the parts that need Keras or take time to make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from keras_nlu.training.corpus import plain_sample
from keras_nlu.training.devices import Devices
from keras_nlu.training.request import Request, word_rule
from keras_nlu.training.word_features import AnnotatedClasses, WordClasses, rule_classes


@dataclass(frozen=True, kw_only=True)
class Job(Request):
    callbacks: Sequence[Any]
    devices: Devices
    classes: WordClasses

    @classmethod
    def of(cls, request: Request, callbacks: Sequence[Any], strategy: Any) -> "Job":
        devices, config, corpus = Devices.of(strategy), request.config, request.corpus
        classes: WordClasses = rule_classes
        if config.annotator is not None and config.slot_features:
            samples = [*corpus.samples, *corpus.negatives]
            if config.recipe == "paper":  # it chooses the checkpoint with real features too
                characters = word_rule(config)
                samples += [plain_sample(e.text, characters) for e in request.validation or ()]
            classes = AnnotatedClasses(config.annotator, samples)
        return cls(**vars(request), callbacks=tuple(callbacks), devices=devices, classes=classes)
