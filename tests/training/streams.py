"""A stream of training samples from a few marked lines, with no network."""

import warnings
from random import Random

import numpy as np

import keras_nlu
from keras_nlu import Dataset
from keras_nlu.models.shipped import read_shipped
from keras_nlu.text.pieces import WordPiece
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.stream import Stream
from keras_nlu.training.corpus import OUTSIDE, Corpus
from keras_nlu.training.recipes import UNPRACTISED
from tests.toys import TOY_MODELS, marked

TOKENIZER = keras_nlu.load(TOY_MODELS / "small.tflite")._parser.bundle.tokenizer


def shipped_lexicon():
    shipped = read_shipped()
    tokenizer = Tokenizer(TOKENIZER.characters, WordPiece(shipped.pieces, 2), 0, 1, 64)
    return Lexicon(tokenizer, shipped.table, ["play"])


def stream_of(intents, types=None, patterns=None, rates=UNPRACTISED.augmentation, lexicon=None):
    """`intents` maps each name to its lines. By default the words' vectors are random."""
    examples = tuple(marked(line, name) for name, lines in intents.items() for line in lines)
    with warnings.catch_warnings(action="ignore"):  # of intents with one example
        corpus = Corpus.read(Dataset(examples, patterns=patterns or {}), TOKENIZER.characters)
    table = np.random.default_rng(0).normal(size=(len(TOKENIZER.pieces.ids), 8)).astype("float32")
    lexicon = lexicon or Lexicon(TOKENIZER, table, ["play"])
    return Stream(corpus, types or {}, TOKENIZER.characters, lexicon, [], rates)


def shown(sample):
    parts = (" ".join(w) if slot == OUTSIDE else f"[{' '.join(w)}]" for w, slot in sample.segments)
    return " ".join(filter(None, parts)).replace(" ' ", "'").lower()


def many(make, stream, times=400):
    """The texts that `make` gives for each sample, many times over."""
    random = Random(0)
    made = (make(sample, random) for sample in stream.corpus.samples * times)
    return {shown(sample) for sample in made if sample is not None}
