"""The paper's word features: true case, then named entities, numeric ones and airport codes."""

import gc
import hashlib
import json
import re
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path

from keras_nlu.annotators.cache import CachedAnnotator, Folder
from keras_nlu.annotators.classes import NUMERIC_ENTITIES, Annotation, Utterances, case_of
from keras_nlu.annotators.rules import numeric_entities
from keras_nlu.annotators.truecaser import Truecaser
from keras_nlu.errors import NLUError
from keras_nlu.files import identity

Recognizer = Callable[[Utterances], Sequence[Sequence[str]]]
"""Gives each word of cased utterances a tag, such as `O`, `B-PER` or `S-GPE`."""

TRUECASER = "google-bert/bert-base-cased"

_REVISION = 1  # part of the cache's key: raise it with any change to the answers
_AIRPORT_CODE = re.compile("[a-z]{3}")
_LABELS_OF = {
    "O": "O CARDINAL ORDINAL PERCENT MONEY QUANTITY DATE TIME",  # the rules find these
    "PERSON": "PER PERSON",
    "LOCATION": "LOC LOCATION",
    "ORGANIZATION": "ORG ORGANIZATION",
    "MISC": "MISC EVENT",
    "GPE": "GPE",
    "FACILITY": "FAC",
    "NATIONALITY": "NORP",
    "PRODUCT": "PRODUCT",
    "WORK_OF_ART": "WORK_OF_ART",
}
_ENTITY_OF = {label: entity for entity, labels in _LABELS_OF.items() for label in labels.split()}


class Pipeline:
    """A cached annotator around any recognizer of named entities, which it loads when needed."""

    def __init__(
        self,
        load_recognizer: Callable[[], Recognizer],
        recognizer_key: object,
        *,
        truecaser: str,
        airport_codes: bool,
        dictionary: str | PathLike[str] | None,
        cache: Folder | None,
    ) -> None:
        if dictionary is not None and not airport_codes:
            raise NLUError("a dictionary only checks airport codes; set airport_codes=True")
        self._load_recognizer = load_recognizer
        self._truecaser = truecaser
        self._airport_codes = airport_codes
        self._dictionary = None if dictionary is None else _read_dictionary(Path(dictionary))
        self._models: tuple[Truecaser, Recognizer] | None = None
        self._cache = cache
        words = None if self._dictionary is None else sorted(self._dictionary)
        settings = [_REVISION, recognizer_key, identity(truecaser), airport_codes, words]
        self._key = hashlib.sha256(json.dumps(settings).encode()).hexdigest()[:16]

    def __call__(self, utterances: Utterances) -> list[list[Annotation]]:
        return CachedAnnotator(self._annotate, self._key, self._cache)(utterances)

    def close(self) -> None:
        """Frees the models. A later call loads them again, if the cache lacks an utterance."""
        self._models = None
        gc.collect()  # Keras layers hold cycles

    def _annotate(self, utterances: Utterances) -> list[list[Annotation]]:
        if self._models is None:
            recognize = self._load_recognizer()
            self._models = Truecaser(self._truecaser), recognize
        truecase, recognize = self._models
        dictionary = truecase.dictionary if self._dictionary is None else self._dictionary
        recased, rows = truecase(utterances), []
        for words, tags in zip(recased, recognize(recased), strict=True):
            entities = map(_merged, tags, numeric_entities(words))
            row = []
            for word, entity in zip(words, entities, strict=True):
                code = word.lower()
                if self._airport_codes and _AIRPORT_CODE.fullmatch(code) and code not in dictionary:
                    entity = "AIRPORT_CODE" if entity not in NUMERIC_ENTITIES[1:] else entity
                row.append(Annotation(_true_case(word), entity))
            rows.append(row)
        return rows


def _merged(tag: str, numeric: str) -> str:
    """A name outranks a number in it. Labels that suit no slot, such as LAW, merge into OTHER."""
    named = _ENTITY_OF.get(re.sub("^[BIESLU]-", "", tag), "OTHER")
    return numeric if numeric != "O" and named in ("O", "MISC", "OTHER") else named


def _true_case(word: str) -> str:
    """`I'd` and `Children's` have an initial capital, though Python calls neither a title."""
    return "INIT_UPPER" if word[:1].isupper() and word[1:].islower() else case_of(word)


def _read_dictionary(path: Path) -> frozenset[str]:
    try:
        return frozenset(path.read_text(encoding="utf-8-sig").lower().split())
    except (OSError, UnicodeDecodeError) as error:
        raise NLUError(
            f"{path}: the dictionary can't be read ({error}); give a UTF-8 file with a word a line"
        ) from error
