"""Reads an utterance as the answer to a question about some slots."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from math import exp, prod
from typing import NamedTuple

from keras_nlu.runtime import values
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.conversation.cues import LIKELY, share_of, words_with
from keras_nlu.runtime.decoding import TINY, Found
from keras_nlu.runtime.entries import is_frame
from keras_nlu.runtime.labels import slot_tags
from keras_nlu.runtime.network import Cue, Floats, Query, Scores
from keras_nlu.text.characters import SYMBOL
from keras_nlu.text.lists import Value

MAX_VALUE_WORDS = 16
SURE = 0.9
_LEAST = 1e-4


class Answer(NamedTuple):
    chance: float
    """That the utterance is an answer at all."""
    tags: Floats
    """Each tag's probability, given that it is."""
    slots: set[int]
    """The expected slots that it fills."""


class Answering:
    """The search in one utterance, whose tags have the probabilities `tags`."""

    def __init__(
        self, bundle: Bundle, query: Query, scores: Scores, tags: Floats, now: datetime
    ) -> None:
        assert bundle.conversation is not None and scores.cues is not None
        self._bundle, self._rules, self._now = bundle, bundle.conversation, now
        self._query, self._tags, self._cues = query, tags, scores.cues
        self._in_scope, self._cued = scores.in_scope, share_of(scores.cues, Cue.ANSWER)
        self._wanted = 1 - share_of(scores.cues, Cue.DISMISSAL)
        self._retracted = set(words_with(scores.cues, Cue.RETRACTED))
        inside: list[float] = tags[:, 1:].sum(1).tolist()
        some = max(1 - prod(1 - min(chance, 1) for chance in inside), _LEAST)
        self._in_slots = [min(chance / some, 1.0) for chance in inside]  # given that some word is

    def with_values(self, expected: Sequence[int], found: Sequence[Found]) -> Answer | None:
        """`found` has the slots that the network gives with no question in mind."""
        given = [one for one in found if one.slot in expected]
        run: list[Found] = []
        if all(self._is_unresolved(one) for one in given):
            run = self._known_value(expected, found)
            given = run or given or self._renamed(expected, found)
        if not given:
            return None
        known = [one for one in given if self._is_known(one)]
        chance = self._chance(given, known)
        if run:
            given = known = [self._trimmed(run[0])]
        return self._answer(chance, given, known) if chance > LIKELY else None

    def with_free_text(self, slot: int) -> Answer | None:
        """All the words, but for those at either end that surely only frame an answer."""
        if self._wanted <= LIKELY:
            return None
        framing = (self._tags[:, 0] * self._cues[:, Cue.ANSWER]).tolist()
        words = [word for word, chance in enumerate(framing) if chance <= SURE]
        whole = [Found(slot, words[0], words[-1] + 1) if words else Found(slot, 0, len(framing))]
        return self._answer(self._wanted, whole, whole)

    def _chance(self, given: Sequence[Found], known: Sequence[Found]) -> float:
        """The more of the words are a known value, the less the cues need to say."""
        classify, cued = self._bundle.tokenizer.characters.classify, self._cued
        said = {
            index
            for index, word in enumerate(self._query.utterance.words)
            if index not in self._retracted and classify(word[:1]) != SYMBOL
        }
        covered = said.intersection(w for one in known for w in range(one.start, one.end))
        evidence = len(covered) / max(len(said), 1)
        if not self._bundle.labels.intents:  # then no request is a new one
            outside = min(self._tags.item(one.start, 0) for one in given)
            cued = max(cued, self._in_scope * (1 - outside))
        elif evidence < 1:
            evidence *= 1 - self._in_scope
        odds = max(cued, _LEAST) / max(1 - cued, _LEAST) * exp(self._rules.for_fitting * evidence)
        return self._wanted * odds / (1 + odds)

    def _known_value(self, expected: Sequence[int], found: Sequence[Found]) -> list[Found]:
        """The longest run of words that is a value of an expected slot, if there is one."""
        best, best_rank = None, (0, 0.0)
        for slot in expected:
            taken = self._retracted.union(
                *(range(one.start, one.end) for one in found if not self._may_become(one, slot))
            )
            for one in self._runs(slot):
                size = one.end - one.start
                if size < best_rank[0] or not taken.isdisjoint(range(one.start, one.end)):
                    continue
                rank = size, self._mass(slot, one)
                if rank > best_rank and self._is_known(one):
                    best, best_rank = one, rank
        return [] if best is None else [best]

    def _runs(self, slot: int) -> Iterator[Found]:
        for match in self._query.matches:
            if slot in self._bundle.labels.slots_by_list[match.list_index]:
                yield Found(slot, match.start, match.end)
        if slot in self._bundle.resolved_slots:
            count = len(self._tags)
            for size in range(min(count, MAX_VALUE_WORDS), 0, -1):
                yield from (Found(slot, start, start + size) for start in range(count - size + 1))

    def _trimmed(self, one: Found) -> Found:
        """A word that adds nothing to the value stays where the user's labels put it."""
        value = self._value(one)
        for left, right in ((1, 0), (0, 1)):
            while value is not None and one.end - one.start > 1:
                shorter = Found(one.slot, one.start + left, one.end - right)
                dropped = one.start if left else shorter.end
                if self._in_slots[dropped] > LIKELY or self._value(shorter) != value:
                    break
                one = shorter
        return one

    def _renamed(self, expected: Sequence[int], found: Sequence[Found]) -> list[Found]:
        """Values that the network gave another slot or none, with no request to go by."""
        untyped = [slot for slot in expected if slot not in self._bundle.resolved_slots]
        if untyped and not found and self._cued > LIKELY:
            one = self._likeliest_words()
            slot = max(untyped, key=lambda slot: self._mass(slot, one))
            words = self._query.utterance.words[one.start : one.end]
            is_value = not is_frame(self._bundle, self._bundle.labels.slots[slot].name, words)
            return [one._replace(slot=slot)] * is_value  # which `please` is not
        renamed: list[Found] = []
        for one in found if untyped else ():
            slot = max(untyped, key=lambda slot: self._mass(slot, one))
            if self._is_close(one, slot) or (self._cued > LIKELY and not self._is_known(one)):
                start = one.start
                if renamed and renamed[-1].slot == slot and renamed[-1].end == start:
                    start = renamed.pop().start
                renamed.append(Found(slot, start, one.end))
        return renamed

    def _likeliest_words(self) -> Found:
        """The word that is likeliest to be in a slot, with neighbours that are half as likely."""
        chances, top = self._in_slots, max(self._in_slots)
        start = end = chances.index(top)
        while start and chances[start - 1] > top / 2:
            start -= 1
        while end + 1 < len(chances) and chances[end + 1] > top / 2:
            end += 1
        return Found(0, start, end + 1)

    def _may_become(self, one: Found, slot: int) -> bool:
        is_request = self._cued <= LIKELY and not self._bundle.labels.intents
        return not is_request or self._is_close(one, slot)

    def _is_close(self, one: Found, slot: int) -> bool:
        return self._mass(one.slot, one) < self._mass(slot, one) * exp(self._rules.for_expected)

    def _mass(self, slot: int, words: Found) -> float:
        rows = self._tags[words.start : words.end, 2 * slot + 1 : 2 * slot + 3]
        return max(float(sum(rows.ravel().tolist())), TINY)

    def _is_unresolved(self, one: Found) -> bool:
        return one.slot in self._bundle.resolved_slots and not self._is_known(one)

    def _is_known(self, one: Found) -> bool:
        """Whether a list, training, a pattern or the slot's type has these words as a value."""
        holders = self._bundle.labels.slots_by_list
        return self._value(one) is not None or any(
            (match.start, match.end) == (one.start, one.end)
            and one.slot in holders[match.list_index]
            for match in self._query.matches
        )

    def _value(self, one: Found) -> Value | None:
        kind, utterance = self._bundle.resolved_slots.get(one.slot), self._query.utterance
        if kind is None:
            return None
        words = [word.lower() for word in utterance.words[one.start : one.end]]
        return values.resolve(kind, words, utterance.spans[one.start : one.end], self._now)

    def _answer(self, chance: float, given: Sequence[Found], known: Sequence[Found]) -> Answer:
        tags = self._tags.copy()
        for one in given:
            tags[one.start : one.end] = 0
            for word, tag in enumerate(slot_tags(one.slot, one.end - one.start), one.start):
                tags[word, tag] = 1 if one in known else self._in_slots[word]
        return Answer(chance, tags, {one.slot for one in given})
