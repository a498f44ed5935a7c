"""The pieces of the shipped encoder, in order of worth."""

from collections import Counter
from collections.abc import Sequence

from keras_nlu.text.pieces import WordPiece
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.corpus import Sample
from keras_nlu.training.distillation.vocabulary import StudentVocabulary

_TYPICAL_SIZE = 19_000  # about what is left of the vocabulary in a file of 1 MB


def ranked_pieces(teacher: Tokenizer, samples: Sequence[Sample]) -> list[str]:
    """The alphabet, the pieces that people say to assistants, then the rest in BERT's order."""
    said = Counter(teacher.characters.fold(word) for sample in samples for word in sample.words)
    return StudentVocabulary.rank(teacher, ["a"], said.elements()).pieces


def tokenizers(pieces: Sequence[str], teacher: Tokenizer) -> list[Tokenizer]:
    """A user's model keeps only a start of `pieces`, so most utterances are read that way."""
    return [
        Tokenizer(teacher.characters, WordPiece(pieces[:size], 2), 0, 1, teacher.max_pieces)
        for size in (_TYPICAL_SIZE, _TYPICAL_SIZE, len(pieces))
    ]
