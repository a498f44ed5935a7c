"""How a server holds a model's lists and words, so that it gives out only what a caller names.

The server has a table from keys to records. A key is the hash of a whole phrase, of its sound, or
of the phrase with one character left open. No key stands for a prefix or a place in a list.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any, NamedTuple

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.text.hearing import MAX_NEAR, MIN_EDIT, Hearing
from keras_nlu.text.lists import Entries, Lists
from keras_nlu.text.pieces import MAX_WORD_LENGTH
from keras_nlu.text.spelling import variants

_KEY_BYTES = 7  # so that a key has at most 17 digits
_UNSAID = "\0"
"""A word that no text has, and a character that no word has."""


class Reach(NamedTuple):
    """How long a run of words can be, and still be an entry."""

    words: int
    letters: int
    """In its `Hearing.key`."""

    @classmethod
    def of(cls, bundle: Bundle) -> "Reach":
        lists, hearing = bundle.lists.entries.values(), bundle.hearing
        spaces = (phrase.count(" ") for one in lists for phrase in (*one.listed, *one.seen))
        listed = (phrase.split(" ") for one in lists for phrase in one.listed)
        keys = () if hearing is None else map(hearing.key, listed)
        return cls(1 + max(spaces, default=0), max(map(len, keys), default=0))


def records(bundle: Bundle) -> Iterator[tuple[str, set[int]]]:
    """Each record as a line of JSON, with the keys that lead to it."""
    hearing, characters = bundle.hearing, bundle.tokenizer.characters
    for name, entries in bundle.lists.entries.items():
        heard = _heard_keys(hearing, list(entries.listed))
        for rank, ((phrase, value), keys) in enumerate(
            zip(entries.listed.items(), heard, strict=True)
        ):
            yield _line("listed", name, rank, phrase, value), {_key("phrase", phrase), *keys}
        for phrase, value in entries.accented.items():
            folded = " ".join(characters.folded_words(phrase))
            yield _line("accented", name, phrase, value), {_key("phrase", folded)}
        for phrase in entries.seen:
            yield _line("seen", name, phrase), {_key("phrase", phrase)}
    for word in sorted(bundle.common_words):
        names = [name for name, one in bundle.lists.entries.items() if word in one.seen_words]
        yield _line("common", word, names), {_key("phrase", word)}
    for rank, word in enumerate(bundle.spelling.words if bundle.spelling else ()):
        near = (_key("spelling", variant) for variant in variants(word))
        yield _line("spelling", rank, word), {_key("phrase", word), *near}


def keys_of_words(bundle: Bundle, reach: Reach, words: Sequence[str]) -> set[int]:
    """The keys of all that a run of `words` may be, and of each word's possible repairs."""
    keys, hearing = set[int](), bundle.hearing
    parts = [] if hearing is None else list(map(hearing.part, words))
    for start in range(len(words)):
        ends = range(start + 1, min(start + reach.words, len(words)) + 1)
        keys.update(_key("phrase", " ".join(words[start:end])) for end in ends)
        heard = ""
        for part in filter(None, parts[start:]):
            if len(heard := heard + part) > reach.letters:
                break
            keys.add(_key("heard", heard))
    for word in words if bundle.spelling else ():
        if word not in bundle.tokenizer.pieces.ids and len(word) <= MAX_WORD_LENGTH:
            keys.update(_key("spelling", variant) for variant in variants(word))
    return keys


def keys_near(hearing: Hearing, words: Sequence[str]) -> set[int]:
    """The keys of the entries that sound like `words`, or are one edit away."""
    heard = hearing.key(words)
    if not 0 < len(heard) <= MAX_NEAR:
        return set()
    keys = {_key("sound", *hearing.sound_of([heard]))}
    for head, rest in ((heard[:at], heard[at:]) for at in range(len(heard) + 1)):
        edits = rest[1:], rest[1::-1] + rest[2:], _UNSAID + rest[1:], _UNSAID + rest
        keys.update(_key("heard", head + edited) for edited in edits)
    return keys


def emptied(bundle: Bundle) -> Bundle:
    """`bundle` without its records. A list that had entries keeps one that no text can match."""
    lists = {
        name: Entries({_UNSAID: ""} if one.listed else {}, one.closed)
        for name, one in bundle.lists.entries.items()
    }
    spelling = bundle.spelling and bundle.spelling._replace(words=[])
    return replace(bundle, lists=Lists(lists), common_words=frozenset(), spelling=spelling)


def filled(empty: Bundle, lines: Iterable[str]) -> Bundle:
    """A bundle that was `emptied`, with some of its records back, in their own order."""
    found: dict[str, list[Any]] = {
        kind: [] for kind in ("listed", "accented", "seen", "common", "spelling")
    }
    for kind, *fields in map(json.loads, lines):
        found[kind].append(fields)
    lists: dict[str, Any] = {
        name: Entries(dict(one.listed), one.closed, [], {})
        for name, one in empty.lists.entries.items()
    }
    for name, _, phrase, value in sorted(found["listed"]):
        lists[name].listed[phrase] = value
    for name, phrase, value in found["accented"]:
        lists[name].accented[phrase] = value
    for name, phrase in found["seen"]:
        lists[name].seen.append(phrase)
    for word, names in found["common"]:
        for name in names:  # a word of one of its values, though which value stays unknown
            lists[name].seen.append(f"{_UNSAID} {word}")
    words = [word for _, word in sorted(found["spelling"])]
    return replace(
        empty,
        lists=Lists(lists),
        common_words=frozenset(word for word, _ in found["common"]),
        spelling=empty.spelling and empty.spelling._replace(words=words),
    )


def _heard_keys(hearing: Hearing | None, phrases: Sequence[str]) -> Iterator[list[int]]:
    if hearing is None:
        yield from ([] for _ in phrases)
        return
    keys = [hearing.key(phrase.split(" ")) for phrase in phrases]
    for heard, sound in zip(keys, hearing.sound_of(keys), strict=True):
        places = range(len(heard) if MIN_EDIT <= len(heard) <= MAX_NEAR + 1 else 0)
        opened = (_key("heard", heard[:at] + _UNSAID + heard[at + 1 :]) for at in places)
        yield [_key("heard", heard), _key("sound", sound), *opened] if heard else []


def _key(kind: str, text: str) -> int:
    content = f"{kind} {text}".encode(errors="surrogatepass")
    return int.from_bytes(blake2b(content, digest_size=_KEY_BYTES).digest())


def _line(*fields: object) -> str:
    return json.dumps(fields, separators=(",", ":"))
