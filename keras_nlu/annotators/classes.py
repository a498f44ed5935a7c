"""The classes that a word can have, and what an annotator is."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from keras_nlu.errors import NLUError

CASES = ("LOWER", "UPPER", "INIT_UPPER", "O")
NUMERIC_ENTITIES = ("O", "NUMBER", "ORDINAL", "PERCENT", "MONEY", "DURATION", "TIME", "DATE")
ENTITIES = (
    *NUMERIC_ENTITIES,
    "PERSON",
    "LOCATION",
    "ORGANIZATION",
    "MISC",
    "GPE",  # a city, a state or a country
    "FACILITY",
    "NATIONALITY",
    "PRODUCT",
    "WORK_OF_ART",
    "AIRPORT_CODE",
    "OTHER",
)

Utterances = Sequence[Sequence[str]]


class Annotation(NamedTuple):
    """The features of one word."""

    case: str
    """One of `CASES`. `O` is for mixed case, as in McVey, and for words without letters."""
    entity: str
    """One of `ENTITIES`. `O` is for a word outside any entity."""


class Annotator(Protocol):
    """Any callable that takes utterances, as words, and gives an `Annotation` for each word."""

    def __call__(self, utterances: Utterances, /) -> Sequence[Sequence[Annotation]]: ...


def case_of(word: str) -> str:
    """The class of `word` as it is written."""
    if word.islower():
        return "LOWER"
    if word.isupper():
        return "UPPER"
    return "INIT_UPPER" if word.istitle() else "O"


def class_indices(
    annotator: Annotator, utterances: Utterances
) -> list[tuple[list[int], list[int]]]:
    """For each utterance, its words' indices in `CASES` and in `ENTITIES`."""
    return [
        ([CASES.index(case) for case, _ in row], [ENTITIES.index(entity) for _, entity in row])
        for row in checked_answer(annotator, utterances)
    ]


def checked_answer(annotator: Annotator, utterances: Utterances) -> list[list[Annotation]]:
    """What `annotator` says of `utterances`, refused unless it is one known pair a word."""
    name = f"the annotator {getattr(annotator, '__name__', type(annotator).__name__)}"
    answer = annotator(utterances)
    if not _has_length(answer, len(utterances)):
        raise NLUError(
            f"{name} gave {_size(answer, 'rows')} for {len(utterances)} utterances; it must "
            "return a list with one list of annotations for each utterance"
        )
    rows = []
    for words, row in zip(utterances, answer, strict=True):
        if not _has_length(row, len(words)):
            raise NLUError(
                f"{name} gave {_size(row, 'annotations')} for the {len(words)} words of "
                f'"{" ".join(words)}"; it must give a list with one for each word'
            )
        for word, pair in zip(words, row, strict=True):
            if not (_has_length(pair, 2) and pair[0] in CASES and pair[1] in ENTITIES):
                raise NLUError(
                    f'{name} gave {pair!r} for "{word}" in "{" ".join(words)}"; give an '
                    f"Annotation whose case is one of {', '.join(CASES)} and whose entity is one "
                    f"of {', '.join(ENTITIES)}"
                )
        rows.append([Annotation(*pair) for pair in row])
    return rows


def _has_length(value: object, length: int) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str) and len(value) == length


def _size(value: object, unit: str) -> str:
    return f"{len(value)} {unit}" if isinstance(value, list | tuple) else type(value).__name__
