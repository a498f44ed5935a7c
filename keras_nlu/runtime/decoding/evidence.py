"""What lists and patterns say about the tags."""

from math import exp, sqrt

import numpy as np

from keras_nlu.runtime.bundle import Bundle
from keras_nlu.runtime.network import Floats, Query
from keras_nlu.text.lists import Match, strength
from keras_nlu.text.tokenizer import Utterance


def favour_matches(tags: Floats, query: Query, bundle: Bundle) -> Floats:
    """Raises the odds that a listed entry, or a pattern's match, is exactly one slot."""
    raised, constants = tags, bundle.constants
    if not (bundle.patterns or any(bundle.lists.listed)):
        return tags
    for match in query.matches:
        weight = _weight(match, query.utterance, bundle)
        if weight is None:
            continue
        first, last = match.start, match.end
        # A message may hold a name from a list, and stays whole.
        if bundle.text_slots and any(
            tags.item(first, 2 * slot + 2) > 0.5 for slot in bundle.text_slots
        ):
            continue
        if raised is tags:
            raised = tags.copy()
        kind, bounds = exp(constants.for_slot * weight), exp(constants.for_bounds * weight)
        for slot in bundle.labels.slots_by_list[match.list_index]:
            begin, inside = 2 * slot + 1, 2 * slot + 2
            raised[first, begin] *= kind
            raised[first, inside] *= kind / bounds
            for word in range(first + 1, last):
                raised[word, begin] *= kind / bounds
                raised[word, inside] *= kind
            if last < len(tags):
                raised[last, inside] /= bounds
    if raised is not tags:
        raised /= np.add.reduce(raised, 1, keepdims=True)
    return raised


def seams(query: Query, bundle: Bundle) -> list[int]:
    """The words at which a listed entry follows straight on another of the same list."""
    if bundle.slot_counts is None:
        return []
    ends: dict[int, int] = {}
    found, listed = [], bundle.lists.listed
    for index, start, end, phrase in query.matches:  # those of one list come in order
        if phrase in listed[index]:
            if ends.get(index) == start:
                found.append(start)
            ends[index] = end
    return found


def _weight(match: Match, utterance: Utterance, bundle: Bundle) -> float | None:
    """From 0 to 1, or `None` for a match that is only a hint to the network."""
    if match.phrase in bundle.lists.listed[match.list_index]:
        said = " ".join(utterance.words[match.start : match.end])
        common = said in bundle.common_words or match.phrase in bundle.common_words
        return None if common else float(strength(match.phrase) ** 1.5)
    if bundle.patterns:
        given = bundle.patterns.get(bundle.labels.list_names[match.list_index])
        if given and given.value(utterance.text, utterance.spans[match.start : match.end]):
            return given.trust * sqrt(strength(match.phrase))
    return None
