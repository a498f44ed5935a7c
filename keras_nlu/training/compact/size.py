"""Spends on vocabulary whatever a compact model's network and lists leave of its size."""

import warnings
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from keras_nlu.errors import NLUWarning
from keras_nlu.export.tflite.lowering import lower
from keras_nlu.models import CompactEncoder
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.litert import tflite_bytes
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.assets import initial_bundle
from keras_nlu.training.assets.origin import origin_of
from keras_nlu.training.assets.words import kept_words
from keras_nlu.training.calibration.keywords import keywords_per_intent
from keras_nlu.training.compact.vocabulary import StudentVocabulary
from keras_nlu.training.config import StudentConfig
from keras_nlu.training.inputs import Inputs
from keras_nlu.training.loop.trainer import coarse, joint_model

_MARGIN = 500  # for the threshold and calibrations, which training has yet to find
_PIECES_TOGETHER = 64  # so that one more example seldom changes a shape, and what is compiled
_BYTES_PER_SPELLING = 3  # about what a piece takes in the compressed vocabulary


def encoder_arguments(student: StudentConfig) -> dict[str, Any]:
    return {n: getattr(student, n) for n in ("table_width", "width", "dilations", "dropout")}


def student_bundle(
    inputs: Inputs, student: StudentConfig, teacher: Tokenizer, credits: Sequence[str] = ()
) -> Bundle:
    """The bundle with the most pieces that leave the exported file within `max_bytes`."""
    corpus, characters = inputs.corpus, teacher.characters
    bundle = initial_bundle(corpus, teacher, inputs.types, inputs.config.augment)
    bundle = replace(bundle, origin=origin_of(inputs), credits=tuple(dict.fromkeys(credits)))
    texts = [example.text for example in corpus.dataset]
    texts += [phrase for listed in bundle.lists.listed for phrase in listed]
    ranked = StudentVocabulary.rank(
        teacher,
        [word for text in texts for word in characters.folded_words(text)],
        [word for text in inputs.unlabelled for word in characters.folded_words(text)],
        kept_words(corpus, teacher, inputs.types).frames,
    )
    encoder = CompactEncoder(vocabulary_size=1, **encoder_arguments(student))
    empty = joint_model(encoder, bundle, inputs.config, student.width)
    if keywords := keywords_per_intent(inputs):
        empty = empty.twin(keywords_per_intent=keywords)
    # The export leaves out gains of 1 and offsets of 0, which a trained model won't have.
    empty.set_weights([weights + 0.5 for weights in empty.get_weights()])
    if not keywords:  # only a model that has them is whitened
        empty.intent_vectors.whitening.assign(np.eye(student.width))
    room = student.max_bytes - len(lower(empty, "int8")) - _MARGIN
    # Random transitions take as much space as learned ones, or more.
    noise = np.random.default_rng(0).uniform(-8, 8, (corpus.labels.num_tags,) * 2)
    transitions = coarse(noise.astype(np.float32)) if inputs.config.crf else None
    row = student.table_width // 2

    def excess(size: int) -> int:
        trial = replace(bundle, tokenizer=ranked.tokenizer(size), transitions=transitions)
        return size * row + len(tflite_bytes(b"", trial)) - room

    size = max(ranked.needed, min(len(ranked.pieces), room // row))
    while (over := excess(size)) > 0 and size > ranked.needed:
        size = max(ranked.needed, size - 1 - over // (row + _BYTES_PER_SPELLING))
    size = max(ranked.needed, size - size % _PIECES_TOGETHER)
    if over > 0:
        warnings.warn(
            f"keeping the words of the data and its lists takes {student.max_bytes + over:,} "
            f"bytes, which is over {student.max_bytes:,}; shorten the lists, or lower "
            "StudentConfig.table_width",
            NLUWarning,
            stacklevel=2,
        )
    return replace(bundle, tokenizer=ranked.tokenizer(size))
