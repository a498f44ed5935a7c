"""Utterances that are close to an example and ask for something else, or for nothing.

From `set an alarm for seven` come `don't set an alarm for seven`, `cancel my alarm`, `did you set
an alarm`, `rename the alarm` and `set a table for seven`. A form that the data has for the same
things is never made: with a CancelAlarm intent, no cancelled alarm is out of scope.
"""

from collections.abc import Mapping, Sequence
from random import Random

from keras_nlu.training.augmentation.conversation.turns import unfinished
from keras_nlu.training.augmentation.english import (
    PARTICLES,
    Order,
    Token,
    Tokens,
    Words,
    english,
    plain,
    segments_of,
    tokens_of,
)
from keras_nlu.training.augmentation.frames import details, fill
from keras_nlu.training.augmentation.lexicon import Lexicon
from keras_nlu.training.augmentation.statements import denied
from keras_nlu.training.augmentation.usage import MIN_TOPICS, Usage
from keras_nlu.training.corpus import OUTSIDE, Sample

_TRIES = 8
_LIKE_ACTIONS = 8

_FORMS = {
    "refusal": ("negation", "cancellation"),
    "cancellation": ("switching_off", "cancellation"),
    "question": ("question",),
}
"""The forms in the user's examples that rule each kind out."""
_NEGATED = ("negation", "refusal", "opposite")  # one word turns each, as the detector can see
_MAYBE_NEGATED = ("cancellation", "question", "remark", "denial")
_ABOUT_FAULTS = ("fix", "repair", "report", "broken", "working", "problem", "complain")
_WORD_KINDS = ("state", "happened", "trouble")
_FOR_TOPICS = ("negation", "denial", "cancellation", "other_action", "other_thing", "other_topic")


