"""Trains the joint model on a pretrained encoder."""

from random import Random

from keras_nlu.hardware import precision
from keras_nlu.models import JointModel
from keras_nlu.models.network import KerasNetwork
from keras_nlu.models.pretrained import load_pretrained
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.training.config import plan
from keras_nlu.training.job import Job
from keras_nlu.training.lessons import LessonMaker
from keras_nlu.training.lexicon import Lexicon
from keras_nlu.training.negatives import shipped_negatives
from keras_nlu.training.paper_recipe import PieceLessonMaker, ignore_lists, plain_decoding
from keras_nlu.training.run import Schedule, joint_model, run
from keras_nlu.training.stream import Stream
from keras_nlu.training.suitability import warn_about_fit

_EFFORT = 720
_HEAD_FACTOR = 10.0


def fine_tune(job: Job) -> tuple[JointModel, Bundle, Stream]:
    config, corpus, random = job.config, job.corpus, Random(job.seed)
    paper = config.recipe == "paper"
    with job.devices.scope():
        pretrained = load_pretrained(
            config.encoder,
            config.max_pieces,
            config.fold_case,
            tokens=paper,
            dropout=config.dropout,
            drop_attention=paper,
            train_table=paper,
            dtype=precision(config.precision),
        )
        bundle = corpus.bundle(pretrained.tokenizer, job.types)
        model = joint_model(pretrained.encoder, bundle, config)
    warn_about_fit(corpus, bundle.tokenizer, config.encoder)
    if config.pooling == "first" and pretrained.pooler is not None:
        model.intent_head.project.set_weights(pretrained.pooler)
    stream = build_stream(job, model, bundle)
    maker: LessonMaker | PieceLessonMaker
    if paper:
        ignore_lists(model)
        bundle = plain_decoding(bundle, config.crf)
        maker = PieceLessonMaker(bundle, job.classes)
    else:
        maker = LessonMaker(bundle, stream.values.novelty, job.classes)
    epochs, steps = plan(len(corpus.dataset), config.batch_size, config.epochs, _EFFORT)
    lessons = (maker.lesson(sample, random) for sample in stream.samples(random, epochs))
    schedule = Schedule(
        "fine-tuning",
        epochs,
        steps,
        config.learning_rate,
        1.0 if paper else _HEAD_FACTOR,
        config.batch_size,
    )
    run(model, bundle, lessons, job, schedule)
    return model, bundle, stream


def build_stream(job: Job, model: JointModel, bundle: Bundle) -> Stream:
    """The request's samples, varied with the words that `model` knows."""
    corpus, tokenizer, augment = job.corpus, bundle.tokenizer, job.config.augment
    words = [word for sample in corpus.samples for word in sample.words]
    lexicon = Lexicon(tokenizer, model.encoder.table.numpy(), words)
    negatives = shipped_negatives(corpus.samples, tokenizer, KerasNetwork(model)) if augment else []
    return Stream(corpus, tokenizer.characters, lexicon, negatives, augment)
