"""What the Transformer-NLU paper does in place of our recipe: its targets and its decoding."""

from dataclasses import replace
from random import Random

import numpy as np

from keras_nlu.models import JointModel
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.training.corpus import Sample
from keras_nlu.training.lessons import Lesson
from keras_nlu.training.word_features import UNKNOWN, WordClasses


def plain_decoding(bundle: Bundle, crf: bool) -> Bundle:
    """No slot is penalised for its intent and, without a CRF, each word takes its best tag."""
    labels = bundle.labels
    allowed = [list(range(len(labels.slots)))] * len(labels.intent_slots)
    return replace(bundle, labels=replace(labels, intent_slots=allowed), argmax=not crf)


def ignore_lists(model: JointModel) -> None:
    """Zeroes the weights of list matches. Lessons have no matches, so they stay at zero."""
    if model.slot_features:
        kernel, bias = model.feature_mlp.hidden.get_weights()
        kernel = kernel * (np.arange(len(kernel)) < model.num_cases + model.num_entities)[:, None]
        model.feature_mlp.hidden.set_weights([kernel, bias])


class PieceLessonMaker:
    """Lessons with a target for every piece.

    The words' first pieces come first, with their tags. Then come the later pieces, with their
    words' features, and the start and end pieces. All of those have the tag X, in one more column.
    """

    def __init__(self, bundle: Bundle, classes: WordClasses) -> None:
        self._tokenizer, self._classes = bundle.tokenizer, classes
        self._intent_rows = np.eye(len(bundle.labels.intent_slots), dtype=np.float32)
        self._tag_rows = np.eye(bundle.labels.num_tags + 1, dtype=np.float32)

    def lesson(self, sample: Sample, random: Random) -> Lesson:
        utterance = self._tokenizer(sample.text)
        firsts, end = utterance.first_pieces, len(utterance.piece_ids) - 1
        later = sorted(set(range(1, end)) - set(firsts))
        words = [*range(len(firsts)), *(np.searchsorted(firsts, later) - 1)]
        cases, entities = (
            [*(classes[word] for word in words), UNKNOWN, UNKNOWN]
            for classes in self._classes(sample)
        )
        tags = sample.tags[: len(firsts)] + [-1] * (len(later) + 2)
        return Lesson(
            (utterance._replace(first_pieces=[*firsts, *later, 0, end]), []),
            self._intent_rows[sample.intent or 0] * np.float32(sample.intent is not None),
            self._tag_rows[tags],
            float(sample.in_scope),
            cases,
            entities,
        )
