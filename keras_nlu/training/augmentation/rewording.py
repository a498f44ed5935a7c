"""Other ways to make the same request, so that a new wording isn't taken for a new request."""

from collections import defaultdict
from random import Random

from keras_nlu.training.augmentation.english import (
    PARTICLES,
    Tokens,
    english,
    plain,
    segments_of,
    tokens_of,
)
from keras_nlu.training.augmentation.frames import details, fill
from keras_nlu.training.augmentation.free_text import FreeText
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.usage import Usage
from keras_nlu.training.corpus import OUTSIDE, Sample
from keras_nlu.training.recipes import Augmentation

_PLACE_AND_TIME = frozenset(["in", "at", "on", "for"])
_JOINS: tuple[list[str], ...] = ([], [], [","], ["so"], ["and"])


class Rewording:
    """`free_text` has the slots that may hold anything, so that nothing is put after them.
    `dates` has those that need no preposition.
    """

    def __init__(
        self,
        usage: Usage,
        lexicon: Lexicon,
        rates: Augmentation,
        free_text: frozenset[int],
        dates: frozenset[int],
    ) -> None:
        self._usage, self._rates = usage, rates
        self._english, self._free_text = english(), free_text
        self._dates, self._texts = dates, FreeText(lexicon)
        self._undoing = {intent for intent in usage.uses if usage.is_undoing(intent)}
        self._tables = self._english.tables
        # An aside means something here if it is a slot's value, or all that some example is about.
        whole = {use.topics for uses in usage.uses.values() for use in uses if use.topics}
        self._asides = [
            words
            for words in self._tables["asides"]
            if words not in usage.values and usage.topics_of(plain(words)) not in whole
        ]
        # Phrases such as `in the kitchen` that end some of an intent's examples, or begin them.
        self._details: dict[int | None, list[Tokens]] = defaultdict(list)
        for intent, uses in usage.uses.items():
            for use in uses:
                for phrase in details(use.tokens):
                    if self._is_detail(phrase) and self._can_move(phrase, use.tokens):
                        self._details[intent].append(phrase)

    def rearranged(self, sample: Sample, random: Random) -> Sample:
        """Now and then, `sample` with a detail from another example, or one of its own moved."""
        tokens, phrases = tokens_of(sample), self._details[sample.intent]
        if not phrases or random.random() >= self._rates.detail:
            return sample
        while tokens and tokens[-1].key in (".", "?", "!"):
            tokens = tokens[:-1]
        phrase = random.choice(phrases)
        own = [one for one in details(tokens) if one[-1].slot == phrase[-1].slot]
        if own:
            if len(own) > 1 or not self._is_detail(own[0]) or not self._can_move(own[0], tokens):
                return sample
            phrase, start = own[0], _start_of(own[0], tokens)
            tokens = tokens[:start] + tokens[start + len(phrase) :]
        phrase = tuple(token._replace(segment=-2) for token in phrase)
        place = random.choice([0, len(tokens), len(tokens), len(tokens)])
        others = [one for one in details(tokens) if self._is_detail(one)]
        if others and random.random() < 0.4:
            place = _start_of(random.choice(others), tokens)
        return sample._replace(segments=segments_of(tokens[:place] + phrase + tokens[place:]))

    def reworded(self, sample: Sample, random: Random) -> Sample:
        """Now and then, `sample` with another verb or another frame."""
        tokens, rates = tokens_of(sample), self._rates
        if random.random() < rates.synonym:
            tokens = self._other_verb(tokens, sample.intent, random)
        return self.reframed(sample._replace(segments=segments_of(tokens)), random)

    def reframed(self, sample: Sample, random: Random) -> Sample:
        """Now and then, an order or a question with another opening: `why don't you`."""
        if random.random() >= self._rates.frame:
            return sample
        return sample._replace(segments=segments_of(self._reframed(tokens_of(sample), random)))

    def with_aside(self, sample: Sample, random: Random) -> Sample:
        """Now and then, `sample` after or before something that changes nothing: `no rush`."""
        tokens = tokens_of(sample)
        while tokens and random.random() < self._rates.aside:
            aside = random.choice(self._asides)
            if random.random() < 0.5:
                made = self._texts.made("aside", random)
                known = self._usage.topics_of(plain(made)) & self._usage.topics
                aside = aside if known - self._english.verbs else made
            if random.random() < 0.55 or tokens[-1].slot in self._free_text:
                tokens = plain([*aside, *random.choice(_JOINS)]) + tokens
            else:
                tokens += plain([*random.choice(([], [], [","], ["because"])), *aside])
        return sample._replace(segments=segments_of(tokens))

    def _other_verb(self, tokens: Tokens, intent: int | None, random: Random) -> Tokens:
        order, verbs = self._english.order(tokens), self._tables["verbs"]
        if order is None:
            return tokens
        groups = [*verbs["general"], *verbs["distinct"]]
        if intent in self._undoing:
            groups = [verbs["undoing"]]
        elif order.rest and not PARTICLES.isdisjoint([order.rest[0].key, order.rest[-1].key]):
            groups = groups[:1]  # `put on` may be `switch on`, but not `include on`
        verb = random.choice(
            [v for group in groups if (order.verb,) in group for v in group] or [()]
        )
        if not verb or verb[0] in self._usage.refused_verbs:
            return tokens
        if self._usage.intents_with(verb[0], self._usage.topics_of(order.rest)) - {intent}:
            return tokens
        if order.rest[:1] and order.rest[0].key in (*self._english.prepositions, "me"):
            verb = verb[:1]
        return (*order.lead_in, *plain(verb), *order.rest)

    def _reframed(self, tokens: Tokens, random: Random) -> Tokens:
        (frame,) = random.choice(self._tables["requests"])
        if (order := self._english.order(tokens)) is not None:
            trailing = not frame[-1].startswith("{") and tokens[-1].slot in self._free_text
            return tokens if trailing else fill(frame, order, {}) or tokens
        if self._english.is_question(tokens) and not self._english.lead_in(tokens):
            return plain(random.choice(self._tables["inquiries"])) + tokens
        return tokens

    def _is_detail(self, phrase: Tokens) -> bool:
        if phrase[0].slot == OUTSIDE:
            return phrase[0].key in _PLACE_AND_TIME
        return phrase[0].slot in self._dates

    def _can_move(self, phrase: Tokens, tokens: Tokens) -> bool:
        """Whether `phrase` is whole: `on the hall` is not, in `turn on the hall light`."""
        start = _start_of(phrase, tokens)
        order, after = self._english.order(tokens), tokens[start + len(phrase) :][:1]
        if order is not None and start == len(order.lead_in) + 1:
            return False
        return (
            not after
            or after[0].slot in self._dates
            or (after[0].key in self._english.prepositions or after[0].key in (".", "?", "!", ","))
        )


def _start_of(phrase: Tokens, tokens: Tokens) -> int:
    return next(at for at in range(len(tokens)) if tokens[at : at + len(phrase)] == phrase)
