"""Where training starts: a pretrained encoder, the shipped compact one, or a new compact one."""

from dataclasses import replace
from typing import NamedTuple

import keras
import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.hardware import precision
from keras_nlu.models import JointModel, TransformerEncoder
from keras_nlu.models.low_rank import Update
from keras_nlu.models.pretrained import load_pretrained
from keras_nlu.models.shipped import PRACTISED, WEIGHTS, read_shipped, shared_heads
from keras_nlu.models.shipped.credits import credits_of
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Floats
from keras_nlu.text.pieces import WordPiece
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.text.unicode import build_characters
from keras_nlu.training import recipes
from keras_nlu.training.assets import initial_bundle
from keras_nlu.training.augmentation.english import english
from keras_nlu.training.compact.adapted_encoder import AdaptedEncoder
from keras_nlu.training.compact.projected_encoder import ProjectedEncoder
from keras_nlu.training.compact.size import encoder_arguments, student_bundle
from keras_nlu.training.compact.vocabulary import teacher_vectors
from keras_nlu.training.config import StudentConfig
from keras_nlu.training.distillation.teacher import Teacher
from keras_nlu.training.inputs import Inputs, Job
from keras_nlu.training.loop.trainer import joint_model
from keras_nlu.training.suitability import warn_about_fit


class Start(NamedTuple):
    model: JointModel
    bundle: Bundle
    recipe: recipes.Recipe
    vocabulary: tuple[Tokenizer, Floats]
    """The pieces and vectors from which augmentation takes words."""


def start_of(job: Job, teacher: Teacher | None) -> Start:
    student = job.config.student
    if student is None:
        return _pretrained(job)
    if teacher is not None and not suits_shipped(job, student):
        return _new(job, student, teacher)
    if not has_shipped_shape(student):
        raise NLUError(
            f"quick starts from an encoder of one shape, {read_shipped().shape}; for another, use "
            'preset="edge"'
        )
    return _shipped(job, student, teacher)


def has_shipped_shape(student: StudentConfig) -> bool:
    given = encoder_arguments(student) | {"dilations": tuple(student.dilations)}
    return all(given[name] == value for name, value in read_shipped().shape.items())


def suits_shipped(inputs: Inputs, student: StudentConfig) -> bool:
    is_english = english().is_language_of(inputs.corpus.samples)
    return is_english and inputs.config.fold_case and has_shipped_shape(student)


def _pretrained(job: Job) -> Start:
    config, is_paper = job.config, job.config.recipe == "paper"
    path = None if is_paper else PRACTISED.get(config.encoder)
    with job.devices.scope():
        pretrained = load_pretrained(
            config.encoder,
            config.max_pieces,
            config.fold_case,
            tokens=is_paper,
            dropout=config.dropout,
            drop_attention=is_paper,
            train_table=is_paper,
            dtype=precision(config.precision),
        )
        bundle = initial_bundle(job.corpus, pretrained.tokenizer, job.types, config.augment)
        bundle = replace(bundle, credits=credits_of(path.name if path else config.encoder))
        model = joint_model(pretrained.encoder, bundle, config)
    warn_about_fit(job.corpus, bundle.tokenizer, config.encoder)
    if config.pooling == "first" and pretrained.pooler is not None:
        model.intent_head.project.set_weights(pretrained.pooler)
    vocabulary = bundle.tokenizer, model.encoder.table.numpy()
    if is_paper:
        _ignore_lists(model)
        return Start(model, _plain_decoding(bundle, config.crf), recipes.PAPER, vocabulary)
    if path is None:
        return Start(model, bundle, recipes.UNPRACTISED, vocabulary)
    update = Update.read(path)
    update.apply(model.encoder)
    update.restore(shared_heads(model))
    _start_tags(model, update.heads["bounds"][:-1])
    if job.corpus.labels.slots or len(job.corpus.samples) >= recipes.LARGE_DATA:
        return Start(model, bundle, recipes.SMALL, vocabulary)
    _freeze(model.encoder, recipes.SMALL_ON_LITTLE.frozen_blocks)
    return Start(model, bundle, recipes.SMALL_ON_LITTLE, vocabulary)


def _shipped(job: Job, student: StudentConfig, teacher: Teacher | None) -> Start:
    """The model keeps as many of the shipped pieces as fit."""
    shipped, corpus = read_shipped(), job.corpus
    recipe = recipes.QUICK if job.config.recipe == "quick" else recipes.EDGE
    characters = build_characters(fold_case=True, strip_accents=True)
    whole = Tokenizer(characters, WordPiece(shipped.pieces, 2), 0, 1, job.config.max_pieces)
    warn_about_fit(corpus, whole, "the shipped encoder, which knows English only")
    credits = (*credits_of(WEIGHTS.name), *(teacher.parser.bundle.credits if teacher else ()))
    bundle = student_bundle(job, student, whole, credits)
    pieces = bundle.tokenizer.pieces.ids
    texts = [sample.text for sample in (*corpus.samples, *corpus.negatives)]
    with job.devices.scope():
        encoder = AdaptedEncoder(
            teacher_vectors(pieces, whole, shipped.table),
            sorted({piece for text in texts for piece in bundle.tokenizer(text).piece_ids}),
            recipe.table_rate_factor,
            teacher_vectors(pieces, *teacher.vocabulary) if teacher else None,
            **encoder_arguments(student),
        )
        model = joint_model(encoder, bundle, job.config, student.width)
    shipped.restore(model)
    _start_tags(model, shipped.parts["bounds"][0])
    return Start(model, bundle, recipe, (whole, shipped.table))


def _new(job: Job, student: StudentConfig, teacher: Teacher) -> Start:
    """A new network, whose table starts from the teacher's."""
    theirs = teacher.parser.bundle
    bundle = student_bundle(job, student, theirs.tokenizer, theirs.credits)
    vectors = teacher_vectors(bundle.tokenizer.pieces.ids, *teacher.vocabulary)
    with job.devices.scope():
        encoder: keras.Layer = ProjectedEncoder(vectors, **encoder_arguments(student))
        model = joint_model(encoder, bundle, job.config)
    return Start(model, bundle, recipes.STUDENT, teacher.vocabulary)


def _start_tags(model: JointModel, bounds: Floats) -> None:
    """Every slot starts from what practice taught of where any value begins and ends."""
    kernel = np.zeros(model.slot_head.classify.kernel.shape, np.float32)
    kernel[-len(bounds) :] = bounds[:, [0, *[1, 2] * (model.num_tags // 2)]]
    model.slot_head.classify.kernel.assign(kernel)


def _freeze(encoder: TransformerEncoder, blocks: int) -> None:
    encoder.positions.trainable = False
    for layer in (encoder.norm, *encoder.blocks[:blocks]):
        layer.trainable = False


def _plain_decoding(bundle: Bundle, crf: bool) -> Bundle:
    """No slot is penalised for its intent and, without a CRF, each word takes its best tag."""
    labels = bundle.labels
    allowed = [list(range(len(labels.slots)))] * len(labels.intent_slots)
    return replace(bundle, labels=replace(labels, intent_slots=allowed), argmax=not crf)


def _ignore_lists(model: JointModel) -> None:
    """Zeroes the weights of list matches. Training shows no matches, so they stay at zero."""
    if model.slot_features:
        kernel, bias = model.feature_mlp.hidden.get_weights()
        kernel = kernel * (np.arange(len(kernel)) < model.num_cases + model.num_entities)[:, None]
        model.feature_mlp.hidden.set_weights([kernel, bias])
