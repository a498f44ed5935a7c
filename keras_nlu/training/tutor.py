"""A teacher's labels for a student. They go by words, so the two may have different pieces."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from random import Random

import numpy as np

from keras_nlu.errors import NLUError
from keras_nlu.export.lowering import lower
from keras_nlu.hardware import gpu_capabilities
from keras_nlu.models.network import KerasNetwork
from keras_nlu.runtime.decoding import tag_marginals
from keras_nlu.runtime.labels import Labels, slot_tags
from keras_nlu.runtime.litert import LiteNetwork
from keras_nlu.runtime.network import Floats, Network, Query, Scores
from keras_nlu.runtime.parser import Parser
from keras_nlu.training.corpus import Sample
from keras_nlu.training.lessons import Lesson, LessonMaker

_CHUNK = 4096
_MAX_THREADS = 4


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
            scored = _shared_out([query for _, _, query in chunk], self._networks)
            for (sample, lesson, _), scores in zip(chunk, scored, strict=True):
                lessons.append(self._taught(sample, lesson, scores))
        return lessons

    @cached_property
    def _networks(self) -> list[Network]:
        """A network for each thread. On a CPU, int8 copies are faster than Keras."""
        network = self.teacher.network
        if not isinstance(network, KerasNetwork) or gpu_capabilities():
            return [network]
        content = lower(network.model.twin(), "int8")
        threads = min(os.cpu_count() or 1, _MAX_THREADS)
        return [LiteNetwork(content, len(content)) for _ in range(threads)]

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


def _shared_out(queries: Sequence[Query], networks: Sequence[Network]) -> list[Scores]:
    count = len(networks)
    with ThreadPoolExecutor(count) as pool:
        parts = list(pool.map(lambda k: networks[k].score_batch(queries[k::count]), range(count)))
    return [parts[index % count][index // count] for index in range(len(queries))]


def _normalised(chances: Floats) -> Floats:
    return np.asarray(chances / (chances.sum(axis=-1, keepdims=True) + 1e-30), np.float32)
