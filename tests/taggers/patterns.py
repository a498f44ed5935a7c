"""A pattern that no tagger can learn from single words, and word vectors for it."""

from itertools import permutations

import numpy as np

from tests.toys import marked

CITIES = ["oslo", "paris", "rome", "new york", "lima", "cairo"]
TEMPLATES = [
    "fly from [{}](origin) to [{}](target)",
    "fly to [{}](target) from [{}](origin)",
    "please go to [{}](target) from [{}](origin) now",
    "a trip from [{}](origin) to [{}](target) , and then i would like to stay a week",
]
_ALL = [marked(line.format(*pair), "Fly") for pair in permutations(CITIES, 2) for line in TEMPLATES]
TEST = _ALL[::7]
TRAIN = [example for example in _ALL if example not in TEST]
WORDS = sorted({word for example in _ALL for word in example.text.split()})
TABLE = np.random.default_rng(0).normal(size=(len(WORDS), 12)).astype(np.float32)


def glove_text():
    rows = zip(WORDS, TABLE, strict=True)
    return "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in rows)
