"""The lines that our benchmarks score or train on, none of which may be pretrained on."""

from pathlib import Path

from benchmarks import speech
from benchmarks.corpora import read_corpus
from keras_nlu import load_dataset
from keras_nlu.data import HOME_TEST, HOME_TRAIN


def held_out_texts(data: Path) -> list[str]:
    corpora = [read_corpus(data, name) for name in ("snips", "atis", "hint3", "restaurants8k")]
    sets = [split for corpus in corpora for split in corpus if split is not None]
    sets += [*map(speech.training_data, speech.ASSISTANTS), load_dataset([HOME_TRAIN, HOME_TEST])]
    lines = [
        line
        for name in speech.ASSISTANTS
        for split in ("dev", "test")
        for line in speech.lines(name, split)
    ]
    return [example.text for examples in sets for example in examples] + [x.text for x in lines]
