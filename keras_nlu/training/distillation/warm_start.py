"""A compact model that starts from the shipped encoder."""

from collections.abc import Sequence

from keras_nlu.models import JointModel
from keras_nlu.models.shipped import WEIGHTS, read_shipped
from keras_nlu.models.shipped.credits import credits_of
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Floats
from keras_nlu.text.pieces import WordPiece
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.text.unicode import build_characters
from keras_nlu.training.config import StudentConfig
from keras_nlu.training.distillation.adapted_encoder import AdaptedEncoder
from keras_nlu.training.distillation.size import encoder_arguments, student_bundle
from keras_nlu.training.distillation.vocabulary import teacher_vectors
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.trainer import joint_model
from keras_nlu.training.recipes import Recipe


def has_shipped_shape(student: StudentConfig) -> bool:
    shape = read_shipped().shape
    given = encoder_arguments(student) | {"dilations": tuple(student.dilations)}
    return all(given[name] == value for name, value in shape.items())


def shipped_tokenizer(max_pieces: int) -> Tokenizer:
    characters = build_characters(fold_case=True, strip_accents=True)
    return Tokenizer(characters, WordPiece(read_shipped().pieces, 2), 0, 1, max_pieces)


def warm_start(
    job: Job,
    student: StudentConfig,
    recipe: Recipe,
    whole: Tokenizer,
    teacher: tuple[Tokenizer, Floats] | None = None,
    credits: Sequence[str] = (),
) -> tuple[JointModel, Bundle]:
    """`whole` is the shipped tokenizer, of whose pieces the model keeps as many as fit.

    `teacher` is a teacher's tokenizer and table, and `credits` are that teacher's.
    """
    shipped = read_shipped()
    bundle = student_bundle(job, student, whole, (*credits_of(WEIGHTS.name), *credits))
    table = teacher_vectors(bundle.tokenizer.pieces.ids, whole, shipped.table)
    vectors = teacher and teacher_vectors(bundle.tokenizer.pieces.ids, *teacher)
    texts = [sample.text for sample in (*job.corpus.samples, *job.corpus.negatives)]
    used = {piece for text in texts for piece in bundle.tokenizer(text).piece_ids}
    with job.devices.scope():
        encoder = AdaptedEncoder(
            table, sorted(used), recipe.table_rate_factor, vectors, **encoder_arguments(student)
        )
        model = joint_model(encoder, bundle, job.config, student.width)
    shipped.restore(model)
    return model, bundle
