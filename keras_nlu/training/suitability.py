"""Warns where the data doesn't suit an encoder's tokenizer."""

import warnings

from keras_nlu.errors import NLUWarning
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.corpus import OUTSIDE, Corpus, warn_about

_MULTILINGUAL_PIECES = 100_000
_MAX_UNKNOWN = 0.1
_MAX_SPLIT = 0.25  # an English encoder splits about 3% of English words and half of Spanish ones


def warn_about_fit(corpus: Corpus, tokenizer: Tokenizer, encoder: str) -> None:
    warn_about(
        f"these examples are over the limit of {tokenizer.max_pieces} pieces, so their ends are "
        "left out; shorten them, or raise Config.max_pieces",
        [example.origin for example in corpus.dataset if tokenizer(example.text).truncated],
    )
    # Slots hold names, which any encoder splits, so only the words around them tell the language.
    pieces = [
        tokenizer.pieces(tokenizer.characters.fold(word))
        for sample in corpus.samples[:: 1 + len(corpus.samples) // 2_000]
        for words, slot in sample.segments
        for word in words
        if slot == OUTSIDE and word[0].isalpha()
    ]
    unknown = sum(tokenizer.pieces.unknown_id in ids for ids in pieces)
    split = sum(len(ids) > 1 for ids in pieces)
    if unknown > _MAX_UNKNOWN * len(pieces) or (
        unknown + split > _MAX_SPLIT * len(pieces)
        and len(tokenizer.pieces.ids) < _MULTILINGUAL_PIECES
    ):
        warnings.warn(
            f"the encoder ({encoder}) lacks {(unknown + split) / len(pieces):.0%} of this data's "
            "words, so it was probably made for another language or script. Use "
            'preset="multilingual", and for an edge model pass the result as its teacher',
            NLUWarning,
            stacklevel=2,
        )
