"""A linear SVM that moves forward, and sees the two tags that it chose last."""

import warnings
from collections.abc import Sequence

import numpy as np

from keras_nlu.taggers.catalogue import CLASSICAL
from keras_nlu.taggers.features import features
from keras_nlu.taggers.method import Arrays, Task, index_of
from keras_nlu.taggers.sentences import Sentence

_COST = 0.3


class Svm:
    def __init__(self, name: str, settings: int, arrays: Arrays) -> None:
        self._windows = CLASSICAL[name][settings]
        self._rows, self._kernel = index_of(arrays["features"]), arrays["kernel"]
        self._tags: list[int] = arrays["tags"].tolist()
        self.weights = int(np.count_nonzero(self._kernel))

    @staticmethod
    def train(name: str, settings: int, task: Task) -> Arrays:
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.svm import LinearSVC

        rows = [
            _with_history(row, tags[:index])
            for sentence, tags in zip(task.sentences, task.tags, strict=True)
            for index, row in enumerate(features(sentence, CLASSICAL[name][settings]))
        ]
        targets = [tag for tags in task.tags for tag in tags]
        rows, targets = [*rows, []], [*targets, 0]  # an SVM needs two classes; this one is free
        counter = CountVectorizer(analyzer=list)
        machine = LinearSVC(C=_COST, dual=True, fit_intercept=False, random_state=0)
        with warnings.catch_warnings(action="ignore"):  # that a few tags converge slowly
            kernel = machine.fit(counter.fit_transform(rows), targets).coef_.T
        if len(machine.classes_) == 2:  # which get one column, for the second class
            kernel = np.hstack([-kernel, kernel])
        return {
            "features": counter.get_feature_names_out().astype(str),
            "kernel": np.ascontiguousarray(kernel, np.float32),
            "tags": machine.classes_,
        }

    def tag(self, sentences: Sequence[Sentence]) -> list[list[int]]:
        return list(map(self._tag, sentences))

    def _tag(self, sentence: Sentence) -> list[int]:
        tags: list[int] = []
        for row in features(sentence, self._windows):
            known = [self._rows[name] for name in _with_history(row, tags) if name in self._rows]
            tags.append(self._tags[self._kernel[known].sum(axis=0).argmax()])
        return tags


def _with_history(row: list[str], tags: Sequence[int]) -> list[str]:
    before, last = [None, None, *tags[-2:]][-2:]
    return [*row, f"tag-2={before}", f"tag-1={last}"]
