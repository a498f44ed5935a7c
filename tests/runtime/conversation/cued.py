"""A parser of the toy language, over a network that gives each word what a script says.

In `play jazz/B-genre and/joins:0.6 light/begins`, a mark is a tag or a cue, with its chance. Any
stretch of the script can be scored: its intent is that of its last verb, and with no verb it is out
of scope. A stretch that has only values, perhaps with `the`, is an answer.
"""

import re
from dataclasses import replace
from datetime import datetime

import numpy as np

import keras_nlu
from keras_nlu.runtime.network import Cue, Scores
from keras_nlu.runtime.parser import Parser
from tests.conformance.cases import HERE

NOW = datetime(2030, 5, 15, 10)
VERBS = {"add": "Add", "light": "Light", "play": "Play", "timer": "Timer", "weather": "Weather"}
CUES = [cue.name.lower() for cue in Cue]


def toy_bundle(model="conversation", **changes):
    return replace(keras_nlu.load(HERE / "models" / f"{model}.tflite")._parser.bundle, **changes)


class Cued:
    def __init__(self, script, bundle):
        self.text = re.sub(r"/\S+", "", script)
        self.words, self.marks = self.text.split(), [w.split("/")[1:] for w in script.split()]
        self.labels, self.parser = bundle.labels, Parser(bundle, self)
        self.tags = ["O", *(f"{part}-{slot.name}" for slot in self.labels.slots for part in "BI")]
        self.words_scored = 0

    def score_batch(self, queries):
        return list(map(self.score, queries))

    def score(self, query):
        words = query.utterance.words
        self.words_scored += len(words)
        first = next(at for at in range(len(self.words)) if self.words[at:][: len(words)] == words)
        marks = self.marks[first : first + len(words)]
        tags, cues = _chances(marks, self.tags), _chances(marks, CUES)
        verbs = [VERBS[word] for word in words if word in VERBS]
        if all(tag[0] < 0.5 or word == "the" for word, tag in zip(words, tags, strict=True)):
            cues[:, Cue.ANSWER] += cues[:, Cue.PLAIN]
            cues[:, Cue.PLAIN] = 1e-6
        if words:  # nothing comes before the first word
            cues[0, Cue.PLAIN] += cues[0, Cue.BEGINS]
            cues[0, Cue.BEGINS] = 1e-6
        intents = [0.96 if [name] == verbs[-1:] else 0.01 for name in self.labels.intents]
        return Scores(intents or [1.0], tags, 0.95 if verbs else 0.02, cues)


def _chances(marks, names):
    rows = np.full((len(marks), len(names)), 1e-6, np.float32)
    for row, word in zip(rows, marks, strict=True):
        for name, _, chance in (mark.partition(":") for mark in word):
            if name in names:
                row[names.index(name)] = float(chance or 0.99)
        row[0] = 1 - row[1:].sum()
    return rows


def summary(result):
    """Such as `play jazz: Play genre=jazz`, with a `?` after an intent of low confidence."""
    doubt = "?" * (0 < result.confidence < 0.5)
    slots = "".join(f" {slot.name}={slot.value}" for slot in result.slots)
    return f"{result.text[result.start : result.end]}: {result.intent}{doubt}{slots}"
