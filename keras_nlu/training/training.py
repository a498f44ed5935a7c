"""The stages of `fit`, in order."""

from dataclasses import replace
from pathlib import Path
from random import Random

import keras

from keras_nlu.models import JointModel
from keras_nlu.models.keras_file import read_keras
from keras_nlu.models.losses import compile_joint
from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.parser import Parser
from keras_nlu.training.backup import remove_backups
from keras_nlu.training.calibration import calibrated
from keras_nlu.training.config import Config, StudentConfig
from keras_nlu.training.distillation import distil
from keras_nlu.training.fine_tuning import build_stream, fine_tune
from keras_nlu.training.job import Job
from keras_nlu.training.optimizer import build_optimizer
from keras_nlu.training.run import with_transitions
from keras_nlu.training.scope import fit_scope
from keras_nlu.training.stream import Stream
from keras_nlu.training.suitability import warn_about_fit
from keras_nlu.training.tutor import Tutor

_PROBES = 200


def train(job: Job, teacher: Parser | None) -> tuple[Parser, JointModel]:
    keras.utils.set_random_seed(job.seed)
    random, student = Random(job.seed), job.config.student
    if student is None:
        model, bundle, stream = fine_tune(job)
    else:
        model, bundle, stream = _student(job, student, teacher)
    model = model.twin()
    threshold = fit_scope(model, bundle.tokenizer, stream, random)
    bundle = replace(
        with_transitions(bundle, model),
        threshold=0.0 if job.config.recipe == "paper" else threshold,
        probes=_probes(job, stream, random),
    )
    parser, model = _ready(model, bundle, job.config)
    parser.bundle = calibrated(parser, job)
    remove_backups(job)
    return parser, model


def _student(
    job: Job, student: StudentConfig, teacher: Parser | None
) -> tuple[JointModel, Bundle, Stream]:
    if teacher is None:
        # The user's callbacks are for the model that they get back.
        model, bundle, stream = fine_tune(replace(job, callbacks=()))
        tutor = Tutor(Parser(with_transitions(bundle, model), KerasNetwork(model)), bundle.labels)
    else:
        assert isinstance(teacher.network, KerasNetwork)
        tutor, model = Tutor(teacher, job.corpus.labels), teacher.network.model
        warn_about_fit(job.corpus, teacher.bundle.tokenizer, "the teacher's")
        stream = build_stream(job, model, teacher.bundle)
    keras.utils.set_random_seed(job.seed)
    return *distil(job, student, tutor, model.encoder.table.numpy(), stream), stream


def reopen(path: Path) -> tuple[Parser, JointModel]:
    return _ready(*read_keras(path), Config())


def _ready(model: JointModel, bundle: Bundle, config: Config) -> tuple[Parser, JointModel]:
    """Compiles the model with a fresh optimizer, whose state takes no memory until it is used."""
    optimizer = build_optimizer(model, config.learning_rate, config.weight_decay, 1.0)
    compile_joint(model, optimizer, config.gamma)
    return Parser(bundle, KerasNetwork(model)), model


def _probes(job: Job, stream: Stream, random: Random) -> list[str]:
    """Validation texts or, without them, fresh variations of the examples."""
    if job.validation is not None:
        texts = [example.text for example in job.validation]
    else:
        known = {sample.text for sample in job.corpus.samples}
        chosen = random.choices(job.corpus.samples, k=3 * _PROBES)
        varied = dict.fromkeys(stream.vary(sample, random).text for sample in chosen)
        texts = [text for text in varied if text not in known] or list(varied)
    return random.sample(texts, min(len(texts), _PROBES))
