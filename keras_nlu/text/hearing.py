"""Finds a list's entries as a speech recogniser writes them: `maras office`, `bedroom two`."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from keras_nlu.text.characters import Characters
from keras_nlu.text.lists import Lists, Match, Value

_MIN_MATCH = 4  # characters of a key; "in a" is no evidence for Ina
MIN_EDIT = 5  # characters of the longer key; Tim is not a way to write Tom
_MIN_VOWEL_SLIP = 6  # characters of the longer word; Tasha is not a way to write Tisha
_MIN_INNER_SLIP = 7  # nor is Marsha a way to write Martha
_VOWELS = frozenset("aeiouy")
MAX_NEAR = 64
_HEAD = 6  # the starts of keys up to this length are indexed, to end a search early


class Hearing(NamedTuple):
    """The tables that say which spellings are the same."""

    spoken: Mapping[str, str]
    """What stands for a word in a key: nothing for punctuation, and letters for 0 to 99."""
    sounds: Sequence[Sequence[str]]
    """Replacements, in order, from a key between `^` and `$` to its sound."""
    accents: Mapping[str, str]
    """The folding with accents of each character that the tokenizer's folding strips."""
    near_factor: float
    """What the confidence is multiplied by for an entry that is only near."""

    def part(self, word: str) -> str:
        """A word's part of a key. A long number is read in pairs of digits, as `1 75` is."""
        part = self.spoken.get(word)
        if part is not None or not "0" <= word[:1] <= "9":
            return word if part is None else part
        pairs = [word[max(end - 2, 0) : end] for end in range(2 - len(word) % 2, len(word) + 1, 2)]
        return "".join(self.spoken.get(pair, pair) for pair in pairs)

    def key(self, words: Sequence[str]) -> str:
        """What is left of a phrase when spaces and punctuation are gone."""
        return "".join(map(self.part, words))

    def sound_of(self, keys: Sequence[str]) -> list[str]:
        text = "^" + "$\n^".join(keys) + "$"  # all at once, which is quick for a long list
        for old, new in self.sounds:
            text = text.replace(old, new)
        return text.split("\n") if keys else []

    def accented(self, text: str, characters: Characters) -> str:
        """A text as a phrase, with its accents."""
        return " ".join(
            "".join(self.accents.get(one) or characters.fold(one) for one in text[start:end])
            for start, end in characters.words(text)
        )


class HeardList:
    """One list by its keys and their sounds. Where two values share one, it finds neither."""

    def __init__(self, listed: Mapping[str, Value], hearing: Hearing) -> None:
        self._listed, self._hearing = listed, hearing
        keys = [hearing.key(phrase.split(" ")) for phrase in listed]
        self.by_key = self._index(keys)
        self._by_sound = self._index(hearing.sound_of(keys))
        self._keys = sorted(self.by_key)
        self._sound = lru_cache(maxsize=1024)(lambda key: hearing.sound_of([key])[0])

    def _index(self, keys: Sequence[str]) -> dict[str, str]:
        """The first phrase for each key, or "" where its phrases have different values."""
        index: dict[str, str] = {}
        for key, (phrase, value) in zip(keys, self._listed.items(), strict=True):
            if self._listed.get(index.setdefault(key, phrase)) != value:
                index[key] = ""
        index.pop("", None)
        return index

    def same(self, words: Sequence[str]) -> Value | None:
        """The value of the entry that has the key of `words`."""
        return self._listed.get(self.by_key.get(self._hearing.key(words), ""))

    def near(
        self, words: Sequence[str], is_known: Callable[[str], bool], by_sound: bool
    ) -> Value | None:
        """The only value that sounds like `words` or is one edit away, and is no other name.

        An edit counts only inside a word that isn't known, since `batter` is no slip for `butter`.
        """
        key, doubtful = "", set[int]()
        for word in words:
            part = self._hearing.part(word)
            if part == word and len(word) > 2 and not is_known(word):
                doubtful.update(range(len(key), len(key) + len(part)))
            key += part
        if not 0 < len(key) <= MAX_NEAR:
            return None
        phrases, allowed = set(), False
        if (phrase := self._by_sound.get(self._sound(key))) is not None:
            phrases = {phrase}
            allowed = by_sound and not any(self._pairs(words, phrase, _is_longer))
        if allowed or doubtful:
            for place, edited in self._edits(key):
                if edited in self.by_key and max(len(key), len(edited)) >= MIN_EDIT:
                    phrases.add(phrase := self.by_key[edited])
                    allowed |= place in doubtful and all(self._pairs(words, phrase, _is_slip))
        found = set(map(self._listed.get, phrases))
        return found.pop() if allowed and len(found) == 1 else None

    def _pairs(
        self, words: Sequence[str], phrase: str, test: Callable[[str, str], bool]
    ) -> Iterator[bool]:
        """Tests each word that differs from the phrase's, or else the two keys, shorter first."""
        said, listed = (
            [part for part in map(self._hearing.part, one) if part]
            for one in (words, phrase.split(" "))
        )
        if len(said) != len(listed):
            said, listed = ["".join(said)], ["".join(listed)]
        return (test(*sorted((a, b), key=len)) for a, b in zip(said, listed, strict=True) if a != b)

    def _edits(self, key: str) -> Iterator[tuple[int, str]]:
        """Each edit that could give an entry's key, with its place."""
        for place in range(len(key) + 1):
            head, rest = key[:place], key[place + 1 :]
            if place < len(key):
                yield place, head + rest
                yield place, head + rest[:1] + key[place] + rest[1:]
            following = list(self._following(head))
            if not following:
                return
            for character in following:
                yield place - 1, head + character + key[place:]  # it belongs to either neighbour
                yield place, head + character + key[place:]
                yield place, head + character + rest

    def _following(self, head: str) -> Iterator[str]:
        """The characters that come after `head` in the keys. The sorted keys serve as a trie."""
        keys = self._keys
        at = bisect_left(keys, head + "\0")
        while at < len(keys) and keys[at].startswith(head):
            yield (character := keys[at][len(head)])
            at = bisect_left(keys, head + character + "\U0010ffff", at + 1)


