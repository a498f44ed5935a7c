"""Cuts a text into its requests."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, Protocol

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.constants import Conversation
from keras_nlu.runtime.conversation.cues import (
    LIKELY,
    beginnings,
    heeded_tags,
    inside_matches,
    share_of,
)
from keras_nlu.runtime.network import Cue, Floats, Network, Query, Scores
from keras_nlu.runtime.queries import read_query
from keras_nlu.text.tokenizer import CHARACTERS_PER_PIECE


class Part(NamedTuple):
    """A stretch of the text, scored alone. Its words' spans are into the whole text."""

    start: int
    end: int
    query: Query
    scores: Scores


class Cut(NamedTuple):
    """The joining words, if there are any, are those from `end` up to `start`."""

    end: int
    """The word after the earlier request's last."""
    start: int
    """The later request's first word."""
    chance: float


class Judge(Protocol):
    """What the parser makes of a part."""

    def is_answer(self, part: Part) -> bool: ...

    def confidence(self, part: Part) -> float: ...


class Cutter:
    """The search in one text. `expected` has the slots that were asked for."""

    def __init__(
        self, bundle: Bundle, network: Network, text: str, expected: Sequence[int], judge: Judge
    ) -> None:
        assert bundle.conversation is not None
        self._bundle, self._rules, self._network = bundle, bundle.conversation, network
        self._text, self._expected, self._judge = text, expected, judge
        self._reach = bundle.tokenizer.max_pieces * CHARACTERS_PER_PIECE
        self._scored: dict[tuple[int, int], Part] = {}
        self._confidences: dict[tuple[int, int], float] = {}

    def parts(self, whole: Part) -> list[Part]:
        """The requests of `whole`. A text that is too long is read in windows that overlap."""
        done: list[Part] = []
        unfinished, window = None, whole  # a request that runs past its window is `unfinished`
        while True:
            parts = self._split(window)
            is_last = not window.query.utterance.truncated or self._ends_in_free_text(parts[-1])
            if unfinished is not None and (is_last or len(parts) > 1):
                parts[0], unfinished = unfinished._replace(end=parts[0].end), None
            if is_last:
                return [*done, *parts]
            if len(parts) > 1:
                done += parts[:-1]
                start = parts[-1].start
            else:
                if unfinished is None and window.query.utterance.words:
                    unfinished = window
                start = self._middle(window)
            (window,) = self._score([(start, whole.end)])
            self._scored.clear()
            self._confidences.clear()

    def _middle(self, window: Part) -> int:
        spans = window.query.utterance.spans
        if len(spans) > 1:
            return spans[len(spans) // 2][0]
        seen = self._text[window.start : window.start + self._reach]
        return window.start + next(self._bundle.tokenizer.characters.words(seen), (0, len(seen)))[1]

    def _ends_in_free_text(self, part: Part) -> bool:
        tags = part.scores.tags
        return len(tags) > 0 and any(
            tags.item(-1, 2 * slot + 2) > LIKELY for slot in self._bundle.text_slots
        )

    def _split(self, whole: Part) -> list[Part]:
        """Drops the weakest cut that its parts don't bear out, until none is left to drop."""
        cues = whole.scores.cues
        if cues is None or not may_be_cut(self._rules, cues):
            return [whole]
        utterance = whole.query.utterance
        spans, cuts = utterance.spans, possible_cuts(self._bundle, self._rules, whole, cues)
        while cuts:
            starts = [spans[0][0], *(spans[cut.start][0] for cut in cuts)]
            ends = [spans[cut.end - 1][1] for cut in cuts]
            ends.append(whole.end if utterance.truncated else spans[-1][1])
            parts = self._score(list(zip(starts, ends, strict=True)))
            sides = zip(cuts, pairwise(parts), strict=True)
            failed = [cut for cut, pair in sides if not self._stands(cut, cues, *pair)]
            if not failed:
                # A part that is too long is the next window, and is cut then.
                return [
                    piece
                    for part in parts
                    for piece in ([part] if part.query.utterance.truncated else self._split(part))
                ]
            cuts.remove(min(failed, key=lambda cut: cut.chance))
        return [whole]

    def _stands(self, cut: Cut, cues: Floats, before: Part, after: Part) -> bool:
        for part, edge in ((before, cut.end - 1), (after, cut.start)):
            is_known = part.scores.in_scope >= self._bundle.threshold
            if not is_known and cues.item(edge, Cue.UNREAD) > self._rules.unread[0]:
                return False  # a condition stays with its request
            # Values with no action are the rest of a list, unless they were asked for.
            if _is_values(part) and (
                not self._judge.is_answer(part) or (part is after and self._fills(before))
            ):
                return False
        _, needed = self._rules.joined_cut if cut.end < cut.start else self._rules.unjoined_cut
        if cut.chance >= needed:
            return True
        # Half of a request is seldom a sure one, so two sure parts make up for a weak cue.
        weaker = min(map(self._confidence, (before, after)))
        return _odds(cut.chance) * _odds(weaker) ** 2 >= _odds(needed)

    def _confidence(self, part: Part) -> float:
        """Kept, since every cut is judged again each time that another is dropped."""
        if (bounds := (part.start, part.end)) not in self._confidences:
            self._confidences[bounds] = self._judge.confidence(part)
        return self._confidences[bounds]

    def _fills(self, part: Part) -> bool:
        tags = part.scores.tags
        return _is_values(part) or any(
            tags[:, 2 * slot + 1].max() > LIKELY for slot in self._expected
        )

    def _score(self, bounds: Sequence[tuple[int, int]]) -> list[Part]:
        text, new = self._text, [one for one in bounds if one not in self._scored]
        texts = [text[start : min(end, start + self._reach + 1)] for start, end in new]
        queries = [read_query(self._bundle, one) for one in texts]
        scored = self._network.score_batch(queries) if queries else []
        for (start, end), (utterance, matches), scores in zip(new, queries, scored, strict=True):
            spans = [(first + start, last + start) for first, last in utterance.spans]
            query = Query(utterance._replace(spans=spans, text=text), matches)
            self._scored[start, end] = Part(start, end, query, scores)
        return [self._scored[one] for one in bounds]


def may_be_cut(rules: Conversation, cues: Floats) -> bool:
    """A quick test, which most single requests fail."""
    return min(cues[:, 0].tolist(), default=1.0) <= 1 - rules.joined_cut[0]


def possible_cuts(bundle: Bundle, rules: Conversation, part: Part, cues: Floats) -> list[Cut]:
    """In order, each with a word or more of a request on both sides."""
    tags = heeded_tags(bundle, part.query, part.scores.tags, cues)
    inside = inside_matches(part.query)
    inside.update(w for w, chance in enumerate(tags[:, 2::2].sum(1).tolist()) if chance > LIKELY)
    kept: list[Cut] = []
    for cut in _cued(beginnings(part.query, cues), cues[:, Cue.JOINS].tolist(), rules):
        if (
            cut.end > 0
            and inside.isdisjoint(range(cut.end, cut.start + 1))
            and cues.item(cut.end - 1, Cue.RETRACTED) <= LIKELY
            and all(cut.start < other.end or other.start < cut.end for other in kept)
        ):
            kept.append(cut)
    return sorted(kept)


def _cued(chances: Sequence[float], joins: Sequence[float], rules: Conversation) -> Iterator[Cut]:
    """The likeliest first, each with the joining words before it."""
    starts = [word for word, chance in enumerate(chances) if chance >= rules.joined_cut[0]]
    for start in sorted(starts, key=lambda word: -chances[word]):
        end = start
        while end and joins[end - 1] > chances[start] / 2:
            end -= 1
        chance = max([chances[start], *joins[end:start]])
        if end < start or chance >= rules.unjoined_cut[0]:
            yield Cut(end, start, chance)


def _is_values(part: Part) -> bool:
    return part.scores.cues is not None and share_of(part.scores.cues, Cue.ANSWER) > LIKELY


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-4)
