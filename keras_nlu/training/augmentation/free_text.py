"""Values for slots that may hold anything: messages, reminders and titles."""

from collections.abc import Sequence
from random import Random
from statistics import mean

from keras_nlu.annotators.rules import annotate
from keras_nlu.training.augmentation.english import Words, english, tokens_of, words_of
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.typed_values import spoken_value
from keras_nlu.training.corpus import Sample

_MIN_WORDS, _MIN_CLAUSES = 3, 0.6
_MAX_AMOUNTS = 0.4
_QUOTED = 0.35  # of tasks


def looks_free(values: Sequence[Words]) -> bool:
    """Whether a slot with no type holds clauses, as a message does and a title doesn't."""
    language = english()
    telling = language.auxiliaries | {"i", "we", "you"}
    clauses = [
        (len(words) > 1 and words[0].lower() in language.verbs)
        or not telling.isdisjoint(map(str.lower, words[:-1]))
        for words in values
    ]
    return (
        len(values) > 1 and mean(map(len, values)) >= _MIN_WORDS and mean(clauses) >= _MIN_CLAUSES
    )


def title_share(values: Sequence[Words]) -> float:
    """The share of values with small words in them, as titles have, if they are not amounts."""
    if mean(any(annotate(words)[1]) for words in values) > _MAX_AMOUNTS:
        return 0.0
    small = english().function_words
    return mean(len(words) > 1 and not small.isdisjoint(map(str.lower, words)) for words in values)


class FreeText:
    """A message may quote the data's `own` examples and `others`, and a task the own orders:
    `remind me to call Tom` calls nobody."""

    def __init__(
        self, lexicon: Lexicon, own: Sequence[Sample] = (), others: Sequence[Sample] = ()
    ) -> None:
        self._lexicon, self._others, self._english = lexicon, [*own, *others], english()
        orders = filter(None, (self._english.order(tokens_of(sample)) for sample in own))
        self._orders = [(verb, *(token.word for token in rest)) for _, verb, rest in orders]
        self._tables = self._english.tables["free_text"]

    def like(self, words: Words, before: str, random: Random) -> Words:
        """A text that can stand where `words` do, after the word `before`."""
        first = words[0].lower()
        if before == "to" or (first in self._english.verbs and before not in ("saying", "say")):
            kind = "task"
        else:
            kind = "topic" if before in ("about", "of", "for") else "message"
        if kind == "message" and random.random() < 0.25:
            made = tuple(random.choice(self._others).words)
        elif kind == "task" and self._orders and random.random() < _QUOTED:
            made = min(random.choices(self._orders, k=2), key=len)
        else:
            made = self.made(kind, random)
        while kind != "topic" and random.random() < 0.2:
            joins = [("and",)] if kind == "task" else [("and",), ("but",), ("so",), (), (",",)]
            made += random.choice(joins) + self.made(kind, random)
        return made or words

    def title(self, words: Words, before: str, random: Random) -> Words:
        """A title in place of `words`. It begins with an article only where they do."""
        articles = ("the", "a", "an")
        if words[0].lower() in articles and before not in articles:
            return (words[0], *self.made("name_of_thing", random))
        return self.made(random.choice(["title", "name_of_thing"]), random)

    def made(self, kind: str, random: Random) -> Words:
        return self.filled(random.choice(self._tables[kind]), random)

    def filled(self, frame: Words, random: Random) -> Words:
        return tuple(word for part in frame for word in self._filled(part, random))

    def _filled(self, part: str, random: Random) -> Words:
        name, brace, _ = part.removeprefix("{").partition("}")
        if not brace:
            return (part,)
        if name == "word" or (name in ("name", "noun") and random.random() < 0.4):
            return (self._lexicon.any(random),)
        if name == "name":
            return tuple(random.choice(self._tables["name"]))
        if name == "noun":
            return tuple(random.choice(self._english.tables["words"]["noun"]))
        if name == "verb":
            return tuple(random.choice(self._english.tables["verbs"]["distinct"])[0])
        return words_of(spoken_value(name, random))
