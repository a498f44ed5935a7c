"""Trains the joint model on a pretrained encoder."""

from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from keras_nlu.hardware import precision
from keras_nlu.models import JointModel
from keras_nlu.models.low_rank import apply_update
from keras_nlu.models.network import KerasNetwork
from keras_nlu.models.pretrained import load_pretrained
from keras_nlu.models.shipped import PRACTISED
from keras_nlu.models.shipped.credits import credits_of
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Floats
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.assets import initial_bundle
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.negatives import shipped_negatives
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.inputs import Job
from keras_nlu.training.loop.trainer import Schedule, joint_model, run
from keras_nlu.training.suitability import warn_about_fit
from keras_nlu.training.targets import PieceTargets, WordTargets


def fine_tune(job: Job) -> tuple[JointModel, Bundle, Stream]:
    config, recipe, corpus, random = job.config, job.recipe, job.corpus, Random(job.seed)
    with job.devices.scope():
        pretrained = load_pretrained(
            config.encoder,
            config.max_pieces,
            config.fold_case,
            tokens=recipe.whole_tokens,
            dropout=config.dropout,
            drop_attention=recipe.drop_attention,
            train_table=recipe.train_table,
            dtype=precision(config.precision),
        )
        if update := practised_update(job):
            apply_update(update, pretrained.encoder)
        bundle = initial_bundle(corpus, pretrained.tokenizer, job.types, config.augment)
        bundle = replace(bundle, credits=credits_of(update.name if update else config.encoder))
        model = joint_model(pretrained.encoder, bundle, config)
    warn_about_fit(corpus, bundle.tokenizer, config.encoder)
    if config.pooling == "first" and pretrained.pooler is not None:
        model.intent_head.project.set_weights(pretrained.pooler)
    stream = build_stream(job, model, bundle)
    if recipe.plain_decoding:
        _ignore_lists(model)
        bundle = _plain_decoding(bundle, config.crf)
    targets = (
        PieceTargets(bundle, job.classes)
        if recipe.piece_targets
        else WordTargets(bundle, recipe, stream.values.novelty, job.classes)
    )
    epochs, steps = recipe.plan(len(corpus.dataset), config.batch_size, config.epochs)
    instances = (targets(sample, random) for sample in stream.samples(random, epochs))
    schedule = Schedule("fine-tuning", epochs, steps, config.learning_rate, config.batch_size)
    run(model, bundle, instances, job, recipe, schedule, model.twin() if update else None)
    return model, bundle, stream


def practised_update(job: Job) -> Path | None:
    """The shipped update to the job's encoder. The paper's recipe takes an encoder as it is."""
    return PRACTISED.get(job.config.encoder) if job.recipe.hold_weight else None


def build_stream(
    job: Job, model: JointModel, bundle: Bundle, vocabulary: tuple[Tokenizer, Floats] | None = None
) -> Stream:
    """The job's samples, varied with the words of `vocabulary`, or else those of `model`."""
    corpus, tokenizer, augment = job.corpus, bundle.tokenizer, job.config.augment
    words = [word for sample in corpus.samples for word in sample.words]
    pieces, table = vocabulary or (tokenizer, model.encoder.table.numpy())
    lexicon = Lexicon(pieces, table, words)
    negatives = shipped_negatives(corpus.samples, tokenizer, KerasNetwork(model)) if augment else []
    rates = job.recipe.augmentation.for_size(len(corpus.samples))
    return Stream(corpus, job.types, tokenizer.characters, lexicon, negatives, rates, augment)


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
