"""Runs the parser over a server's network, and over the entries that it finds for a text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Network, Query, Scores
from keras_nlu.runtime.parser import Parser
from keras_nlu.runtime.result import Result
from keras_nlu.serving.list_index import Reach, filled, keys_near, keys_of_words
from keras_nlu.serving.predictions import MODEL_ID
from keras_nlu.serving.remote import BUNDLE, REACH, Predict, RemoteModel, read_bundle_text
from keras_nlu.text.hearing import HeardList, Hearing
from keras_nlu.text.lists import Entries, Lists, Match, Value

_Answer = TypeVar("_Answer")


def remote_parser(
    predict: Predict, handed: Mapping[str, Any], batch_size: int
) -> "Parser | RemoteParser":
    """`handed` is a prediction of the signature `bundle`. One with no reach has the lists in it."""
    bundle = read_bundle_text(handed[BUNDLE])
    model = RemoteModel(predict, bundle, handed[MODEL_ID], batch_size)
    if REACH not in handed:
        return Parser(bundle, model)
    return RemoteParser(bundle, Reach(*handed[REACH]), model)


class RemoteParser:
    """Gives what `Parser` gives with the whole lists. It keeps no entry from call to call.

    A parse depends only on the entries that its words are, or are near. So it runs with those that
    the text names, notes what else it looked for, and runs again if the server has any of that.
    """

    def __init__(self, empty: Bundle, reach: Reach, model: RemoteModel) -> None:
        self._empty, self._reach, self._model = empty, reach, model

    def parse_batch(self, texts: Iterable[str], *options: Any) -> list[Result]:
        texts = list(texts)
        return self._run(texts, lambda parser: parser.parse_batch(texts, *options))

    def parse_all(self, text: str, *options: Any) -> tuple[Result, ...]:
        return self._run([text], lambda parser: parser.parse_all(text, *options))

    def _run(self, texts: Sequence[str], call: Callable[[Parser], _Answer]) -> _Answer:
        wanted, network = _Wanted(self._empty, self._reach), _Recalling(self._model)
        for text in texts:
            wanted.add_words(self._empty.tokenizer(text).words)
        lines = self._model.look_up(wanted.take())
        while True:
            answer = call(Parser(_noting(filled(self._empty, lines), wanted), network))
            if (more := self._model.look_up(wanted.take())) <= lines:
                return answer
            lines |= more


class _Wanted:
    """The keys that one call needs."""

    def __init__(self, empty: Bundle, reach: Reach) -> None:
        self._empty, self._reach = empty, reach
        self._read, self._taken, self._keys = set[tuple[str, ...]](), set[int](), set[int]()

    def add_words(self, words: Sequence[str]) -> None:
        if tuple(words) not in self._read:
            self._read.add(tuple(words))
            self._keys |= keys_of_words(self._empty, self._reach, words)

    def add_near(self, hearing: Hearing, words: Sequence[str]) -> None:
        self._keys |= keys_near(hearing, words)

    def take(self) -> list[int]:
        """Those that haven't been taken before."""
        new = self._keys - self._taken
        self._taken |= new
        return sorted(new)


def _noting(bundle: Bundle, wanted: _Wanted) -> Bundle:
    """`bundle`, with lists that tell `wanted` what is looked for in them."""
    bundle = replace(bundle, lists=_NotingLists(bundle.lists.entries, wanted))
    if bundle.heard_lists is not None and bundle.hearing is not None:
        heard, entries = bundle.heard_lists.by_name, bundle.lists.entries
        heard |= {name: _NotingList(entries[name].listed, bundle.hearing, wanted) for name in heard}
    return bundle


class _NotingLists(Lists):
    def __init__(self, entries: Mapping[str, Entries], wanted: _Wanted) -> None:
        super().__init__(entries)
        self._wanted = wanted

    def match(self, words: Sequence[str]) -> list[Match]:
        self._wanted.add_words(words)
        return super().match(words)


class _NotingList(HeardList):
    def __init__(self, listed: Mapping[str, Value], hearing: Hearing, wanted: _Wanted) -> None:
        super().__init__(listed, hearing)
        self._wanted = wanted

    def near(
        self, words: Sequence[str], is_known: Callable[[str], bool], by_sound: bool
    ) -> Value | None:
        self._wanted.add_near(self._hearing, words)
        return super().near(words, is_known, by_sound)


class _Recalling:
    """Asks the network once about each input, however often the parser runs."""

    def __init__(self, network: Network) -> None:
        self._network, self._scores = network, dict[object, Scores]()

    def score(self, query: Query) -> Scores:
        return self.score_batch([query])[0]

    def score_batch(self, queries: Sequence[Query]) -> list[Scores]:
        inputs = [
            (tuple(utterance.piece_ids), tuple(utterance.first_pieces), tuple(matches))
            for utterance, matches in queries
        ]
        new = {one: q for one, q in zip(inputs, queries, strict=True) if one not in self._scores}
        self._scores.update(zip(new, self._network.score_batch(list(new.values())), strict=True))
        return [self._scores[one] for one in inputs]

    def attention(self, query: Query) -> list[float]:
        return self._network.attention(query)
