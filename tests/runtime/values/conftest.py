from datetime import datetime

import pytest

from keras_nlu.runtime import values
from keras_nlu.text.unicode import build_characters


@pytest.fixture(scope="session")
def value_of():
    """Resolves a text from the words and offsets that the parser would pass."""
    characters = build_characters()

    def resolve(kind, text, now=datetime(2030, 5, 15, 10)):
        spans = list(characters.words(text))
        return values.resolve(kind, characters.folded_words(text), spans, now)

    return resolve
