"""The assets of a model before its network is trained."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from keras_nlu.data.example import MULTIPLIER_ROLE
from keras_nlu.export.privacy import private_slots, without_values
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.constants import Constants, Conversation, TypedBounds
from keras_nlu.runtime.multipliers import role_multipliers
from keras_nlu.text.characters import DIGIT, Characters
from keras_nlu.text.list_reading import read_list
from keras_nlu.text.lists import Entries, Lists, Value
from keras_nlu.text.phonetics import Phonetics, english_tables
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.text.unicode import accented_foldings
from keras_nlu.training.assets.statistics import slot_counts, slot_patterns, spelling
from keras_nlu.training.assets.words import kept_words
from keras_nlu.training.corpus import Corpus

_CONSTANTS = Constants(for_bounds=7.0, max_own_lift=8.0, next_item=1.0)
_TYPED_BOUNDS = TypedBounds(for_resolving=20.0, for_changing=4.0, reach=3)


def initial_bundle(
    corpus: Corpus, tokenizer: Tokenizer, types: Mapping[str, str], has_cues: bool = False
) -> Bundle:
    """The assets of a model of `corpus`, as they are before training."""
    characters = tokenizer.characters
    kept, private = kept_words(corpus, tokenizer, types), private_slots(types, corpus.patterns)
    # A model that keeps a corpus's own tokens is for comparing networks, so nothing helps it.
    phonetics = english_phonetics(characters) if characters.classify("1") == DIGIT else None
    lists = _lists(corpus, characters, phonetics, {} if phonetics is None else kept.values, private)
    bundle = Bundle(tokenizer, corpus.labels, lists, kept.common, types)
    ranges = {name: ends for name, ends in corpus.dataset.ranges.items() if name in types}
    language = None if corpus.language == "en" else corpus.language
    bundle = replace(bundle, ranges=ranges or None, language=language)
    if phonetics is None:
        return bundle
    return replace(
        bundle,
        constants=_CONSTANTS,
        slot_counts=slot_counts(corpus, types),
        typed_bounds=_TYPED_BOUNDS if bundle.resolved_slots else None,
        phonetics=phonetics,
        spelling=spelling(kept.words),
        patterns=slot_patterns(corpus, characters) or None,
        multipliers=role_multipliers(corpus.labels) or None,
        conversation=Conversation() if has_cues else None,
    )


def english_phonetics(characters: Characters) -> Phonetics:
    return Phonetics(**english_tables(), accents=accented_foldings(characters))


def _lists(
    corpus: Corpus,
    characters: Characters,
    phonetics: Phonetics | None,
    seen: Mapping[str, Sequence[str]],
    private: Collection[str],
) -> Lists:
    """For each slot name: the values that examples give to their words, then the data's list."""
    said: dict[str, set[str]] = defaultdict(set)
    valued: dict[str, dict[str, Value]] = defaultdict(dict)
    for example in corpus.dataset:
        for span in example.slots:
            phrase = " ".join(characters.folded_words(example.text[span.start : span.end]))
            # The words of a multiplied number mean another number in another role.
            multiplied = (span.role or "").startswith(MULTIPLIER_ROLE)
            if span.name in private:
                said[span.name].add(phrase)
            elif phrase and span.value is not None and not multiplied:
                valued[span.name][phrase] = span.value
    entries = {}
    for name in corpus.labels.list_names:
        given = corpus.dataset.lists.get(name)
        values = [value for value in valued[name].values() if isinstance(value, str)]
        labelled, _ = read_list(name, values, characters, None, limited=False)
        listed, accented = read_list(
            name, given.values if given else (), characters, phonetics, limited=False
        )
        closed = given is not None and given.closed
        entries[name] = Entries(
            labelled | valued[name] | listed, closed, seen.get(name, []), accented
        )
        if name in private:
            entries[name] = without_values(name, entries[name], said[name], characters)
    return Lists(entries)
