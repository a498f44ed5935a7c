"""What `fit` was asked for, checked before anything slow is imported."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from keras_nlu.data import Dataset
from keras_nlu.data.files import read_text
from keras_nlu.errors import NLUError
from keras_nlu.files import check_output
from keras_nlu.runtime.values import TYPES
from keras_nlu.text.characters import Characters
from keras_nlu.text.unicode import build_characters, whole_tokens
from keras_nlu.training.config import Config
from keras_nlu.training.corpus import Corpus, warn_about


@dataclass(frozen=True)
class Request:
    corpus: Corpus
    validation: Dataset | None
    config: Config
    seed: int
    types: Mapping[str, str]
    unlabelled: Sequence[str] = ()

    @classmethod
    def check(
        cls,
        data: Dataset,
        validation: Dataset | None,
        config: Config,
        seed: int,
        types: Mapping[str, str] | None = None,
        unlabelled: str | os.PathLike[str] | Iterable[str] | None = None,
    ) -> "Request":
        if not hasattr(seed, "__index__") or not 0 <= seed < 2**32:
            raise NLUError(f"the seed must be a whole number from 0 to 2**32 - 1, not {seed!r}")
        if config.backup is not None:
            check_output(Path(config.backup) / "backup.npz", ".npz")
        corpus = Corpus.read(data, word_rule(config))
        return cls(
            corpus,
            validation,
            config,
            int(seed),
            _types(corpus, types or {}),
            _utterances(() if unlabelled is None else unlabelled),
        )


def word_rule(config: Config) -> Characters:
    return whole_tokens(build_characters()) if config.recipe == "paper" else build_characters()


def _types(corpus: Corpus, given: Mapping[str, str]) -> dict[str, str]:
    names = sorted({slot.name for slot in corpus.labels.slots})
    if not isinstance(given, Mapping):
        raise NLUError(f"types must be a dict from slot names to types, not {given!r}")
    for name in given:
        if name not in names:
            raise NLUError(f'types names the slot "{name}"; the data has: {", ".join(names)}')
    types = {**corpus.dataset.types, **given}
    for name, kind in types.items():
        if kind not in TYPES:
            raise NLUError(f'the slot "{name}" has the type "{kind}"; use: {", ".join(TYPES)}')
    warn_about(
        "no example marks a slot of this name, so its list or type is not used",
        sorted({*types, *corpus.dataset.lists} - set(names)),
    )
    return {name: types[name] for name in names if name in types}


def _utterances(source: str | os.PathLike[str] | Iterable[str]) -> list[str]:
    if isinstance(source, str | os.PathLike):
        source = read_text(Path(source)).split("\n")
    texts = list(source)
    if not all(isinstance(text, str) for text in texts):
        raise NLUError("unlabelled must be a list of strings, or a text file with one on each line")
    return [text for text in texts if text.strip()]
