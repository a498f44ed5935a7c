"""From the scores of one request, or one answer, to its `Result`."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime
from math import prod
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.confidence import calibrate
from keras_nlu.runtime.constants import CONTEXT_ODDS, TRUNCATED_FACTOR
from keras_nlu.runtime.conversation.answers import Answer, Answering
from keras_nlu.runtime.conversation.cues import (
    condition_factor,
    doubt_factor,
    heeded_tags,
    telling_cues,
    words_with,
)
from keras_nlu.runtime.conversation.cuts import Part
from keras_nlu.runtime.conversation.non_answers import chosen_slots
from keras_nlu.runtime.decoding import Decoder
from keras_nlu.runtime.decoding.bounds import Bounds, in_doubt
from keras_nlu.runtime.decoding.evidence import favour_matches, seams
from keras_nlu.runtime.multipliers import multiplied
from keras_nlu.runtime.network import Cue, Floats
from keras_nlu.runtime.result import Result
from keras_nlu.runtime.slots import filled_slots

Ranking: TypeAlias = list[tuple[str, float]]
_PROBABILITY = itemgetter(1)


class Options(NamedTuple):
    """The arguments of one call, checked."""

    bundle: Bundle
    """Read once, since another thread may set a list."""
    intents: Collection[str] | None
    threshold: float | None
    """`None` is the model's own. Only a caller's 0 accepts every text that has words."""
    now: datetime | None
    expected: Sequence[int] = ()
    """The slots that were asked for."""


class Reply(NamedTuple):
    answer: Answer
    ranking: Ranking
    is_free_text: bool


class RequestReader:
    def __init__(self, bundle: Bundle) -> None:
        labels = bundle.labels
        self._decode = Decoder(labels, bundle.transitions, bundle.argmax, bundle.slot_counts)
        self.intent_index = {name: index for index, name in enumerate(labels.intents)}

    def result(self, options: Options, part: Part) -> Result:
        """What `parse` gives."""
        if not options.expected:
            return self.request(options, part)
        reply = self.reply(options, part)
        result = self.answer(options, part, reply) if reply else self.request(options, part)
        return _as_reply(options, result)

    def results(self, options: Options, whole: Part, parts: Sequence[Part]) -> tuple[Result, ...]:
        """What `parse_all` gives. Only the first answer counts, and free text takes the rest."""
        if len(parts) == 1 and whole.query.utterance.words:
            return (self.result(options, whole),)
        results, is_asked, factor = [], bool(options.expected), 1.0
        for part in parts:
            reply = self.reply(options, part) if is_asked else None
            if reply and reply.is_free_text and part is parts[0]:
                return (self.result(options, whole),)
            if reply and not reply.is_free_text:
                result, is_asked = _as_reply(options, self.answer(options, part, reply)), False
            else:
                result = self.request(options, part)
                result = _as_reply(options, result) if is_asked else result
            results.append(replace(result, confidence=result.confidence * factor))
            rules, cues = options.bundle.conversation, part.scores.cues
            if rules is not None and cues is not None and len(cues):
                factor = min(factor, condition_factor(rules, cues))
        return tuple(results)

    def request(self, options: Options, part: Part) -> Result:
        """The caller's intents settle a doubt. A request for another intent is rejected."""
        bundle, (_, _, query, scores) = options.bundle, part
        if not query.utterance.words:
            return _rejection(part, 0.0, [])
        ranking, in_scope = _ranking(bundle, part), scores.in_scope
        penalty, factor, is_other = bundle.constants.unseen_penalty, 1.0, False
        if options.intents is not None:
            favourite, top = ranking[0]
            allowed = [chance for name, chance in ranking if name in options.intents]
            ranking = _among(ranking, options.intents)
            if ranking[0][0] != favourite:  # the network tagged the words for another intent
                penalty, share = bundle.constants.overruled_penalty, min(sum(allowed), 1.0)
                factor = share / (share + (1 - share) / CONTEXT_ODDS)
                if is_other := allowed[0] * CONTEXT_ODDS < top:
                    in_scope *= share
        if in_scope < _threshold(options, ranking) or (is_other and options.threshold != 0):
            return _rejection(part, in_scope, ranking)
        if bundle.scope_calibration is not None:
            factor *= calibrate(in_scope, bundle.scope_calibration)
        cues = telling_cues(bundle, scores)
        if cues is None:
            tags = favour_matches(scores.tags, query, bundle)
        else:
            tags = heeded_tags(bundle, query, scores.tags, cues)
        return self._accepted(
            options, part, _Reading(ranking, in_scope, tags, penalty, factor, cues)
        )

    def reply(self, options: Options, part: Part) -> Reply | None:
        """The part as an answer, unless it is a dismissal, a new request or nothing known."""
        bundle, (_, _, query, scores) = options.bundle, part
        if not query.utterance.words or bundle.conversation is None or scores.cues is None:
            return None
        tags = heeded_tags(bundle, query, scores.tags, scores.cues)
        search = Answering(bundle, query, scores, tags, options.now or datetime.now())
        free = [slot for slot in options.expected if slot in bundle.text_slots]
        if others := [slot for slot in options.expected if slot not in free]:
            ranking = self._asking(options, part, others)
            words, penalty = query.utterance.words, bundle.constants.unseen_penalty
            found, _ = self._decode(tags, self._top(ranking), penalty, words, seams(query, bundle))
            if answer := search.with_values(others, found):
                return Reply(answer, self._asking(options, part, answer.slots), False)
        if free and (answer := search.with_free_text(free[0])):
            request = self.request(Options(bundle, None, bundle.threshold, options.now), part)
            if request.confidence < bundle.conversation.new_request or not (
                request.intent or request.slots
            ):
                return Reply(answer, self._asking(options, part, answer.slots), True)
        return None

    def answer(self, options: Options, part: Part, reply: Reply) -> Result:
        (chance, tags, slots), bundle = reply.answer, options.bundle
        if chance < _threshold(options, reply.ranking):
            return _rejection(part, chance, reply.ranking)
        cues = None if reply.is_free_text else part.scores.cues
        penalty = bundle.constants.overruled_penalty
        if not slots.issubset(bundle.labels.intent_slots[self._top(reply.ranking)]):
            penalty = bundle.constants.unseen_penalty
        reading = _Reading(reply.ranking, chance, tags, penalty, chance, cues)
        return self._accepted(options, part, reading)

    def _asking(self, options: Options, part: Part, slots: Collection[int]) -> Ranking:
        """The allowed intents that have the most of these slots."""
        ranking, had = _ranking(options.bundle, part), options.bundle.labels.intent_slots
        counts = {
            name: sum(slot in had[self.intent_index[name]] for slot in slots)
            for name, _ in ranking
            if options.intents is None or name in options.intents
        }
        most = max(counts.values(), default=0)
        return _among(ranking, [name for name, count in counts.items() if count == most])

    def _top(self, ranking: Ranking) -> int:
        return self.intent_index[ranking[0][0]] if ranking else 0

    def _accepted(self, options: Options, part: Part, reading: "_Reading") -> Result:
        bundle, now, query = options.bundle, options.now, part.query
        ranking, in_scope, tags, penalty, factor, cues = reading
        utterance, retracted = query.utterance, []
        if utterance.truncated:
            factor *= TRUNCATED_FACTOR
        if cues is not None and bundle.conversation is not None:
            factor *= doubt_factor(bundle.conversation, query, cues)
            retracted = words_with(cues, Cue.RETRACTED)
        # A model of slots alone has one output with no name.
        intent, chance = ranking[0] if ranking else (None, 1.0)
        index = 0 if intent is None else self.intent_index[intent]
        found, chances = self._decode(tags, index, penalty, utterance.words, seams(query, bundle))
        filled = filled_slots(bundle, utterance, found, chances, now, retracted)
        if bundle.typed_bounds is not None and in_doubt(bundle, tags, found, filled.slots):
            now = now or datetime.now()
            moved = Bounds(bundle, bundle.typed_bounds, utterance, tags, now).mended(found, chances)
            if moved != found:
                filled = filled_slots(bundle, utterance, moved, chances, now, retracted)
        slots = filled.slots
        if bundle.multipliers:
            slots = tuple(multiplied(slot, bundle.multipliers) for slot in slots)
        confidence = filled.factor * calibrate(chance * prod(chances), bundle.parse_calibration)
        return Result(
            utterance.text,
            intent,
            confidence * factor,
            in_scope,
            slots,
            tuple(ranking),
            utterance.truncated,
            filled.unlisted,
            part.start,
            part.end,
        )


