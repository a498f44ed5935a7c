"""The one parser: text in, `Result` out, over any network."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from datetime import datetime
from math import prod
from numbers import Real
from operator import itemgetter

from keras_nlu.errors import NLUError
from keras_nlu.runtime.attention import Attention
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.confidence import calibrate
from keras_nlu.runtime.decoding import FORBIDDEN, Decoder
from keras_nlu.runtime.network import Network, Query, Scores
from keras_nlu.runtime.result import Result
from keras_nlu.runtime.slots import favour_listed, filled_slots
from keras_nlu.text.lists import Entries, Lists, phrases_of

_CHUNK = 2048  # texts scored at once, which bounds the memory of a long batch
_PROBABILITY = itemgetter(1)


class Parser:
    def __init__(self, bundle: Bundle, network: Network) -> None:
        self.bundle = bundle
        self.network = network
        self._decode = Decoder(bundle.labels, bundle.transitions, bundle.argmax)
        self._intent_index = {name: index for index, name in enumerate(bundle.labels.intents)}

    def parse(
        self,
        text: str,
        intents: Collection[str] | None = None,
        threshold: float | None = None,
        now: datetime | None = None,
    ) -> Result:
        bundle = self.bundle  # read once, since another thread may set a list
        threshold = self._check(intents, threshold, now)
        query = _query(bundle, text)
        scores = self.network.score(query)
        return self._result(bundle, text, query, scores, intents, threshold, now)

    def parse_batch(
        self,
        texts: Iterable[str],
        intents: Collection[str] | None = None,
        threshold: float | None = None,
        now: datetime | None = None,
    ) -> list[Result]:
        if isinstance(texts, str):
            raise NLUError("parse_batch takes a list of texts; for one text, call parse")
        bundle, texts, results = self.bundle, list(texts), []
        threshold = self._check(intents, threshold, now)
        for start in range(0, len(texts), _CHUNK):
            chunk = texts[start : start + _CHUNK]
            queries = [_query(bundle, text) for text in chunk]
            for scored in zip(chunk, queries, self.network.score_batch(queries), strict=True):
                results.append(self._result(bundle, *scored, intents, threshold, now))
        return results

    def attention(self, text: str) -> Attention:
        query = _query(self.bundle, text)
        return Attention.of(query[0], self.network.attention(query))

    def set_list(
        self, name: str, entries: Iterable[str] | Mapping[str, Iterable[str]], closed: bool | None
    ) -> None:
        bundle = self.bundle
        lists = bundle.lists.entries
        if name not in lists:
            raise NLUError(f'there is no list "{name}"; this model has: {_names(lists)}')
        phrases = phrases_of(entries, bundle.tokenizer.characters)
        changed = Entries(
            phrases, lists[name].closed if closed is None else closed, lists[name].seen
        )
        self.bundle = replace(bundle, lists=Lists({**lists, name: changed}))

    def _check(
        self, intents: Collection[str] | None, threshold: float | None, now: datetime | None
    ) -> float:
        """Refuses bad arguments, and returns the threshold to use."""
        if intents is not None:
            if isinstance(intents, str) or not isinstance(intents, Collection) or not len(intents):
                raise NLUError(f"intents must be a list of one or more names, not {intents!r}")
            for name in intents:
                if name not in self._intent_index:
                    known = _names(self._intent_index)
                    raise NLUError(f'there is no intent "{name}"; this model has: {known}')
        if now is not None and not isinstance(now, datetime):
            raise NLUError(f"now must be a datetime.datetime, not {now!r}")
        if threshold is None:
            return self.bundle.threshold
        if not isinstance(threshold, Real) or not 0 <= threshold <= 1:
            raise NLUError(f"the threshold must be a number from 0 to 1, not {threshold!r}")
        return threshold

    def _result(
        self,
        bundle: Bundle,
        text: str,
        query: Query,
        scores: Scores,
        intents: Collection[str] | None,
        threshold: float,
        now: datetime | None,
    ) -> Result:
        utterance = query[0]
        if not utterance.words:
            return Result(text, None, 0.0, 0.0, (), (), utterance.truncated)
        ranking = sorted(zip(bundle.labels.intents, scores.intents), key=_PROBABILITY, reverse=True)  # noqa: B905
        # A model of slots alone has one output with no name.
        favourite, chance = ranking[0] if ranking else (None, 1.0)
        intent = favourite
        if intents is not None:
            ranking = _among(ranking, intents)
            intent, chance = ranking[0]
        if scores.in_scope < threshold:
            return Result(text, None, 0.0, scores.in_scope, (), tuple(ranking), utterance.truncated)

        index = 0 if intent is None else self._intent_index[intent]
        tags = favour_listed(scores.tags, query[1], bundle)
        if intent == favourite:
            found, chances = self._decode(tags, index)
        else:  # the network tagged the words for another intent
            found, chances = self._decode(tags, index, FORBIDDEN)
        slots = tuple(filled_slots(bundle, text, query, found, chances, now))
        confidence = calibrate(chance * prod(chances), bundle.parse_calibration)
        return Result(
            text, intent, confidence, scores.in_scope, slots, tuple(ranking), utterance.truncated
        )


def _query(bundle: Bundle, text: str) -> Query:
    if not isinstance(text, str):
        raise NLUError(f"a text to parse must be a str, not {type(text).__name__}")
    utterance = bundle.tokenizer(text)
    return utterance, bundle.lists.match(utterance.words)


def _among(ranking: list[tuple[str, float]], intents: Collection[str]) -> list[tuple[str, float]]:
    kept = [(name, chance + 1e-30) for name, chance in ranking if name in intents]
    total = sum(map(_PROBABILITY, kept))
    return [(name, chance / total) for name, chance in kept]


def _names(names: Iterable[str]) -> str:
    return ", ".join(names) or "none"
