"""Just enough English grammar to find the order in an example, and the things that it is about."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources
from itertools import takewhile
from typing import Any, NamedTuple

import yaml

from keras_nlu.training.corpus import OUTSIDE, Sample, Segment

Words = tuple[str, ...]

_WORD = re.compile(r"\{\w+\}s?|[^\W\d_]+|\d+|\S")
_ENGLISH_SHARE = 0.3  # English data has over 0.45 of its words in our tables, and Spanish 0.1
PARTICLES = frozenset(["on", "off", "up", "down", "out", "back"])
_NOT_ASKING = (["do", "not"], ["check", "in"], ["check", "out"], ["check", "off"])
_BEFORE_OBJECT = PARTICLES | {"me", "us", "all"}
_DOUBLES_ITS_END = re.compile(r"[^aeiou]*[aeiou][bdgmnpt]|begin|forget|reset|unplug|transfer")


def words_of(text: str) -> Words:
    """The words of a line of our own tables. A `{placeholder}` is one word."""
    return tuple(_WORD.findall(text))


def is_plain_word(word: str) -> bool:
    """Whether it stays one word with more letters on it, which a Chinese character doesn't."""
    return word.isascii() and word.isalpha()


class Token(NamedTuple):
    """A word of a sample, with the place of its segment, so that neighbouring slots stay apart."""

    word: str
    slot: int = OUTSIDE
    segment: int = -1

    @property
    def key(self) -> str:
        """The word as the tables have it, or nothing for a word of a slot."""
        return self.word.lower().replace("’", "'") if self.slot == OUTSIDE else ""


Tokens = tuple[Token, ...]


def tokens_of(sample: Sample) -> Tokens:
    segments = enumerate(sample.segments)
    return tuple([Token(word, slot, place) for place, (words, slot) in segments for word in words])


def plain(words: Sequence[str]) -> Tokens:
    return tuple(map(Token, words))


def segments_of(tokens: Sequence[Token]) -> tuple[Segment, ...]:
    segments: list[Segment] = []
    before = None
    for word, slot, place in tokens:
        here = (slot, -1 if slot == OUTSIDE else place)
        start = segments.pop().words if here == before else ()
        segments.append(Segment((*start, word), slot))
        before = here
    return tuple(segments)


class Order(NamedTuple):
    """`could you | turn | the fan on`"""

    lead_in: Tokens
    verb: str
    rest: Tokens


