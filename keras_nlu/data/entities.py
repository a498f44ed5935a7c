"""Formats in which a slot has an entity: a named list or a built-in type that slots may share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from keras_nlu.data.builtin_types import (
    DATE_OR_TIME,
    builtin_type,
    date_or_time,
    is_builtin,
    narrowest,
)
from keras_nlu.data.contents import Contents, ListEntry, PatternEntry, Synonym, TypeEntry
from keras_nlu.data.messages import quote
from keras_nlu.data.validation import valid_list
from keras_nlu.errors import NLUError
from keras_nlu.text.patterns import Pattern, compile_pattern

NO_EXAMPLES = "these intents have no examples and are left out"


@dataclass
class Entity:
    name: str
    origin: str
    values: dict[str, list[str]] = field(default_factory=dict)
    """Each canonical value, with its synonyms."""
    closed: bool = False
    type: str | None = None
    regexes: list[str] = field(default_factory=list)

    def add(self, value: str, synonyms: Iterable[str] = ()) -> None:
        self.values.setdefault(value, []).extend(text for text in synonyms if text != value)

    def patterns(self) -> list[Pattern]:
        """Its regexes that compile. Merging reports the others."""
        compiled = []
        for regex in self.regexes:
            with suppress(NLUError):
                compiled.append(compile_pattern(regex))
        return compiled

    def texts(self) -> list[str]:
        return [text for value, synonyms in self.values.items() for text in (value, *synonyms)]


class Entities:
    """Collects entities and the slots that use them, then gives each slot its list and type."""

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._defined: dict[str, Entity] = {}
        self._of_slot: dict[str, dict[str, Entity]] = defaultdict(dict)

    def get(self, name: str, origin: str) -> Entity:
        """The entity of this name, which starts empty."""
        if name not in self._defined:
            self._defined[name] = Entity(name, origin, type=builtin_type(name))
        return self._defined[name]

    def bind(self, slot: str, name: str, origin: str) -> Entity:
        entity = self._of_slot[slot][name] = self.get(name, origin)
        return entity

    def slots_of(self, name: str) -> list[str]:
        return [slot for slot, entities in self._of_slot.items() if name in entities]

    def _marked_texts(self) -> dict[str, list[str]]:
        texts: dict[str, dict[str, None]] = defaultdict(dict)
        for example in self._contents.examples:
            for span in example.slots:
                texts[span.name][example.text[span.start : span.end]] = None
        return {slot: list(found) for slot, found in texts.items()}

    def finish(self) -> Contents:
        marked, notes = self._marked_texts(), self._contents.notes
        used: set[str] = set()
        for slot, entities in self._of_slot.items():
            if slot in marked:
                self._add_list(slot, list(entities.values()), marked[slot])
                self._add_type(slot, list(entities.values()), marked[slot])
                self._add_patterns(slot, list(entities.values()))
                used.update(entities)
        for name, entity in self._defined.items():
            if name not in used:
                message = "no example marks a slot of these entities, so they are not used"
                notes.add_name(entity.origin, message, name)
            elif is_builtin(name) and entity.type is None:
                message = "these built-in types have no counterpart, so their slots give text"
                notes.add_name(entity.origin, message, name)
        return self._contents

    def _add_list(self, slot: str, entities: Sequence[Entity], marked: Sequence[str]) -> None:
        closed = all(entity.closed for entity in entities)
        for entity in entities:
            if entity.values:
                slot_list = valid_list(entity.values, closed, entity.origin)
                self._contents.lists.append(ListEntry(slot, slot_list, entity.origin))
                self._contents.synonyms += (
                    Synonym(text, value, slot, entity.origin)
                    for value, synonyms in slot_list.values.items()
                    for text in synonyms
                )
        if closed:
            # Snips counts marked texts as values, and no list should contradict the examples.
            known = {text.casefold() for entity in entities for text in entity.texts()}
            unlisted = [text for text in marked if text.casefold() not in known]
            origin = entities[0].origin
            self._contents.lists.append(ListEntry(slot, valid_list(unlisted, True, origin), origin))

    def _add_patterns(self, slot: str, entities: Sequence[Entity]) -> None:
        for entity in entities:
            self._contents.patterns += (
                PatternEntry(slot, regex, entity.origin, imported=True) for regex in entity.regexes
            )

    def _add_type(self, slot: str, entities: Sequence[Entity], marked: Sequence[str]) -> None:
        typed = {entity.type: entity for entity in entities if entity.type is not None}
        typed = {kind: entity for kind, entity in typed.items() if kind in narrowest(typed)}
        if not typed:
            return
        kind, entity = next(iter(typed.items()))
        notes = self._contents.notes
        if set(typed) <= {"date", "time", DATE_OR_TIME} and set(typed) not in ({"date"}, {"time"}):
            kind = date_or_time(marked)
            message = f"these slots take dates and times, and get the type {quote(kind)}"
            notes.add_name(entity.origin, f"{message} from their examples", slot)
        elif len(typed) > 1:
            notes.add_name(entity.origin, "these slots have several types, so they get none", slot)
            return
        self._contents.types.append(TypeEntry(slot, kind, entity.origin))
