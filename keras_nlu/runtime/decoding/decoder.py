"""Chooses a tag for each word."""

from collections.abc import Iterable, Sequence

import numpy as np

from keras_nlu.runtime.constants import SlotCounts
from keras_nlu.runtime.decoding.paths import (
    Chain,
    Found,
    best_path,
    log_scores,
    mended,
    path_score,
    slots_of,
)
from keras_nlu.runtime.labels import Labels
from keras_nlu.runtime.network import Floats

MAX_BEGINNINGS = 8  # tried for one slot, which bounds the time that a long text takes
TIE = 1e-3  # nats


class Decoder:
    """Finds the most probable tag sequence in which every inside tag follows its own slot.

    With `argmax`, each word takes its best tag instead. With `counts`, a slot pays for repeating.
    """

    def __init__(
        self,
        labels: Labels,
        transitions: Floats | None = None,
        argmax: bool = False,
        counts: SlotCounts | None = None,
    ) -> None:
        self._argmax, self._counts = argmax, counts
        self._seen = [frozenset(slots) for slots in labels.intent_slots]
        self._unseen = np.ones((len(self._seen), labels.num_tags), np.float32)
        for row, slots in zip(self._unseen, labels.intent_slots, strict=True):
            row[[0, *(2 * slot + part for slot in slots for part in (1, 2))]] = 0
        self._chain = None if transitions is None else Chain(transitions)
        self._transitions = None if self._chain is None else self._chain.transitions

    def __call__(
        self,
        probabilities: Floats,
        intent: int,
        penalty: float,
        words: Sequence[str] = (),
        seams: Sequence[int] = (),
    ) -> tuple[list[Found], list[float]]:
        """The slots, and the probability of each word's tag, from `(words, tags)` probabilities.

        Each word pays `penalty` for a slot that the intent never had in training. At the
        words in `seams`, a slot may begin again for nothing.
        """
        moves, best = self._transitions, None
        if self._argmax or moves is None:
            # Each word's best tag is the best path whenever that path is valid and pays nothing.
            path = probabilities.argmax(1).tolist()
            found = slots_of(mended(path) if self._argmax else path)
            if found is not None:
                slots = {one.slot for one in found}
                best = path if slots <= self._seen[intent] else None
                pays = len(slots) < len(found) and self._pays_for_repeats(path, slots)
                if self._argmax or (best and not pays):
                    return found, list(map(probabilities.item, range(len(path)), path))
        scores = log_scores(probabilities) - penalty * self._unseen[intent]
        if self._chain is not None:
            probabilities = self._chain.marginals(scores)
            path = probabilities.argmax(1).tolist()
            # If the doubts add up to less than a half, this path has most of the probability.
            if len(path) - sum(map(probabilities.item, range(len(path)), path)) < 0.49:
                best = path
        first = path = best or best_path(scores, moves)
        if self._counts is not None:
            path = self._with_fewer_repeats(path, scores, words, seams, self._counts)
        found = slots_of(path)
        assert found is not None
        chances = list(map(probabilities.item, range(len(path)), path))
        for word, (tag, before) in enumerate(zip(path, first, strict=True)):
            if before & 1 and tag == before + 1:  # two slots were joined, so either tag is right
                chances[word] += probabilities.item(word, before)
        return found, chances

    def _pays_for_repeats(self, path: list[int], slots: Iterable[int]) -> bool:
        counts = self._counts
        return counts is not None and any(
            counts.costs[slot] and path.count(2 * slot + 1) > 1 for slot in slots
        )

    def _with_fewer_repeats(
        self,
        path: list[int],
        scores: Floats,
        words: Sequence[str],
        seams: Sequence[int],
        counts: SlotCounts,
    ) -> list[int]:
        """For each slot that `path` repeats, tries each beginning as the only one that is free."""
        moves = self._transitions
        for slot, cost in enumerate(counts.costs):
            begin = 2 * slot + 1
            if not cost or path.count(begin) < 2:
                continue
            costs = np.full(len(path), cost, np.float32)
            for index, word in enumerate(words):
                if word in counts.joiners:  # two words, for "and the lamp"
                    costs[index + 1 : index + 3] = counts.joined_costs[slot]
            for seam in seams:
                costs[seam] = 0
            # Where the slot can't begin again, a beginning is evidence that it goes on.
            trials, scores = [], scores.copy()
            begins, insides = scores[:, begin], scores[:, begin + 1]
            either = np.logaddexp(begins, insides)
            for index in (0, *seams):
                either[index] = insides[index]
            insides[:] = either
            for start in [word for word, tag in enumerate(path) if tag == begin][:MAX_BEGINNINGS]:
                trial = scores.copy()
                trial[:, begin] -= costs
                trial[start, begin] = scores[start, begin]
                best = best_path(trial, moves)
                trials.append((path_score(best, trial, moves), best, trial))
            # An earlier beginning wins a tie, whatever rounding has done to the sums.
            top = max(score for score, _, _ in trials)
            _, path, scores = next(trial for trial in trials if trial[0] > top - TIE)
        return path