@dataclass(frozen=True)
class English:
    tables: Mapping[str, Any]
    """`english.yml`, with each list of phrases as a list of `Words`."""
    verbs: frozenset[str]
    synonyms: Mapping[str, Words]
    """For a verb that is an action of its own, the others that mean the same."""
    irregular: Mapping[str, Words]
    determiners: frozenset[str]
    prepositions: frozenset[str]
    pronouns: frozenset[str]
    auxiliaries: frozenset[str]
    question_words: frozenset[str]
    function_words: frozenset[str]

    def is_language_of(self, samples: Sequence[Sample]) -> bool:
        keys = [t.key for sample in samples for t in tokens_of(sample) if t.key.isalpha()]
        known = sum(key in self.function_words or key in self.verbs for key in keys)
        return known > _ENGLISH_SHARE * len(keys)

    def lead_in(self, tokens: Tokens) -> int:
        """How many words of politeness come first."""
        done = 0
        while done < len(tokens) and (starting := self._lead_ins.get(tokens[done].key)):
            keys = tuple(token.key for token in tokens[done:])
            if not (sizes := [len(words) for words in starting if keys[: len(words)] == words]):
                break
            done += max(sizes)
        return done

    @cached_property
    def _lead_ins(self) -> dict[str, list[Words]]:
        """By their first words."""
        phrases = [*self.tables["lead_ins"], (",",)]
        return {first: [p for p in phrases if p[0] == first] for first, *_ in phrases}

    def order(self, tokens: Tokens) -> Order | None:
        """The parts of an utterance that begins with its verb."""
        start = self.lead_in(tokens)
        verb, following = (*(token.key for token in tokens[start : start + 2]), "", "")[:2]
        if not verb.isalpha() or verb in self.function_words:
            return None
        if verb not in self.verbs and following not in ("the", "my", "a", "an", "me", "this"):
            return None
        end = len(tokens)
        while tokens[end - 1].key in (".", "?", "!", ",", "please", "thanks"):
            end -= 1
        return Order(tokens[:start], verb, tokens[start + 1 : end])

    def is_question(self, tokens: Tokens) -> bool:
        """Whether it asks something. `can you` and its like begin an order, not a question."""
        keys = [token.key for token in tokens[self.lead_in(tokens) :]][:3]
        if keys[:1] == ["don"] or keys[:2] in _NOT_ASKING:
            return False
        asking = bool(keys) and (keys[0] in self.auxiliaries or keys[0] in self.question_words)
        return asking or any(tuple(keys[: len(words)]) == words for words in self.tables["asking"])

    def things(self, tokens: Tokens) -> Iterator[tuple[int, int]]:
        """The bounds of the words after each determiner, as `kitchen lights` in `the ... off`."""
        for start, token in enumerate(tokens, 1):
            end = start
            while token.key in self.determiners and self._is_content(tokens[end : end + 1]):
                end += 1
            if start < end <= start + 4:
                yield start, end

    def direct_object(self, tokens: Tokens) -> Tokens:
        """The thing that follows an order's verb at once, or after `on`, `up` or `me`."""
        rest = order.rest if (order := self.order(tokens)) else ()
        start = next((at for at, token in enumerate(rest) if token.key not in _BEFORE_OBJECT), 0)
        if rest[start:] and rest[start].key in self.determiners:
            first, end = next(self.things(rest[start:]), (0, 0))
            return rest[start:][first:end] if first == 1 else ()
        # With no determiner, as in `cruise control`, a slot's value is more likely a name.
        return tuple(
            takewhile(lambda t: t.slot == OUTSIDE and self._is_content((t,)), rest[start:])
        )

    def inflect(self, verb: str, form: str) -> str:
        """`form` is `do`, `doing`, `did` or `done`."""
        if form == "do":
            return verb
        if form != "doing" and verb in self.irregular:
            return self.irregular[verb][form == "done"]
        stem = verb + verb[-1] if _DOUBLES_ITS_END.fullmatch(verb) else verb
        if form == "doing":
            return re.sub("(?<=[^e])e$", "", stem) + "ing"
        return re.sub("(?<=[^aeiou])y$", "i", stem).removesuffix("e") + "ed"

    def _is_content(self, tokens: Tokens) -> bool:
        return any(
            token.slot != OUTSIDE or (token.key.isalpha() and token.key not in self.function_words)
            for token in tokens
        )


@cache
def english() -> English:
    tables = _split(
        yaml.safe_load(resources.files(__package__).joinpath("english.yml").read_bytes())
    )
    groups = [*tables["verbs"]["general"], *tables["verbs"]["distinct"], tables["verbs"]["undoing"]]
    closed = {
        name: frozenset(word for (word,) in tables[name])
        for name in ("determiners", "prepositions", "pronouns", "auxiliaries", "question_words")
    }
    others = (word for (word,) in tables["other_function_words"])
    return English(
        tables,
        frozenset(verb[0] for group in groups for verb in group),
        {v[0]: tuple(w[0] for w in group) for group in tables["verbs"]["distinct"] for v in group},
        {verb: tuple(forms) for verb, *forms in tables["irregular"]},
        function_words=frozenset(others).union(*closed.values()),
        **closed,
    )


def _split(table: Any) -> Any:
    """Turns each string of phrases with commas between them into a list of `Words`."""
    if isinstance(table, str):
        return [words_of(phrase) for phrase in table.split(",")]
    if isinstance(table, list):
        return list(map(_split, table))
    return {name: _split(value) for name, value in table.items()}
