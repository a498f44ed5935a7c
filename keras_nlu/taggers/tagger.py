"""The one interface of all the taggers, and their file."""

import json
import os
import sysconfig
import zipfile
import zlib
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from keras_nlu import extras
from keras_nlu.data import DataSource, Example, Span, load_dataset
from keras_nlu.data.sources.files import reading
from keras_nlu.errors import NLUError
from keras_nlu.files import check_output, replacing
from keras_nlu.framework import import_keras
from keras_nlu.runtime.labels import SlotLabel
from keras_nlu.taggers.catalogue import NEURAL, SETTINGS, TAGGERS
from keras_nlu.taggers.method import Arrays, Method, Task, byte_array
from keras_nlu.taggers.sentences import Scheme, Tag
from keras_nlu.training.config import Config

FORMAT_VERSION = 1

_LIBRARIES = {"wfst": "pynini", "svm": "sklearn", "crf": "pycrfsuite"}


class Tagger:
    """A trained slot tagger. `Tagger.fit` and `Tagger.load` make one."""

    def __init__(self, name: str, settings: str, scheme: Scheme, arrays: Arrays) -> None:
        self.name = name
        self._settings, self._scheme, self._arrays = settings, scheme, arrays
        self._method = _method(name)(name, SETTINGS.index(settings), arrays)

    @classmethod
    def fit(
        cls,
        name: str,
        data: DataSource,
        seed: int = 0,
        *,
        settings: str = "movies",
        vectors: str | os.PathLike[str] | None = None,
        epochs: int | None = None,
    ) -> "Tagger":
        """Trains the tagger called `name`, one of `TAGGERS`, on the slots of `data`.

        Args:
            settings: `movies` or `atis`: the corpus whose settings to take from the paper.
            vectors: A word2vec or GloVe file, or an encoder whose table serves as word vectors.
                By default, the encoder of the `small` preset.
            epochs: For a neural tagger, in place of the paper's.
        """
        check_request(name, settings, epochs)
        if not (isinstance(seed, int) and 0 <= seed < 2**32):
            raise NLUError(f"the seed must be a whole number from 0 to 2**32 - 1, not {seed!r}")
        examples = load_dataset(data)
        scheme = Scheme.of(examples)
        pairs = [(one, cut) for one in examples if (cut := scheme.sentence(one)).words]
        sentences, tags = [cut for _, cut in pairs], [scheme.targets(*pair) for pair in pairs]
        source = os.fspath(vectors or Config.encoder)
        task = Task(sentences, tags, len(scheme.tags), seed, source, epochs)
        arrays = _method(name).train(name, SETTINGS.index(settings), task)
        return cls(name, settings, scheme, arrays)

    @property
    def weights(self) -> int:
        """How many numbers were learned; for the WFST, its arcs."""
        return self._method.weights

    def tag(self, utterances: Iterable[str | Example]) -> list[tuple[Span, ...]]:
        """The slots of each utterance. Of an `Example`, only the text and columns are read."""
        if isinstance(utterances, str):
            raise NLUError("tag takes a list of utterances; write tag([text])")
        examples = [Example(one) if isinstance(one, str) else one for one in utterances]
        sentences = list(map(self._scheme.sentence, examples))
        tags = iter(self._method.tag([sentence for sentence in sentences if sentence.words]))
        return [self._scheme.spans(one, next(tags)) if one.words else () for one in sentences]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes one `.npz` file, which holds no code."""
        manifest = {
            "tagger_format": FORMAT_VERSION,
            "name": self.name,
            "settings": self._settings,
            "whole_tokens": self._scheme.whole_tokens,
            "tags": self._scheme.tags,
        }
        arrays: dict[str, Any] = {"manifest": byte_array(json.dumps(manifest).encode())}
        arrays |= self._arrays
        check_output(Path(path), ".npz")
        with replacing(Path(path)) as draft:
            np.savez_compressed(draft, **arrays)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Tagger":
        damaged = (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error)
        try:
            with reading(Path(path)), Path(path).open("rb") as file:
                arrays = dict(np.load(file, allow_pickle=False))
            manifest = json.loads(arrays.pop("manifest").tobytes())
            if manifest["tagger_format"] > FORMAT_VERSION:
                raise NLUError(f"{path}: a later keras-nlu wrote this tagger; upgrade the package")
            check_request(manifest["name"], manifest["settings"], None)
            tags = [Tag(slot and SlotLabel(*slot), begins) for slot, begins in manifest["tags"]]
            scheme = Scheme(manifest["whole_tokens"], tags)
            return cls(manifest["name"], manifest["settings"], scheme, arrays)
        except damaged as error:
            raise NLUError(
                f"{path}: this is damaged, or is not a file that Tagger.save wrote"
            ) from error


def check_request(name: str, settings: str, epochs: int | None) -> None:
    """Refuses, before any long work, what `Tagger.fit` can't do."""
    if name not in TAGGERS:
        raise NLUError(f'there is no tagger "{name}"; choose one of: {", ".join(TAGGERS)}')
    if settings not in SETTINGS:
        raise NLUError(f"settings must be {' or '.join(SETTINGS)}, not {settings!r}")
    Config(epochs=epochs)
    if name == "wfst" and sysconfig.get_platform() != "linux-x86_64" and not find_spec("pynini"):
        raise NLUError(
            'the tagger "wfst" needs pynini, which pip has only for x86-64 Linux; build it '
            "from its source, or choose another tagger"
        )
    if name not in NEURAL:
        extras.require("taggers", f'the tagger "{name}"', _LIBRARIES[name.partition("-")[0]])


def _method(name: str) -> type[Method]:
    """Each family is imported when it is needed, since each has a heavy library of its own."""
    if name in NEURAL:
        import_keras(f'the tagger "{name}"')
    family = "neural" if name in NEURAL else name.partition("-")[0]
    method: type[Method] = getattr(import_module(f"keras_nlu.taggers.{family}"), family.title())
    return method
