"""Fine-tunes the shipped encoder, with no teacher."""

from random import Random

from keras_nlu.errors import NLUError
from keras_nlu.models import JointModel
from keras_nlu.models.shipped import read_shipped
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.config import StudentConfig
from keras_nlu.training.distillation.warm_start import (
    has_shipped_shape,
    shipped_tokenizer,
    warm_start,
)
from keras_nlu.training.fine_tuning import build_stream
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.trainer import Schedule, run
from keras_nlu.training.suitability import warn_about_fit
from keras_nlu.training.targets import WordTargets


def train_quickly(job: Job, student: StudentConfig) -> tuple[JointModel, Bundle, Stream]:
    if not has_shipped_shape(student):
        raise NLUError(
            f"quick starts from an encoder of one shape, {read_shipped().shape}; for another, use "
            'preset="edge"'
        )
    recipe, random = job.recipe, Random(job.seed)
    whole = shipped_tokenizer(job.config.max_pieces)
    warn_about_fit(job.corpus, whole, "quick's, which knows English only")
    model, bundle = warm_start(job, student, recipe, whole)
    stream = build_stream(job, model, bundle, (whole, read_shipped().table))
    targets = WordTargets(bundle, recipe, stream.values.novelty, job.classes)
    epochs, steps = recipe.plan(len(job.corpus.dataset), student.batch_size, student.epochs)
    instances = (targets(sample, random) for sample in stream.samples(random, epochs))
    schedule = Schedule("fine-tuning", epochs, steps, student.learning_rate, student.batch_size)
    run(model, bundle, instances, job, recipe, schedule, model.twin(model.encoder.folded()))
    return model.twin(model.encoder.folded()), bundle, stream
