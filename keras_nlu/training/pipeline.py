"""The stages of `fit`, in order."""

from dataclasses import replace
from random import Random

import keras

from keras_nlu.models import JointModel
from keras_nlu.models.keras_file import compile_fresh
from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.parser import Parser
from keras_nlu.training.assets.origin import origin_of
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.calibration.confidence import calibrated, parses_of
from keras_nlu.training.calibration.recall import warn_about_unlearned
from keras_nlu.training.calibration.scope import fit_scope
from keras_nlu.training.config import StudentConfig
from keras_nlu.training.distillation.student import distil
from keras_nlu.training.distillation.teacher import Teacher
from keras_nlu.training.fine_tuning import build_stream, fine_tune, practised_update
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.backup import remove_backups
from keras_nlu.training.loop.trainer import with_transitions
from keras_nlu.training.quick import train_quickly
from keras_nlu.training.recipes import STUDENT
from keras_nlu.training.suitability import warn_about_fit

_PROBES = 200


def train(job: Job, given: Parser | None) -> tuple[Parser, JointModel]:
    """`given` is the teacher that the user passed, if any."""
    keras.utils.set_random_seed(job.seed)
    student = job.config.student
    if student is None:
        model, bundle, stream = fine_tune(job)
        model = model.twin()
    elif job.config.distils:
        model, bundle, stream = _student(job, student, given)
    else:
        model, bundle, stream = train_quickly(job, student)
    parser = _finished(job, model, bundle, stream)
    remove_backups(job)
    return parser, model


def _finished(job: Job, model: JointModel, bundle: Bundle, stream: Stream) -> Parser:
    """Sets what follows from the trained weights: the vectors, threshold and confidences."""
    random, recipe = Random(job.seed), STUDENT if job.config.distils else job.recipe
    compile_fresh(model, job.config.learning_rate, job.config.weight_decay, job.config.gamma)
    network = KerasNetwork(model)
    is_practised = bool(model.meaning_width if job.config.student else practised_update(job))
    fit_scope(network, bundle.tokenizer, stream, recipe, is_practised, random)
    bundle = replace(with_transitions(bundle, model), probes=_probes(job, stream, random))
    bundle = replace(bundle, origin=origin_of(job))
    raw = Parser(bundle, network)
    training = parses_of(raw, job.corpus.dataset)
    validation = parses_of(raw, job.validation or ())
    parser = Parser(calibrated(bundle, recipe, training, validation), network)
    warn_about_unlearned(training, parser.bundle.threshold)
    return parser


def _student(
    job: Job, student: StudentConfig, given: Parser | None
) -> tuple[JointModel, Bundle, Stream]:
    if given is None:
        # The user's callbacks, and the CRF, are for the model that they get back.
        plain = replace(job, callbacks=(), config=replace(job.config, crf=False))
        model, bundle, stream = fine_tune(plain)
        teacher = Teacher(Parser(bundle, KerasNetwork(model)), bundle.labels)
    else:
        assert isinstance(given.network, KerasNetwork)
        teacher, model = Teacher(given, job.corpus.labels), given.network.model
        warn_about_fit(job.corpus, given.bundle.tokenizer, "the teacher's")
        stream = build_stream(job, model, given.bundle)
    keras.utils.set_random_seed(job.seed)
    return *distil(job, student, teacher, model.encoder.table.numpy(), stream), stream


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
