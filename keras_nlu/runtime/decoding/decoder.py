"""From the network's tags to the slots of one request."""

from collections.abc import Collection, Sequence
from datetime import datetime
from math import exp, prod
from typing import NamedTuple

import numpy as np

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.confidence import calibrate
from keras_nlu.runtime.decoding.entries import (
    Reading,
    boundaries,
    propose_matches,
    read_span,
    weighted_matches,
)
from keras_nlu.runtime.decoding.lattice import Lattice
from keras_nlu.runtime.decoding.names import may_be_a_title, may_be_garbled, propose_names
from keras_nlu.runtime.decoding.search import Path, Span, best_path
from keras_nlu.runtime.decoding.sounds import Sounds
from keras_nlu.runtime.decoding.typed import propose_values
from keras_nlu.runtime.decoding.unread import misheard_words, missed_values, missed_words, stretches
from keras_nlu.runtime.labels import own_tags, tag_weights
from keras_nlu.runtime.multipliers import multiplied
from keras_nlu.runtime.network import LIKELY, TINY, Doubles, Floats, Query
from keras_nlu.runtime.result import Slot
from keras_nlu.runtime.typed_slots import TypedValues
from keras_nlu.text.lists import Match

_WHEN = ("time", "date", "period", "duration")
UNDECIDED_FACTOR = 0.45


class Decoded(NamedTuple):
    spans: list[Span]
    slots: tuple[Slot, ...]
    unlisted: tuple[Slot, ...]
    unread: tuple[tuple[int, int], ...]
    chance: float
    """That these are the right spans, before calibration."""
    factor: float
    """The product of the readings' factors."""
    is_whole: bool
    """Whether nothing is unread, refused, unresolved, or a time that the intent never had."""


