"""One call of `model.fit`, as fine-tuning and distillation both make it."""

import math
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import chain, islice
from random import Random

import keras

from keras_nlu.annotators import CASES, ENTITIES
from keras_nlu.evaluation import Report, score
from keras_nlu.models import JointModel
from keras_nlu.models.losses import compile_joint
from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import match_width
from keras_nlu.runtime.parser import Parser
from keras_nlu.training.batches import Layout, packed_batches
from keras_nlu.training.callbacks import KeepBest, ProgressBar
from keras_nlu.training.lessons import Lesson
from keras_nlu.training.optimizer import WarmupDecay, build_optimizer
from keras_nlu.training.request import Request

_VALIDATIONS = 6
_LESSONS_MEASURED = 2_000
_STEPS_WORTH_XLA = 200


@dataclass(frozen=True)
class Schedule:
    title: str
    epochs: int
    steps: int
    learning_rate: float
    head_factor: float
    batch_size: int


def joint_model(encoder: keras.Layer, bundle: Bundle, crf: bool) -> JointModel:
    return JointModel(
        encoder,
        num_intents=len(bundle.labels.intent_slots),
        num_tags=bundle.labels.num_tags,
        num_cases=len(CASES),
        num_entities=len(ENTITIES),
        match_width=match_width(len(bundle.lists.entries)),
        use_crf=crf,
        dropout=encoder.dropout,
        dtype=encoder.dtype_policy,
    )


def with_transitions(bundle: Bundle, model: JointModel) -> Bundle:
    return replace(bundle, transitions=None if model.crf is None else model.crf.transitions.numpy())


def run(
    model: JointModel,
    bundle: Bundle,
    lessons: Iterator[Lesson],
    request: Request,
    schedule: Schedule,
) -> None:
    config, total = request.config, schedule.epochs * schedule.steps
    first = list(islice(lessons, _LESSONS_MEASURED))
    longest = max(len(bundle.tokenizer(sample.text).piece_ids) for sample in request.corpus.samples)
    layout = Layout.of(first, longest, schedule.batch_size)
    batches = packed_batches(chain(first, lessons), layout, bundle, Random(request.seed))
    rate = WarmupDecay(schedule.learning_rate, round(config.warmup * total), total)
    optimizer = build_optimizer(model, rate, config.weight_decay, schedule.head_factor)
    compile_joint(
        model,
        optimizer,
        config.gamma,
        schedule.batch_size / layout.rows,
        xla=total >= _STEPS_WORTH_XLA,
    )
    callbacks = list(request.callbacks)
    if (validation := request.validation) is not None:
        network = KerasNetwork(model)

        def evaluate() -> Report:
            texts = [example.text for example in validation]
            parser = Parser(with_transitions(bundle, model), network)
            return score(validation, parser.parse_batch(texts, threshold=0.0))

        # The user's callbacks may watch the scores, so they get them after every epoch.
        every = 1 if callbacks else math.ceil(schedule.epochs / _VALIDATIONS)
        callbacks.insert(0, KeepBest(evaluate, every))
    with ProgressBar(schedule.title) if config.verbose else nullcontext() as bar:
        model.fit(
            batches,
            epochs=schedule.epochs,
            steps_per_epoch=schedule.steps,
            callbacks=callbacks if bar is None else [*callbacks, bar],
            shuffle=False,
            verbose=0,
        )
