"""Values for slots that name a person."""

from collections.abc import Sequence
from random import Random
from statistics import mean

from keras_nlu.training.augmentation.english import Words, english
from keras_nlu.training.augmentation.lexicon import Lexicon

_SLOT_NAMES = frozenset(["contact", "person", "recipient"])
_WORDS_PER_NAME = (
    22  # in a vocabulary. Beyond that share, the words most like a name are often none
)
_MIN_NAMED, _MIN_TITLED = 0.5, 0.03
_RARE, _SURNAME, _TITLE = 0.3, 0.3, 0.15


class People:
    """Knows as names the encoder's words that are most like a few of our own."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, tables = lexicon, english().tables
        self._titles: list[Words] = tables["titles"]
        ours = (name for (name,) in tables["given_names"])
        self._names = lexicon.of_a_kind(ours, 1 + len(lexicon.words) // _WORDS_PER_NAME)

    def fill(self, slot: str, values: Sequence[Words]) -> bool:
        """Whether people are what fills the slot. `Ola's` is no person."""
        names = set(self._names)
        named = mean(words[0].lower() in names and len(words[-1]) > 1 for words in set(values))
        titled = mean((words[0].lower(),) in self._titles for words in values)
        is_called_so = slot.lower().removesuffix("_name") in _SLOT_NAMES
        return is_called_so or named >= _MIN_NAMED or titled > _MIN_TITLED

    def name(self, random: Random) -> str:
        is_rare = random.random() < _RARE
        return self._lexicon.coined(random) if is_rare else random.choice(self._names)

    def in_full(self, words: Words, before: str, random: Random) -> Words:
        """Now and then with a title, or a rare surname."""
        if len(words) < 3 and before not in english().determiners and random.random() < _SURNAME:
            words = (*words, self._lexicon.coined(random))
        if random.random() < _TITLE:
            words = (*random.choice(self._titles), *words[-random.randint(1, 2) :])
        return words