class Decoder:
    """One utterance's search. Making one proposes the candidates, and `decode` chooses.

    Args:
        allowed: The slots that the intent had in training.
        penalty: What each word pays, in nats, for being in another slot.
        retracted: The words that the speaker took back, which are in no slot.
        conditions: The words of a condition or an exception, in which lists have no say.
    """

    def __init__(
        self,
        bundle: Bundle,
        query: Query,
        tags: Floats,
        now: datetime | None,
        allowed: tuple[int, ...],
        penalty: float,
        retracted: Sequence[int] = (),
        conditions: Sequence[int] = (),
    ) -> None:
        self._bundle, self._query, self._tags, self._allowed = bundle, query, tags, allowed
        self._retracted, self._conditions = retracted, conditions
        utterance, counts = query.utterance, bundle.slot_counts
        self.typed = TypedValues(bundle, utterance, now) if bundle.resolved_slots else None
        self.readings: dict[Span, Reading] = {}
        self._undecided: Collection[Span] = ()
        weighted, between = [], set[int]()
        if query.matches and (bundle.patterns or any(bundle.lists.listed)):
            weighted = weighted_matches(bundle, query, tags, {*retracted, *conditions})
            between = boundaries(bundle, query.matches)
        costs = [0.0] * len(bundle.labels.slots) if counts is None else counts.costs
        self.lattice = lattice = Lattice(self._weighed(weighted, penalty), costs, between)
        propose_matches(lattice, bundle, weighted)
        if self.typed is not None and bundle.typed_bounds is not None:
            propose_values(lattice, bundle, utterance, self.typed, bundle.typed_bounds)
        if bundle.phonetics is not None:
            propose_names(lattice, bundle, utterance)

    def _weighed(self, weighted: Sequence[tuple[Match, float]], penalty: float) -> Doubles:
        """The tags' probabilities, given the intent, the lists and the CRF."""
        bundle, constants = self._bundle, self._bundle.constants
        tags = np.fmax(self._tags, TINY, dtype=np.float64)
        if not bundle.argmax:
            own = own_tags(tags.shape[1], self._allowed)
            lifts = np.add.reduce(tags[:, 1:], 1) / (tags @ own + TINY)
            weights = np.outer(lifts.clip(1, constants.max_own_lift) - 1, own)
            tags *= weights + tag_weights(tags.shape[1], self._allowed, penalty)
        if (counts := bundle.slot_counts) is not None:
            for word, before in enumerate(self._query.utterance.words[:-1], 1):
                if before in counts.joiners:
                    repeating = np.equal(counts.costs, 0)
                    tags[word, 1::2] += constants.next_item * repeating * tags[word, 2::2]
        for (index, start, end, _), weight in weighted:
            lift = exp(weight * (constants.for_slot - constants.for_bounds / (end - start)))
            for slot in bundle.labels.slots_by_list[index] if weight else ():
                tags[start:end, 2 * slot + 1 : 2 * slot + 3] *= lift
        for word in self._retracted:
            tags[word, 1:] = TINY * tags[word, 0]
        if bundle.crf is not None:
            tags = bundle.crf.marginals(tags)
        tags /= np.add.reduce(tags, 1, keepdims=True)
        return np.fmax(tags, TINY, tags)

    def decode(self) -> Decoded:
        bundle, utterance = self._bundle, self._query.utterance
        path = self._best_path()
        slots, unlisted, factor, fits = [], [], 1.0, True
        held, unread = set(self._retracted), set[int]()
        unfilled = set(self._allowed).difference(span[2] for span in path.spans)
        for span, chance in path.spans.items():
            reading = self.readings.get(span) or read_span(bundle, utterance, span)
            if reading.value is None and self._is_undecided(span, unfilled):
                reading = reading._replace(factor=UNDECIDED_FACTOR)
            confidence = calibrate(chance, bundle.slot_calibration)
            label, words = bundle.labels.slots[span[2]], range(span[0], span[1])
            held.update(words)
            factor *= reading.factor
            if bundle.resolved_slots.get(span[2]) in _WHEN and self._is_new(span, path):
                fits = False  # a program that never had to read it would act without it
            if not reading.fits:
                fits, is_closed = False, bundle.lists.entries[label.name].closed
                if is_closed:
                    unlisted.append(self._slot(span[2], Reading(*span[:2]), confidence))
                    if reading.value is None:
                        unread.update(words)
                        continue
                unread.update(word for word in words if not reading.start <= word < reading.end)
                confidence *= bundle.constants.unlisted_factor
            slots.append(self._slot(span[2], reading, confidence * reading.factor))
        filled = tuple(slots)
        if self.typed is not None:
            filled = self._with_values(self.typed, filled, held, unread)
        if bundle.multipliers:
            filled = tuple(multiplied(slot, bundle.multipliers) for slot in filled)
        unread.update(word for word in self._conditions if word not in held)
        if bundle.labels.slots:
            unread.update(missed_words(bundle, self._query, self._tags, self.lattice.outside, held))
        if not bundle.sounded_slots.isdisjoint(unfilled):  # a word may be the missing entry
            has_entry = any(span[2] in bundle.sounded_slots for span in path.spans)
            unread.update(misheard_words(bundle, utterance, self._tags, held, has_entry))
        return Decoded(
            list(path.spans),
            filled,
            tuple(unlisted),
            stretches(utterance, unread) if unread else (),
            path.chance,
            factor,
            fits and not unread and all(slot.resolved for slot in filled),
        )

    def _is_new(self, span: Span, path: Path) -> bool:
        """Whether the intent never had the slot in training, or no example had two of it."""
        slot, counts = span[2], self._bundle.slot_counts
        is_single = counts is not None and counts.costs[slot] > 0
        again = is_single and sum(other[2] == slot for other in path.spans) > 1
        return again or slot not in self._allowed

    def _is_undecided(self, span: Span, unfilled: Collection[int]) -> bool:
        """Whether words that are no entry may be a misheard one, or belong in another slot."""
        bundle, query = self._bundle, self._query
        return span[2] in bundle.sounded_slots and (
            span[2] not in self._allowed
            or span in self._undecided
            or may_be_garbled(bundle, query.utterance, span)
            or may_be_a_title(bundle, query, span, unfilled)
        )

    def repaired(self) -> str:
        """The text, with each entry that is chosen by its sound in the place of its words."""
        text, spans = self._query.utterance.text, self._query.utterance.spans
        for span in reversed(self._best_path().spans):
            if span in self.readings and (phrase := self.readings[span].phrase):
                text = text[: spans[span[0]][0]] + phrase + text[spans[span[1] - 1][1] :]
        return text

    def _best_path(self) -> Path:
        bundle, lattice, utterance = self._bundle, self.lattice, self._query.utterance
        if bundle.argmax:
            tops = lattice.tags.max(1).tolist()
            return Path(
                {one: prod(tops[one[0] : one[1] + 1]) for one in lattice.tagged}, prod(tops)
            )
        if slots := [slot for slot in self._allowed if slot in bundle.sounded_slots]:
            ignored = {*self._retracted, *self._conditions}
            sounds = Sounds(lattice, bundle, self._query)
            self.readings, self._undecided = sounds.propose(slots, ignored), sounds.undecided
        if bundle.slot_counts is not None and lattice.scores:
            lattice.charge_repeats(bundle.slot_counts, utterance.words)
        return best_path(lattice.scores, len(utterance.words))

    def _slot(self, slot: int, reading: Reading, confidence: float) -> Slot:
        utterance, (name, role, group) = self._query.utterance, self._bundle.labels.slots[slot]
        start, end = utterance.spans[reading.start][0], utterance.spans[reading.end - 1][1]
        text, value = utterance.text[start:end], reading.value
        if value is None:
            value = self._bundle.tokenizer.characters.visible(text)
        return Slot(name, text, value, start, end, confidence, role, group)

    def _with_values(
        self, typed: TypedValues, slots: tuple[Slot, ...], held: set[int], unread: set[int]
    ) -> tuple[Slot, ...]:
        """Resolves the typed slots, and adds to `held` and `unread` the words that bear on them."""
        bundle = self._bundle
        if any(slot.name in bundle.types for slot in slots):
            slots, used, left = typed.resolve(slots, self._retracted)
            held |= used
            unread.update(word for first, last in left for word in range(first, last))
        types = {kind for slot, kind in bundle.resolved_slots.items() if slot in self._allowed}
        outside = enumerate(self._tags[:, 0].tolist())
        expected = {word for word, chance in outside if chance < LIKELY and word not in held}
        if types or expected:
            unread.update(missed_values(typed.mentions(), types, expected, held))
        return slots
