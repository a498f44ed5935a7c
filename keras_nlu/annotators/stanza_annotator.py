"""The paper's word features, with named entities from Stanza."""

from collections.abc import Mapping
from functools import partial
from os import PathLike
from typing import Any

from keras_nlu import extras
from keras_nlu.annotators.cache import Folder
from keras_nlu.annotators.classes import Utterances
from keras_nlu.annotators.pipeline import TRUECASER, Pipeline
from keras_nlu.errors import NLUError
from keras_nlu.files import identity


class StanzaAnnotator(Pipeline):
    """As `BertAnnotator`, with Stanza's English NER, which has OntoNotes's finer classes.

    Args:
        options: Further arguments of `stanza.Pipeline`, such as `package` or `ner_model_path`.
        truecaser, airport_codes, dictionary, cache: As for `BertAnnotator`.
    """

    def __init__(
        self,
        options: Mapping[str, Any] | None = None,
        *,
        truecaser: str = TRUECASER,
        airport_codes: bool = False,
        dictionary: str | PathLike[str] | None = None,
        cache: Folder | None = None,
    ) -> None:
        options = dict(options or {})
        settings = [
            (name, identity(value) if name.endswith("_path") else str(value))
            for name, value in sorted(options.items())
        ]
        super().__init__(
            partial(_Recognizer, options),
            ["stanza", settings],
            truecaser=truecaser,
            airport_codes=airport_codes,
            dictionary=dictionary,
            cache=cache,
        )


class _Recognizer:
    """Hands Stanza the words as they are, so that it gives exactly one tag for each."""

    def __init__(self, options: dict[str, Any]) -> None:
        extras.require("stanza", "the Stanza annotator", "stanza")
        import stanza

        defaults = {"lang": "en", "processors": "tokenize,ner", "logging_level": "ERROR"}
        try:
            self._pipeline = stanza.Pipeline(**defaults | options | {"tokenize_pretokenized": True})
        except Exception as error:  # Stanza's own errors, torch's, the HTTP client's and the disk's
            raise NLUError(
                f"Stanza's NER can't be loaded ({type(error).__name__}: {error}); check your "
                'connection and the options, or use the annotator "bert"'
            ) from error

    def __call__(self, utterances: Utterances) -> list[list[str]]:
        given = [[word.strip() or "_" for word in words] for words in utterances if words]
        sentences = iter(self._pipeline(given).sentences if given else ())
        return [[t.ner for t in next(sentences).tokens] if words else [] for words in utterances]
