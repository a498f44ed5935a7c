"""A teacher's labels for a student. They go by words, so the two may have different pieces."""

from collections.abc import Sequence
from random import Random

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.runtime.decoding import tag_marginals
from keras_nlu.runtime.labels import Labels, slot_tags
from keras_nlu.runtime.network import Floats, Scores
from keras_nlu.runtime.parser import Parser
from keras_nlu.training.corpus import Sample
from keras_nlu.training.lessons import Lesson, LessonMaker

_CHUNK = 4096


class Tutor:
    """The teacher may know more labels than the student's data has, but not fewer."""

    def __init__(self, teacher: Parser, labels: Labels) -> None:
        theirs = teacher.bundle.labels
        missing = [name for name in labels.intents if name not in theirs.intents]
        missing += [slot.name for slot in labels.slots if slot not in theirs.slots]
        if missing:
            raise NLUError(
                f"the teacher doesn't know {', '.join(missing)}; train it on this data, or leave "
                "it out so that one is trained"
            )
        self.teacher = teacher
        self._intents = [theirs.intents.index(name) for name in labels.intents]
        slots = map(theirs.slots.index, labels.slots)
        self._tags = [0, *(tag for slot in slots for tag in slot_tags(slot, 2))]
        self._lists = [theirs.list_names.index(name) for name in labels.list_names]

    def lessons(
        self, samples: Sequence[Sample], maker: LessonMaker, random: Random
    ) -> list[Lesson]:
        """Lessons with the teacher's probabilities as targets."""
        lessons = []
        for start in range(0, len(samples), _CHUNK):
            chunk = []
            for sample in samples[start : start + _CHUNK]:
                lesson = maker.lesson(sample, random)
                utterance = self.teacher.bundle.tokenizer(sample.text)
                if len(utterance.words) == len(lesson.tags):  # else one of the two cut it short
                    matches = [(self._lists[match[0]], *match[1:]) for match in lesson.query[1]]
                    chunk.append((sample, lesson, (utterance, matches)))
            scored = self.teacher.network.score_batch([query for _, _, query in chunk])
            for (sample, lesson, _), scores in zip(chunk, scored, strict=True):
                lessons.append(self._taught(sample, lesson, scores))
        return lessons

    def _taught(self, sample: Sample, lesson: Lesson, scores: Scores) -> Lesson:
        bundle, tags = self.teacher.bundle, scores.tags
        if bundle.transitions is not None:
            tags = tag_marginals(tags, bundle.transitions)
        # Logs hold out-of-scope requests too, and only the teacher can tell which they are.
        in_scope = np.float32(sample.intent is not None or scores.in_scope >= bundle.threshold)
        intent = np.array([scores.intents[index] for index in self._intents] or [1], np.float32)
        return lesson._replace(
            intent=_normalised(intent) * in_scope,
            tags=_normalised(tags[:, self._tags]) * in_scope,
            in_scope=float(in_scope),
        )


def _normalised(chances: Floats) -> Floats:
    return np.asarray(chances / (chances.sum(axis=-1, keepdims=True) + 1e-30), np.float32)
