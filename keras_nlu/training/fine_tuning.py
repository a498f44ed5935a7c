"""Trains the joint model on a pretrained encoder."""

from random import Random

import keras
import tensorflow as tf
from numpy._core._multiarray_umath import __cpu_features__  # type: ignore[import-not-found]

from keras_nlu.models import JointModel
from keras_nlu.models.network import KerasNetwork
from keras_nlu.models.pretrained import load_pretrained
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.training.config import Config, plan
from keras_nlu.training.lessons import LessonMaker
from keras_nlu.training.lexicon import Lexicon
from keras_nlu.training.negatives import shipped_negatives
from keras_nlu.training.request import Request
from keras_nlu.training.run import Schedule, joint_model, run
from keras_nlu.training.stream import Stream
from keras_nlu.training.suitability import warn_about_fit

_EFFORT = 720
_HEAD_FACTOR = 10.0


def fine_tune(request: Request) -> tuple[JointModel, Bundle, Stream]:
    config, corpus, random = request.config, request.corpus, Random(request.seed)
    pretrained = load_pretrained(
        config.encoder,
        config.max_pieces,
        config.fold_case,
        dropout=config.dropout,
        dtype=_precision(config),
    )
    tokenizer = pretrained.tokenizer
    warn_about_fit(corpus, tokenizer, config.encoder)
    bundle = corpus.bundle(tokenizer, request.types)
    model = joint_model(pretrained.encoder, bundle, config.crf)
    stream = build_stream(request, model, bundle)
    maker = LessonMaker(bundle, stream.values.novelty)
    epochs, steps = plan(len(corpus.dataset), config.batch_size, config.epochs, _EFFORT)
    lessons = (maker.lesson(sample, random) for sample in stream.samples(random, epochs))
    schedule = Schedule(
        "fine-tuning", epochs, steps, config.learning_rate, _HEAD_FACTOR, config.batch_size
    )
    run(model, bundle, lessons, request, schedule)
    return model, bundle, stream


def build_stream(request: Request, model: JointModel, bundle: Bundle) -> Stream:
    """The request's samples, varied with the words that `model` knows."""
    corpus, tokenizer, augment = request.corpus, bundle.tokenizer, request.config.augment
    words = [word for sample in corpus.samples for word in sample.words]
    lexicon = Lexicon(tokenizer, model.encoder.table.numpy(), words)
    negatives = shipped_negatives(corpus.samples, tokenizer, KerasNetwork(model)) if augment else []
    return Stream(corpus, tokenizer.characters, lexicon, negatives, augment)


def _precision(config: Config) -> str:
    if config.precision != "auto":
        return config.precision
    chosen = str(keras.config.dtype_policy().name)
    on_cpu = not tf.config.list_logical_devices("GPU")
    if chosen == "float32" and on_cpu and __cpu_features__.get("AVX512BF16"):
        return "mixed_bfloat16"
    return chosen
