"""The regular expressions of all sources, as one pattern for each slot."""

from collections.abc import Iterable, Set

from keras_nlu.data.contents import PatternEntry
from keras_nlu.data.notes import Notes
from keras_nlu.errors import NLUError
from keras_nlu.text.patterns import compile_pattern


def merge_patterns(
    entries: Iterable[PatternEntry], marked: Set[str], notes: Notes
) -> dict[str, str]:
    """Each slot's expressions as alternatives, given the slots that the examples mark."""
    by_slot: dict[str, dict[str, PatternEntry]] = {}
    for entry in entries:
        if entry.imported and entry.slot not in marked:
            message = "these regexes are named after no slot of the examples, so they are not used"
            notes.add_name(entry.origin, message, entry.slot)
        elif _compiles(entry, notes):
            by_slot.setdefault(entry.slot, {}).setdefault(entry.regex, entry)
    patterns = {}
    for slot, found in by_slot.items():
        first, *others = found.values()
        if others:
            # Case is always ignored, and the flag may stand only at the start.
            regex = "|".join(regex.removeprefix("(?i)") for regex in found)
            first = PatternEntry(slot, regex, first.origin, all(e.imported for e in found.values()))
        if not others or _compiles(first, notes):
            patterns[slot] = first.regex
    return patterns


def _compiles(entry: PatternEntry, notes: Notes) -> bool:
    try:
        compile_pattern(entry.regex)
    except NLUError as error:
        if not entry.imported:
            raise NLUError(f"{entry.origin}: {error}") from None
        message = f"{str(error).rstrip('.')}. It is left out."
        notes.add(entry.origin, message, kind="pattern", name=entry.slot)
        return False
    return True