class PartJudge:
    """What the parser makes of a part, for `Cutter`."""

    def __init__(self, reader: RequestReader, options: Options) -> None:
        self._reader, self._options = reader, options

    def is_answer(self, part: Part) -> bool:
        return bool(self._options.expected) and self._reader.reply(self._options, part) is not None

    def confidence(self, part: Part) -> float:
        """The caller's intents and threshold don't lower it, and free text doesn't raise it."""
        bundle, _, _, now, expected = self._options
        values = [slot for slot in expected if slot not in bundle.text_slots]
        return self._reader.result(Options(bundle, None, 0.0, now, values), part).confidence


class _Reading(NamedTuple):
    ranking: Ranking
    in_scope: float
    tags: Floats
    penalty: float
    """What each word pays for a slot that the intent never had."""
    factor: float
    """What the confidence is multiplied by."""
    cues: Floats | None


def _threshold(options: Options, ranking: Ranking) -> float:
    if options.threshold is not None:
        return options.threshold
    return options.bundle.threshold_for(ranking[0][0] if ranking else None)


def _as_reply(options: Options, result: Result) -> Result:
    """After a question, a value that is ruled out, as in `not 7`, is no answer."""
    bundle, rules = options.bundle, options.bundle.conversation
    asked = {bundle.labels.slots[slot].name for slot in options.expected}
    is_sure = rules is not None and result.confidence >= rules.new_request
    if is_sure and asked.isdisjoint(slot.name for slot in result.slots):
        return result  # a new request, such as `don't forget to shut the windows`
    slots = chosen_slots(bundle, result.text, result.slots)
    if slots is not None:
        return replace(result, slots=slots)
    intent = result.intent if options.threshold == 0 else None
    return replace(result, intent=intent, confidence=0.0, in_scope=0.0, slots=(), unlisted=())


def _rejection(part: Part, in_scope: float, ranking: Ranking) -> Result:
    text, truncated = part.query.utterance.text, part.query.utterance.truncated
    return Result(text, None, 0.0, in_scope, (), tuple(ranking), truncated, (), *part[:2])


def _ranking(bundle: Bundle, part: Part) -> Ranking:
    return sorted(zip(bundle.labels.intents, part.scores.intents), key=_PROBABILITY, reverse=True)  # noqa: B905


def _among(ranking: Ranking, intents: Collection[str]) -> Ranking:
    kept = [(name, chance + 1e-30) for name, chance in ranking if name in intents]
    total = sum(map(_PROBABILITY, kept))
    return [(name, chance / total) for name, chance in kept]
