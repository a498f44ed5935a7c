"""Several sources made into one data set."""

import unicodedata
from collections.abc import Iterable, Sequence

from keras_nlu.data.contents import Contents, ListEntry, TypeEntry
from keras_nlu.data.example import Dataset, SlotList
from keras_nlu.data.merging.patterns import merge_patterns
from keras_nlu.data.merging.synonyms import apply_synonyms
from keras_nlu.data.messages import quote
from keras_nlu.data.notes import Notes
from keras_nlu.errors import NLUError


def merge(parts: Sequence[Contents], notes: Notes) -> Dataset:
    """The examples in order, with lists added up and synonyms applied across the parts."""
    examples = tuple(example for part in parts for example in part.examples)
    marked = {span.name for example in examples for span in example.slots}
    dataset = Dataset(
        examples,
        _lists(entry for part in parts for entry in (*part.lists, *part.lookups)),
        _types(entry for part in parts for entry in part.types),
        merge_patterns((entry for part in parts for entry in part.patterns), marked, notes),
    )
    _note_near_names("intent", ((e.intent, e.origin) for e in dataset if e.intent), notes)
    slots = [(span.name, example.origin) for example in dataset for span in example.slots]
    slots += ((entry.slot, entry.origin) for part in parts for entry in part.lists)
    slots += ((entry.slot, entry.origin) for part in parts for entry in part.types)
    slots += (
        (entry.slot, entry.origin)
        for part in parts
        for entry in part.patterns
        if not entry.imported
    )
    _note_near_names("slot", slots, notes)
    for lookup in (entry for part in parts for entry in part.lookups):
        if lookup.slot not in marked:
            notes.add(
                lookup.origin,
                f"the lookup {quote(lookup.slot)} is named after no slot of the examples. "
                "Rename it, or mark that slot in some examples.",
                kind="lookup",
                name=lookup.slot,
            )
    synonyms = [synonym for part in parts for synonym in part.synonyms]
    return apply_synonyms(dataset, synonyms, notes) if synonyms else dataset


def _note_near_names(kind: str, names: Iterable[tuple[str, str]], notes: Notes) -> None:
    origins: dict[str, str] = {}
    for name, origin in names:
        origins.setdefault(name, origin)
    spellings: dict[str, str] = {}
    for name, origin in origins.items():
        first = spellings.setdefault(
            unicodedata.normalize("NFKC", name).casefold().rstrip("."), name
        )
        if first != name:
            notes.add(
                origin,
                f"the {kind} {quote(name)} differs from {quote(first)} at {origins[first]} only in "
                "case, a full stop or the encoding of its letters. Spell it one way.",
                kind=f"near {kind}",
                name=name,
            )


def _lists(entries: Iterable[ListEntry]) -> dict[str, SlotList]:
    values: dict[str, dict[str, tuple[str, ...]]] = {}
    closed: set[str] = set()
    for slot, slot_list, _ in entries:
        known = values.setdefault(slot, {})
        for value, synonyms in slot_list.values.items():
            known[value] = tuple(dict.fromkeys(known.get(value, ()) + synonyms))
        if slot_list.closed:
            closed.add(slot)
    return {slot: SlotList(known, slot in closed) for slot, known in values.items()}


def _types(entries: Iterable[TypeEntry]) -> dict[str, str]:
    first: dict[str, TypeEntry] = {}
    for entry in entries:
        earlier = first.setdefault(entry.slot, entry)
        if earlier.type != entry.type:
            raise NLUError(
                f"{entry.origin}: the slot {quote(entry.slot)} has the type {quote(entry.type)} "
                f"here and {quote(earlier.type)} at {earlier.origin}. Keep one of them."
            )
    return {slot: entry.type for slot, entry in first.items()}