class NearMisses:
    """`weights` says how often each kind is made."""

    def __init__(self, usage: Usage, lexicon: Lexicon, weights: Mapping[str, float]) -> None:
        self._usage, self._lexicon, self._english = usage, lexicon, english()
        self._tables = self._english.tables
        self._kinds = {intent: self._allowed(intent, weights) for intent in usage.uses}
        self._known = {self._keys(use.tokens) for uses in usage.uses.values() for use in uses}
        self._nouns = [noun for noun in self._tables["words"]["noun"] if self._is_new(noun[0])]
        groups = self._tables["verbs"]["distinct"]
        firsts = [group[0][0] for group in groups]
        self._like_actions = {
            verb: [groups[place] for place in lexicon.ranked(verb, firsts)[:_LIKE_ACTIONS]]
            for verb in usage.verbs
        }
        self._opposites = _both_ways(self._tables["opposites"])
        self._directions = _both_ways(self._tables["directions"])
        lexicon.prepare(word for words in usage.words.values() for word in sorted(words))

    def __call__(self, sample: Sample, random: Random) -> Sample | None:
        """A near miss of `sample`, which keeps its slots, unless none can safely be made."""
        kinds, tokens = self._kinds[sample.intent], tokens_of(sample)
        for kind in random.choices(list(kinds), list(kinds.values()), k=_TRIES) if kinds else ():
            made = self._make(kind, sample.intent, tokens, random)
            if made and self._keys(made) not in self._known:
                negated = kind in _NEGATED or (None if kind in _MAYBE_NEGATED else False)
                return Sample(
                    segments_of(made), None, in_scope=False, tagged=False, negated=negated
                )
        return None

    def _allowed(self, intent: int | None, weights: Mapping[str, float]) -> dict[str, float]:
        usage = self._usage
        barred = {k for k, forms in _FORMS.items() if usage.is_owned(forms[-1], intent)}
        if usage.is_topic(intent):
            barred |= weights.keys() - _FOR_TOPICS
        if usage.topic_share < MIN_TOPICS:
            barred.add("other_topic")  # orders have other kinds
        else:  # a help desk is asked how to do things, and told what hasn't happened
            barred |= {"supposition", "denial"}
        if usage.share(intent, lambda use: "question" in use.forms):
            barred.add("supposition")
        if usage.share(intent, lambda use: "negation" in use.forms):
            barred.add("denial")
        if usage.share(intent, lambda use: "negation" in use.forms) > 0.25:
            barred |= {"negation", "refusal"}
        if not usage.words[intent].isdisjoint(_ABOUT_FAULTS):
            barred.add("remark")
        return {kind: weight for kind, weight in weights.items() if kind not in barred}

    def _make(self, kind: str, intent: int | None, tokens: Tokens, random: Random) -> Tokens | None:
        order = self._english.order(tokens)
        if kind == "opposite":
            return order and self._opposite(intent, tokens, random)
        if kind == "other_thing":
            return self._other_thing(intent, tokens, order, random)
        if kind == "other_topic":
            return self._other_topic(intent, tokens, random)
        if kind == "denial":
            words = self._usage.topics_of(token for token in tokens if token.slot == OUTSIDE)
            is_said = self._usage.has_form("negation", words or self._usage.topics_of(tokens))
            return None if is_said else denied(tokens, random)
        if kind == "supposition" and order and (order.verb,) in self._tables["seeking"]:
            return None
        (frame,) = random.choice(self._tables["near_misses"][kind])
        parts = self._parts(kind, intent, tokens, order, random)
        if (made := fill(frame, order, parts)) is None:
            return None
        # What the frame is about: its object, and not the time or place that goes with it.
        about = next((parts[n] for n in ("thing", "value", "rest") if _has(frame, n)), None)
        topics = self._object(about)
        # A frame with none of the three, such as `did you {do}`, is about the order itself.
        if about and any(self._usage.has_form(form, topics) for form in _FORMS.get(kind, ())):
            return None
        if kind == "other_action" and not self._is_other(parts["other"], intent, topics):
            return None
        if kind == "negation" and self._is_undone(frame, intent):
            return None
        return made

    def _parts(
        self, kind: str, intent: int | None, tokens: Tokens, order: Order | None, random: Random
    ) -> dict[str, Tokens]:
        """What a frame's placeholders may stand for. Those that the sample lacks are empty."""
        verbs, own = self._tables["verbs"], self._english.direct_object(tokens)
        things = [own] if own and random.random() < 0.3 else self._usage.things[intent]
        thing = random.choice(things or [()])
        taken = {token.slot for token in thing}
        phrases = [phrase for phrase in details(tokens) if phrase[-1].slot not in taken]
        detail = random.choice(phrases or [()])
        return {
            "thing": thing,
            "detail": detail,
            "value": tuple(token for token in detail if token.slot != OUTSIDE),
            "rest": self._rest(order, undoing=kind == "cancellation") if order else (),
            "undo": plain(random.choice(verbs["undoing"])),
            "other": plain(random.choice(self._other_action(order, random))),
            **{name: plain(random.choice(self._tables["words"][name])) for name in _WORD_KINDS},
            "noun": plain(random.choice(self._nouns or [()])),
        }

    def _other_action(self, order: Order | None, random: Random) -> list[Words]:
        """Often one that the encoder finds like the order's own, as `email` is like `call`."""
        like = self._like_actions.get(order.verb) if order and random.random() < 0.45 else None
        return list(random.choice(like or self._tables["verbs"]["distinct"]))

    def _rest(self, order: Order, undoing: bool) -> Tokens:
        """What follows the verb, fit to follow another: `up an alarm` becomes `the alarm`."""
        rest = order.rest
        while rest and (rest[0].key in self._english.prepositions or rest[0].key in ("me", "us")):
            rest = rest[1:]
        if rest and rest[-1].key in PARTICLES:
            rest = rest[:-1]
        swaps = {"a": "the", "an": "my", "some": "the"}
        if undoing and order.verb in ("add", "put", "save", "stick"):
            swaps |= {"to": "from", "on": "from", "onto": "from"}
        return tuple(token._replace(word=swaps.get(token.key, token.word)) for token in rest)

    def _object(self, tokens: Tokens | None) -> frozenset[str]:
        """The topic of the last word of the first thing in `tokens`."""
        head = None
        for token in tokens or ():
            if self._usage.topics_of([token]):
                head = token
            elif head is not None:
                break
        return self._usage.topics_of([head] if head else [])

    def _is_other(self, verb: Tokens, intent: int | None, topics: frozenset[str]) -> bool:
        """Whether no example uses `verb`, or one like it, for this intent or these things."""
        words = tuple(token.word for token in verb)
        group = next(group for group in self._tables["verbs"]["distinct"] if words in group)
        return bool(topics) and not any(
            first in self._usage.words[intent]
            or self._usage.intents_with(first, topics)
            # `call` and `message` take any name, though the data may mark it with another slot.
            or (first in self._usage.verbs and any(topic.startswith("[") for topic in topics))
            for first, *_ in group
        )

    def _is_said(self, word: str, topics: frozenset[str]) -> bool:
        """Whether an example about one of `topics` has `word` or a synonym of it."""
        like = (word, *self._english.synonyms.get(word, ()))
        return any(self._usage.intents_with(other, topics) for other in like)

    def _is_undone(self, frame: Words, intent: int | None) -> bool:
        """Whether `quit playing jazz` and its like may be an intent of their own."""
        stops = frame[0] in ("quit", "forget") or frame[:2] == ("no", "more")
        return stops and "cancellation" not in self._kinds[intent]

    def _opposite(self, intent: int | None, tokens: Tokens, random: Random) -> Tokens | None:
        """`unlock the doors`, where the data only locks them."""
        start, opposites = self._english.lead_in(tokens), self._opposites
        places = [
            place
            for place, token in enumerate(tokens)
            if token.key in opposites
            and (token.key not in ("on", "off") or tokens[start].key in ("turn", "switch"))
        ]
        if not places and all(token.slot == OUTSIDE for token in tokens):
            opposites, last = self._directions, len(unfinished(tokens)) - 1
            places = [place for place in (start, last) if tokens[place].key in opposites]
        if not places:
            return None
        place = places[0]
        word = random.choice(opposites[tokens[place].key])
        topics = self._object(tokens[start + 1 :])
        if word in ("off", "stop", "disable", "deactivate"):
            if "cancellation" not in self._kinds[intent]:
                return None
        elif word in ("on", "start") and not any(topic.startswith("[") for topic in topics):
            return None  # an intent that starts things has many verbs for it
        if not topics or word in self._usage.words[intent]:
            return None
        if self._is_said(word, topics):
            return None
        return (*tokens[:place], *plain([word]), *tokens[place + 1 :])

    def _other_thing(
        self, intent: int | None, tokens: Tokens, order: Order | None, random: Random
    ) -> Tokens | None:
        """`set a table for seven`: one of the intent's things, if no slot, gives way to another."""
        own = {thing[-1].key for thing in self._usage.things[intent]} - {""}
        places = [(a, b) for a, b in self._english.things(tokens) if tokens[b - 1].key in own]
        if not places:
            return None
        start, end = places[0]
        slot_before = any(token.slot != OUTSIDE for token in tokens[:start])
        if order and order.verb in self._usage.open_verbs and not slot_before:
            return None  # `play the table` may name a song
        listed = self._nouns and random.random() < 0.75
        noun = random.choice(self._nouns) if listed else (self._lexicon.any(random),)
        if noun[0] in self._lexicon.neighbours(tokens[end - 1].key) or not self._is_new(noun[0]):
            return None
        tail = tokens[end:] if random.random() < 0.5 else ()
        if not own.isdisjoint(token.key for token in (*tokens[:start], *tail)):
            return None
        return (*tokens[:start], *plain(noun), *tail)

    def _other_topic(self, intent: int | None, tokens: Tokens, random: Random) -> Tokens | None:
        """`a haircut for my order`, from `a refund for my order`: every keyword gives way."""
        usage, keywords = self._usage, self._usage.keywords[intent]
        topics = usage.topics_of(tokens)
        if keywords.isdisjoint(topics) or any(token.slot != OUTSIDE for token in tokens):
            return None
        left = topics - keywords
        if any(use.topics and use.topics <= left for use in usage.uses[intent]):
            return None  # the rest of the sentence is enough to ask for the intent
        made: list[Token] = []
        for token in tokens:
            if usage.topic(token) not in keywords:
                made.append(token)
                continue
            if token.key in self._english.verbs:
                words = random.choice(self._other_action(None, random))
                is_other = self._is_other(plain(words), intent, topics)
                if not is_other or self._is_said(words[0], topics):
                    return None
            elif self._nouns and random.random() < 0.4:
                words = random.choice(self._nouns)
            else:
                words = (self._lexicon.any(random),)
            if words[0] in self._lexicon.neighbours(token.key) or not self._is_new(words[0]):
                return None
            made += plain(words)
        return tuple(made)

    def _is_new(self, word: str) -> bool:
        return self._usage.topics_of(plain([word])).isdisjoint(self._usage.topics)

    def _keys(self, tokens: Tokens) -> Words:
        """An utterance without its politeness, punctuation and slot values."""
        kept = [t for t in tokens[self._english.lead_in(tokens) :] if t.word[0].isalnum()]
        return tuple(dict.fromkeys(token.key or self._usage.topic(token) for token in kept))


def _both_ways(pairs: Sequence[Words]) -> dict[str, list[str]]:
    both = [*pairs, *(pair[::-1] for pair in pairs)]
    return {word: [b for a, b in both if a == word] for word, _ in both}


def _has(frame: Words, name: str) -> bool:
    return any(word.startswith(f"{{{name}}}") for word in frame)
