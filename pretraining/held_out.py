"""The lines that our benchmarks score or train on, none of which may be pretrained on."""

from pathlib import Path

from benchmarks import speech
from benchmarks.corpora import read_corpus
from benchmarks.understanding.tasks import GROUPS, tasks
from keras_nlu import load_dataset
from keras_nlu.data import HOME_TEST, HOME_TRAIN


def held_out_texts(data: Path) -> list[str]:
    corpora = [read_corpus(data, name) for name in ("snips", "atis", "restaurants8k")]
    sets = [split for corpus in corpora for split in corpus if split is not None]
    sets.append(load_dataset([HOME_TRAIN, HOME_TEST]))
    texts = [example.text for examples in sets for example in examples]
    for split in ("dev", "test"):
        texts += [line.text for name in speech.ASSISTANTS for line in speech.lines(name, split)]
        for task in (task for group in GROUPS for task in tasks(data, group, split)):
            texts += [example.text for example in task.train]
            texts += [example.text for _, example in task.lines]
    return texts
