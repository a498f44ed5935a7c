"""Distils a teacher into the compact encoder."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from keras_nlu.models import JointModel
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Floats
from keras_nlu.training.config import StudentConfig, plan
from keras_nlu.training.corpus import OUTSIDE, Sample, Segment, plain_sample
from keras_nlu.training.job import Job
from keras_nlu.training.lessons import Lesson, LessonMaker
from keras_nlu.training.lexicon import Lexicon
from keras_nlu.training.projected_encoder import ProjectedEncoder
from keras_nlu.training.run import Schedule, joint_model, run
from keras_nlu.training.stream import Stream
from keras_nlu.training.student_size import encoder_arguments, student_bundle
from keras_nlu.training.student_vocabulary import teacher_vectors
from keras_nlu.training.tutor import Tutor

_EFFORT = 5000
_SLOWER = 4
"""About how many of a student's passes teach it what one teaches a pretrained encoder."""
_MAX_TAUGHT = 20_000
"""The teacher labels this many variations at most: it is far slower than the student trains."""
_TAUGHT_SHARE = 0.4
_REWORDING = 0.15


def distil(
    job: Job, student: StudentConfig, tutor: Tutor, table: Floats, stream: Stream
) -> tuple[JointModel, Bundle]:
    """Trains on `stream` mixed with what `tutor` labels. `table` is the teacher's."""
    random, theirs = Random(job.seed), tutor.teacher.bundle.tokenizer
    bundle = student_bundle(job, student, theirs)
    vectors = teacher_vectors(bundle.tokenizer.pieces.ids, theirs, table)
    with job.devices.scope():
        encoder = ProjectedEncoder(vectors, **encoder_arguments(student))
        model = joint_model(encoder, bundle, job.config)
    size = len(job.corpus.dataset) + len(job.unlabelled)
    epochs, steps = plan(size, student.batch_size, student.epochs, _EFFORT)

    count = min(_MAX_TAUGHT, epochs * steps * student.batch_size // 4)
    known = (s for s in stream.samples(random) if s.in_scope and s.words)
    varied = list(islice(known, count))
    if stream.augment:
        stream.lexicon.prepare(word for sample in job.corpus.samples for word in sample.words)
        varied = [_reworded(sample, stream.lexicon, random) for sample in varied]
    plain = [plain_sample(text, theirs.characters) for text in job.unlabelled]
    maker = LessonMaker(bundle, stream.values.novelty, job.classes)
    pools = [tutor.lessons([s for s in pool if s.words], maker, random) for pool in (varied, plain)]
    samples = stream.samples(random, epochs / _SLOWER)
    lessons = _mixed(samples, maker, pools, len(plain) / size, random)
    schedule = Schedule("distilling", epochs, steps, student.learning_rate, 1.0, student.batch_size)
    run(model, bundle, lessons, job, schedule)
    return model.twin(encoder.folded()), bundle


def _mixed(
    samples: Iterator[Sample],
    maker: LessonMaker,
    pools: Sequence[Sequence[Lesson]],
    unlabelled_share: float,
    random: Random,
) -> Iterator[Lesson]:
    """Fresh variations with their true labels, among the two pools that the teacher labelled."""
    varied, unlabelled = pools
    while True:
        if unlabelled and random.random() < min(unlabelled_share, 0.5):
            yield random.choice(unlabelled)
        elif varied and random.random() < _TAUGHT_SHARE:
            yield random.choice(varied)
        else:
            yield maker.lesson(next(samples), random)


def _reworded(sample: Sample, lexicon: Lexicon, random: Random) -> Sample:
    """Swaps, adds and drops words. That may change the labels, so the teacher gives new ones."""
    segments = []
    for words, slot in sample.segments:
        changed = []
        for word in words:
            draw = random.random() / _REWORDING
            if draw < 0.7 and word.isalpha():
                changed.append(lexicon.near(word, random))
            elif draw < 0.85:
                changed += [word, lexicon.any(random)]
            elif draw >= 1 or slot != OUTSIDE:
                changed.append(word)
        segments.append(Segment(tuple(changed), slot))
    return sample._replace(segments=tuple(segments))
