"""Distils a teacher into the compact encoder."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from keras_nlu.models import JointModel
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Floats
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.augmentation.english import english
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.config import StudentConfig
from keras_nlu.training.corpus import OUTSIDE, Sample, Segment, plain_sample
from keras_nlu.training.distillation.projected_encoder import ProjectedEncoder
from keras_nlu.training.distillation.size import encoder_arguments, student_bundle
from keras_nlu.training.distillation.teacher import Teacher
from keras_nlu.training.distillation.vocabulary import teacher_vectors
from keras_nlu.training.distillation.warm_start import (
    has_shipped_shape,
    shipped_tokenizer,
    warm_start,
)
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.trainer import Schedule, joint_model, run
from keras_nlu.training.recipes import STUDENT, WARM_STUDENT
from keras_nlu.training.targets import Instance, WordTargets


def distil(
    job: Job, student: StudentConfig, teacher: Teacher, table: Floats, stream: Stream
) -> tuple[JointModel, Bundle]:
    """Trains on `stream` mixed with what `teacher` labels. `table` is the teacher's."""
    random, theirs = Random(job.seed), teacher.parser.bundle.tokenizer
    credits = teacher.parser.bundle.credits
    if (
        has_shipped_shape(student)
        and job.config.fold_case
        and english().is_language_of(job.corpus.samples)
    ):
        recipe, whole = WARM_STUDENT, shipped_tokenizer(theirs.max_pieces)
        model, bundle = warm_start(job, student, recipe, whole, (theirs, table), credits)
        practised = model.twin(model.encoder.folded())
    else:
        recipe, practised = STUDENT, None
        model, bundle = _cold_start(job, student, theirs, table, credits)
    size = len(job.corpus.dataset) + len(job.unlabelled)
    epochs, steps = recipe.plan(size, student.batch_size, student.epochs)

    count = min(recipe.max_taught, epochs * steps * student.batch_size // 2)
    known = (s for s in stream.samples(random) if s.in_scope and s.words and s.cues == ())
    varied = list(islice(known, count))
    if stream.augment:
        stream.lexicon.prepare(word for sample in job.corpus.samples for word in sample.words)
        varied = [_reworded(sample, stream.lexicon, random) for sample in varied]
    plain = [plain_sample(text, theirs.characters) for text in job.unlabelled]
    targets = WordTargets(bundle, recipe, stream.values.novelty, job.classes)
    pools = [
        teacher.instances([s for s in pool if s.words], targets, random) for pool in (varied, plain)
    ]
    own = Stream(
        job.corpus,
        job.types,
        theirs.characters,
        stream.lexicon,
        stream.shipped_negatives,
        recipe.augmentation.for_size(len(job.corpus.samples)),
        stream.augment,
    )
    samples = own.samples(random, epochs / recipe.slowness)
    instances = _mixed(samples, targets, pools, len(plain) / size, random)
    schedule = Schedule("distilling", epochs, steps, student.learning_rate, student.batch_size)
    run(model, bundle, instances, job, recipe, schedule, practised)
    return model.twin(model.encoder.folded()), bundle


def _cold_start(
    job: Job, student: StudentConfig, theirs: Tokenizer, table: Floats, credits: Sequence[str]
) -> tuple[JointModel, Bundle]:
    """A new network, whose table starts from the teacher's."""
    bundle = student_bundle(job, student, theirs, credits)
    vectors = teacher_vectors(bundle.tokenizer.pieces.ids, theirs, table)
    with job.devices.scope():
        encoder = ProjectedEncoder(vectors, **encoder_arguments(student))
        return joint_model(encoder, bundle, job.config), bundle


def _mixed(
    samples: Iterator[Sample],
    targets: WordTargets,
    pools: Sequence[Sequence[Instance]],
    unlabelled_share: float,
    random: Random,
) -> Iterator[Instance]:
    """Fresh variations with their true labels, among the two pools that the teacher labelled."""
    varied, unlabelled = pools
    while True:
        if unlabelled and random.random() < min(unlabelled_share, 0.5):
            yield random.choice(unlabelled)
        elif varied and random.random() < STUDENT.taught_share:
            yield random.choice(varied)
        else:
            yield targets(next(samples), random)


def _reworded(sample: Sample, lexicon: Lexicon, random: Random) -> Sample:
    """Swaps, adds and drops words. That may change the labels, so the teacher gives new ones."""
    segments = []
    for words, slot in sample.segments:
        changed = []
        for word in words:
            draw = random.random() / STUDENT.changed_word
            if draw < 0.7 and word.isalpha():
                changed.append(lexicon.near(word, random))
            elif draw < 0.85:
                changed += [word, lexicon.any(random)]
            elif draw >= 1 or slot != OUTSIDE:
                changed.append(word)
        segments.append(Segment(tuple(changed), slot))
    return sample._replace(segments=tuple(segments))
