"""The assets of a model before its network is trained."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from keras_nlu.data.example import MULTIPLIER_ROLE
from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.constants import Constants, Conversation, TypedBounds
from keras_nlu.runtime.labels import is_out_of_scope
from keras_nlu.runtime.multipliers import role_multipliers
from keras_nlu.text.characters import DIGIT, Characters
from keras_nlu.text.hearing import Hearing
from keras_nlu.text.list_reading import read_list
from keras_nlu.text.lists import Entries, Lists, Value
from keras_nlu.text.tokenizer import Tokenizer
from keras_nlu.training.assets.hearing import english_hearing
from keras_nlu.training.assets.statistics import slot_counts, slot_patterns, spelling
from keras_nlu.training.corpus import Corpus

_MAX_SEEN_VALUES = 500  # for each slot; rarer values would only make the file larger
_OVERRUN = 4  # words on either side of a value
_COMMON_SHARE = 0.002
_TO_TRY, _SHORT = 6, 60
_CONSTANTS = Constants(for_bounds=7.0, unlisted_factor=0.3)
_TYPED_BOUNDS = TypedBounds(for_resolving=20.0, for_changing=4.0, reach=3)


def initial_bundle(
    corpus: Corpus, tokenizer: Tokenizer, types: Mapping[str, str], has_cues: bool = False
) -> Bundle:
    """The assets of a model of `corpus`, as they are before training."""
    characters = tokenizer.characters
    fold = characters.fold
    counts = Counter(word for sample in corpus.samples for word in set(map(fold, sample.words)))
    least = max(2, _COMMON_SHARE * len(corpus.samples))
    common = frozenset(word for word, count in counts.items() if count >= least)
    # A model that keeps a corpus's own tokens is for comparing networks, so nothing helps it.
    hearing = english_hearing(characters) if characters.classify("1") == DIGIT else None
    bundle = Bundle(tokenizer, corpus.labels, _lists(corpus, characters, hearing), common, types)
    if hearing is None:
        return bundle
    return replace(
        bundle,
        constants=_CONSTANTS,
        slot_counts=slot_counts(corpus, types),
        typed_bounds=_TYPED_BOUNDS if bundle.resolved_slots else None,
        hearing=hearing,
        spelling=spelling(corpus, bundle.lists, characters),
        patterns=slot_patterns(corpus, characters) or None,
        multipliers=role_multipliers(corpus.labels) or None,
        conversation=Conversation() if has_cues else None,
        examples=_to_try(corpus),
    )


def _to_try(corpus: Corpus) -> tuple[str, ...]:
    """For each of the commonest intents, its first short example, with a slot if one has any."""
    short = [e for e in corpus.dataset if len(e.text) <= _SHORT and not is_out_of_scope(e.intent)]
    first: dict[str | None, str] = {}
    for example in sorted(short, key=lambda example: not example.slots):
        first.setdefault(example.intent, example.text)
    return tuple(first[name] for name, _ in Counter(e.intent for e in short).most_common(_TO_TRY))


def _lists(corpus: Corpus, characters: Characters, hearing: Hearing | None) -> Lists:
    """For each slot name: the values seen in examples, then the data's list and synonyms."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    valued: dict[str, dict[str, Value]] = defaultdict(dict)
    for example in corpus.dataset:
        for span in example.slots:
            phrase = " ".join(characters.folded_words(example.text[span.start : span.end]))
            seen[span.name].update([phrase] if phrase else [])
            # The words of a multiplied number mean another number in another role.
            multiplied = (span.role or "").startswith(MULTIPLIER_ROLE)
            if phrase and span.value is not None and not multiplied:
                valued[span.name][phrase] = span.value
    entries, overruns = {}, _overruns(corpus, characters)
    for name in corpus.labels.list_names:
        given = corpus.dataset.lists.get(name)
        values = [value for value in valued[name].values() if isinstance(value, str)]
        labelled, _ = read_list(name, values, characters, None, limited=False)
        listed, accented = read_list(
            name, given.values if given else (), characters, hearing, limited=False
        )
        trusted = (p for p, count in seen[name].most_common() if count >= overruns[name, p])
        common = sorted(islice(trusted, _MAX_SEEN_VALUES))
        entries[name] = Entries(
            labelled | valued[name] | listed, given is not None and given.closed, common, accented
        )
    return Lists(entries)


def _overruns(corpus: Corpus, characters: Characters) -> Counter[tuple[str, str]]:
    """For each slot name and phrase, how often the phrase is a value and some words beside it.

    The longest entry matches. So one stray `[my alarms]` would hide every `my [alarms]`.
    """
    counts: Counter[tuple[str, str]] = Counter()
    for example in corpus.dataset:
        for span in example.slots:
            text = example.text
            parts = text[: span.start], text[span.start : span.end], text[span.end :]
            before, value, after = map(characters.folded_words, parts)
            counts.update(
                (span.name, " ".join([*before[start:], *value, *after[:end]]))
                for start in range(max(0, len(before) - _OVERRUN), len(before) + 1)
                for end in range(min(len(after), _OVERRUN) + 1)
                if start < len(before) or end
            )
    return counts
