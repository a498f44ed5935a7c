"""The features of the paper's Table 1, which the SVM and the CRFs share."""

from collections.abc import Sequence

from keras_nlu.taggers.catalogue import Windows
from keras_nlu.taggers.sentences import Sentence

_AFFIX = 3


def features(sentence: Sentence, windows: Windows) -> list[list[str]]:
    """The names of the features that each word has."""
    words = sentence.words
    kinds = [
        ("word", words, windows.words),
        ("prefix", [word[:_AFFIX] for word in words], (-1, 0)),
        ("suffix", [word[-_AFFIX:] for word in words], windows.suffixes),
    ]
    columns = zip(*sentence.columns, strict=False)
    for kind, column, window in zip(("pos", "lemma"), columns, ((-1, 0), (0, 0)), strict=False):
        kinds.append((kind, list(column), window))
    return [
        [
            "bias",
            *(
                f"{kind}{shift}={_at(values, index + shift)}"
                for kind, values, (first, last) in kinds
                for shift in range(first, last + 1)
            ),
            *(
                f"pair{shift}={_at(words, index + shift)} {_at(words, index + shift + 1)}"
                for shift in windows.pairs
            ),
        ]
        for index in range(len(words))
    ]


def _at(values: Sequence[str], index: int) -> str:
    return values[index] if 0 <= index < len(values) else ""
