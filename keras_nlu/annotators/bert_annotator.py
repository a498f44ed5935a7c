"""The paper's word features from two BERT models, with no torch."""

from functools import partial
from itertools import accumulate
from os import PathLike

from keras_nlu.annotators.bert import Bert
from keras_nlu.annotators.cache import Folder
from keras_nlu.annotators.classes import Utterances
from keras_nlu.annotators.pipeline import TRUECASER, Pipeline
from keras_nlu.files import identity


class BertAnnotator(Pipeline):
    """Restores true case, then finds named entities in the recased text with a BERT tagger.

    Args:
        ner: A BERT for token classification, as a Hugging Face name or a folder.
        truecaser: A cased BERT with its pretraining head, given likewise.
        airport_codes: Whether a three-letter word outside the dictionary is an `AIRPORT_CODE`.
        dictionary: A file of English words for that check. By default, the truecaser's own.
        cache: The folder that keeps the annotations. See `CachedAnnotator`.
    """

    def __init__(
        self,
        ner: str = "dslim/bert-base-NER",
        *,
        truecaser: str = TRUECASER,
        airport_codes: bool = False,
        dictionary: str | PathLike[str] | None = None,
        cache: Folder | None = None,
    ) -> None:
        super().__init__(
            partial(_Recognizer, ner),
            ["bert", identity(ner)],
            truecaser=truecaser,
            airport_codes=airport_codes,
            dictionary=dictionary,
            cache=cache,
        )


class _Recognizer:
    """Gives each word the tag of its first piece."""

    def __init__(self, name: str) -> None:
        self._bert = Bert(name)
        self._kernel, self._bias = self._bert.head(
            "token classification", "classifier.weight", "classifier.bias"
        )

    def __call__(self, utterances: Utterances) -> list[list[str]]:
        split = [list(map(self._bert.pieces, words)) for words in utterances]
        pieces = [[piece for word in words for piece in word] for words in split]
        places = [[0, *accumulate(map(len, words))][:-1] for words in split]
        tags = self._bert.config["id2label"]
        return [
            [tags[str(best)] for best in (states @ self._kernel.T + self._bias).argmax(axis=-1)]
            for states in self._bert.states(pieces, places)
        ]
