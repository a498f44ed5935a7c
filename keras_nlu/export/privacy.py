"""What an export may not hold of the training data. This module doesn't import Keras."""

import re
import warnings
from collections.abc import Collection, Mapping
from dataclasses import replace

from keras_nlu.errors import NLUWarning
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.text.characters import Characters
from keras_nlu.text.lists import Entries, Lists
from keras_nlu.text.pieces import WordPiece
from keras_nlu.text.tokenizer import Tokenizer

MAX_SEEN_VALUES = 500
"""The most training values that a file has for one slot."""
_PRIVATE_TYPES = ("text", "email", "phone")
_CONTACT = re.compile(r"\w ?@ ?\w| at .+ dot |(\d[ ().+-]*){7}")
_SHORT = 3  # letters; a common word that is no longer, such as `the`, gives no value away
_BERT_PIECES = {"whispered", "shrugged", "championship"}  # they tell its vocabulary from others


def private_slots(types: Mapping[str, str], patterns: Collection[str]) -> set[str]:
    """The names of the slots whose training values no export holds."""
    return {name for name, kind in types.items() if kind in _PRIVATE_TYPES}.union(patterns)


def is_contact(phrase: str) -> bool:
    """Whether a value may be an email address or a phone number, whatever its slot's type."""
    return _CONTACT.search(phrase) is not None


def without_values(
    name: str, entries: Entries, phrases: Collection[str], characters: Characters
) -> Entries:
    """A private slot's list, less each entry whose value is that of one of the training `phrases`.

    A closed list stays whole, since its slot would refuse what it lost.
    """
    said = {entries.listed[phrase] for phrase in phrases if phrase in entries.listed}
    said.update(v for v in entries.listed.values() if _phrase(str(v), characters) in phrases)
    if entries.closed or not said:
        return entries
    warnings.warn(
        f'the list "{name}" loses {len(said):,} of its values, since they are in the training '
        "examples and the slot's values are private; to ship them, call set_list on a newly "
        "trained model",
        NLUWarning,
        stacklevel=2,
    )
    listed, accented = (
        {phrase: value for phrase, value in table.items() if value not in said}
        for table in (entries.listed, entries.accented)
    )
    return replace(entries, listed=listed, accented=accented)


def exportable(bundle: Bundle) -> Bundle:
    """`bundle` as an export may hold it.

    Training keeps private text out of a bundle. A file with no origin was trained without that
    care, and has no counts, so it loses whatever its own words don't show to be common.
    """
    if bundle.origin is not None:
        return bundle
    private, tokenizer = private_slots(bundle.types, bundle.patterns or ()), bundle.tokenizer
    entries, secret = dict(bundle.lists.entries), set[str]()
    for name, one in bundle.lists.entries.items():
        phrases = {phrase for phrase in one.seen if name in private or is_contact(phrase)}
        if name in private and len(one.seen) >= MAX_SEEN_VALUES:  # any entry may be a rarer value
            phrases.update(one.listed)
        secret.update(word for phrase in phrases for word in phrase.split(" "))
        if name in private:
            entries[name] = without_values(name, one, phrases, tokenizer.characters)
        entries[name] = replace(entries[name], seen=[p for p in one.seen if p not in phrases])
    secret -= {word for word in bundle.common_words if len(word) <= _SHORT and not word.isdigit()}
    common, spelling = bundle.common_words - secret, bundle.spelling
    for name, one in entries.items():
        repeated = [p for p in one.seen if bundle.common_words.issuperset(p.split(" "))]
        entries[name] = replace(one, seen=repeated)
    tokenizer = _without_pieces(bundle, secret)
    if spelling is not None:
        known = common.union(tokenizer.pieces.ids) - secret
        # In their own order, words of equal counts spell the sentences that they came from.
        words = sorted(known.intersection(spelling.words), key=lambda w: (w not in common, w))
        spelling = spelling._replace(words=words)
    return replace(
        bundle, tokenizer=tokenizer, lists=Lists(entries), common_words=common, spelling=spelling
    )


def _without_pieces(bundle: Bundle, words: Collection[str]) -> Tokenizer:
    """Blanks the pieces that a compact model made of `words`, where its teacher had none.

    A WordPiece teacher lacks only words with foreign letters. Any other made a piece of each word.
    """
    old, pieces = bundle.tokenizer, bundle.tokenizer.pieces
    if not isinstance(pieces, WordPiece) or pieces.vocabulary[0] != "[CLS]":
        return old
    ids, lists = pieces.ids.keys(), bundle.lists.entries.values()
    each = not ids >= _BERT_PIECES and all(ids >= one.seen_words for one in lists)
    made = {word for word in words if len(word) > _SHORT and (each or not word.isascii())}
    blanked = [f"[{n}]" if piece in made else piece for n, piece in enumerate(pieces.vocabulary)]
    pieces = WordPiece(blanked, pieces.unknown_id)
    return Tokenizer(old.characters, pieces, old.start_id, old.end_id, old.max_pieces)


def _phrase(text: str, characters: Characters) -> str:
    return " ".join(characters.folded_words(text))