def _is_longer(short: str, long: str) -> bool:
    """Whether two words that sound alike are names such as Daniel and Danielle."""
    return len(short) > 3 and long.startswith(short) and long.endswith(("le", "ne"))


def _is_slip(short: str, long: str) -> bool:
    """Whether two words that are one edit apart are one word misspelt, and not two names.

    Names differ in their ending (Gabriel, Gabriela), in their first consonant (Jason, Mason) or, if
    they are short, anywhere. A swap, an `h` or a vowel of a longer word hardly changes the sound.
    """
    changed = {one for one in short + long if short.count(one) != long.count(one)}
    if changed and short[-1:] != long[-1] and not _VOWELS.isdisjoint(short[-1:] + long[-1]):
        return False
    return (
        changed <= {"h"}
        or (changed <= _VOWELS and len(long) >= _MIN_VOWEL_SLIP)
        or (short[:1] == long[0] and len(long) >= _MIN_INNER_SLIP)
    )


class HeardLists:
    """The lists of all slots. Matching costs about one look-up a word, whatever their size."""

    def __init__(self, lists: Lists, hearing: Hearing) -> None:
        self.by_name = {
            name: HeardList(entries.listed, hearing)
            for name, entries in lists.entries.items()
            if entries.listed
        }
        self._part = lru_cache(maxsize=8192)(hearing.part)
        self._holders: dict[str, tuple[tuple[int, str], ...]] = {}
        for index, name in enumerate(lists.entries):
            for key, phrase in self.by_name[name].by_key.items() if name in self.by_name else ():
                if phrase and len(key) >= _MIN_MATCH:
                    self._holders[key] = (*self._holders.get(key, ()), (index, phrase))
        self._longest = max(map(len, self._holders), default=0)
        heads = {key[:_HEAD] for key in self._holders}
        self._heads = {head[:size] for head in heads for size in range(1, _HEAD + 1)}

    def match(self, words: Sequence[str]) -> list[Match]:
        """Every run of words that has an entry's key, but isn't that entry word for word."""
        matches: list[Match] = []
        heads, parts = self._heads, list(map(self._part, words))
        for start, key in enumerate(parts):
            end = start + 1
            while key[:_HEAD] in heads and len(key) <= self._longest:
                if key in self._holders and parts[end - 1]:
                    for index, phrase in self._holders[key]:
                        if phrase != " ".join(words[start:end]):
                            matches.append(Match(index, start, end, phrase))
                if end == len(parts):
                    break
                key += parts[end]
                end += 1
        return matches
