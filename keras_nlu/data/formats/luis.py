"""Exported LUIS apps, schema versions 1 to 7."""

import re
from collections.abc import Iterator
from dataclasses import replace

from keras_nlu.data.contents import Contents
from keras_nlu.data.entities import NO_EXAMPLES, Entities
from keras_nlu.data.example import Example, Span
from keras_nlu.data.messages import excerpt
from keras_nlu.data.notes import Notes
from keras_nlu.data.sources.records import Record
from keras_nlu.data.sources.source import Source
from keras_nlu.data.spacing import single_spaced
from keras_nlu.data.validation import valid_example
from keras_nlu.errors import NLUError
from keras_nlu.text.patterns import Pattern

NAME = "luis"

_LISTS, _PREBUILT, _REGEXES = "closedLists", "prebuiltEntities", "regex_entities"
_LEARNED = ("entities", "composites", "hierarchicals")
_TOKEN = re.compile(r"[^\W\u3040-\u9fff]+|\S")  # Han and kana have no spaces to split at


def recognises(source: Source) -> bool:
    return "luis_schema_version" in source.json_fields()


def read(source: Source) -> Contents:
    contents = Contents()
    notes, top = contents.notes, source.json_record()
    used = ("luis_schema_version", "intents", "utterances", _LISTS, _PREBUILT, *_LEARNED)
    top.note_unused((*used, _REGEXES, "bing_entities"), notes)
    app = _App(top, Entities(contents), notes)
    contents.examples += map(app.example, top.records("utterances"))
    seen = {example.intent for example in contents.examples}
    for intent in top.records("intents"):
        intent.note_unused(["name"], notes)
        if intent.name("name") not in seen:
            notes.add_name(intent.origin, NO_EXAMPLES, intent.name("name"))
    return app.entities.finish()


class _App:
    def __init__(self, top: Record, entities: Entities, notes: Notes) -> None:
        self.entities = entities
        self._notes = notes
        self._wrappers: set[str] = set()  # entities with one child, to which they give a meaning
        self._listed: dict[tuple[str, ...], str] = {}  # the list that each phrase is in
        self._known: dict[str, str] = {}  # lists and prebuilt entities, by their names in the app
        self._patterns: list[tuple[str, Pattern]] = []
        self._counts_words = str(top.get("luis_schema_version")).partition(".")[0] == "1"
        for record in top.records(_REGEXES):
            record.note_unused(("name", "regexPattern", "roles"), notes)
            regex = entities.get(record.name("name"), record.origin)
            regex.regexes.append(record.field("regexPattern", str))
            self._known[regex.name] = regex.name
            self._patterns += ((regex.name, pattern) for pattern in regex.patterns())
        self._known |= {name: f"builtin.{name}" for name in top.texts("bing_entities")}
        for record in top.records(_LISTS):
            self._add_list(record)
        for record in top.records(_PREBUILT):
            record.note_unused(("name", "roles"), notes)
            self._known[record.name("name")] = f"builtin.{record.name('name')}"
        for slot, entity in self._known.items():
            entities.bind(slot, entity, top.origin)
        for record in (record for key in _LEARNED for record in top.records(key)):
            self._add_learned(record)
        self._lengths = sorted(set(map(len, self._listed)), reverse=True)

    def example(self, record: Record) -> Example:
        record.note_unused(("text", "intent", "entities"), self._notes)
        text = record.field("text", str)
        spans = self._flattened(list(self._labels(record, "entities", text)), record.origin)
        example = valid_example(text, record.get("intent"), spans, record.origin, self._notes)
        slots = [*example.slots, *self._matches(example)]
        for span in self._pattern_matches(text):
            if all(span.end <= other.start or other.end <= span.start for other in slots):
                slots.append(span)
        slots.sort(key=lambda span: span.start)
        return single_spaced(replace(example, slots=tuple(slots)))

    def _add_list(self, record: Record) -> None:
        record.note_unused(("name", "subLists", "roles"), self._notes)
        entity = self.entities.get(record.name("name"), record.origin)
        entity.closed = True
        self._known[entity.name] = entity.name
        for row in record.records("subLists"):
            entity.add(row.name("canonicalForm"), row.texts("list"))
        for text in entity.texts():
            self._listed.setdefault(tuple(map(str.casefold, _TOKEN.findall(text))), entity.name)

    def _add_learned(self, record: Record) -> list[str]:
        """Bind an entity to the lists and prebuilt entities that it is made of, and name them."""
        record.note_unused(("name", "children", "roles", "features", "instanceOf"), self._notes)
        name, children = record.name("name"), record.field("children", list, [])
        parts = [record.get("instanceOf")]
        for feature in record.records("features"):
            parts.append(feature.get("modelName"))
            feature.note_unused(["modelName"], self._notes)
        below = [
            part
            for child in children
            for part in (self._add_learned(child) if isinstance(child, Record) else [child])
        ]
        if len(children) == 1:
            self._wrappers.add(name)
            parts += below
        known = [part for part in (name, *parts) if isinstance(part, str) and part in self._known]
        for part in known:
            self.entities.bind(name, self._known[part], record.origin)
        if name not in self._known:
            # It is learned, so it takes values outside its lists too.
            self.entities.bind(name, name, record.origin)
        return known

    def _labels(self, record: Record, key: str, text: str) -> Iterator[Span]:
        for label in record.records(key):
            label.note_unused(("entity", "startPos", "endPos", "role", "children"), self._notes)
            role = label.field("role", str, "") or None
            yield Span(label.name("entity"), *self._bounds(label, text), role=role)
            yield from self._labels(label, "children", text)

    def _bounds(self, label: Record, text: str) -> tuple[int, int]:
        first, last = label.integer("startPos"), label.integer("endPos")
        if not self._counts_words:
            return _offset(text, first), _offset(text, last + 1)
        tokens = list(_TOKEN.finditer(text))
        if not 0 <= first <= last < len(tokens):
            raise NLUError(
                f"{label.origin}: the label ({first} to {last}) lies outside the text. Schema 1 "
                f"counts words and punctuation, from 0 to {len(tokens) - 1}, in: {excerpt(text)}"
            )
        return tokens[first].start(), tokens[last].end()

    def _pattern_matches(self, text: str) -> Iterator[Span]:
        """What regex entities find. As with lists, nobody labels these."""
        words = [token.span() for token in _TOKEN.finditer(text)]
        for name, pattern in self._patterns:
            for match in pattern.find(text, words):
                start, end = words[match.start][0], words[match.end - 1][1]
                if pattern.fits(text[start:end]):
                    yield Span(name, start, end)

    def _flattened(self, spans: list[Span], origin: str) -> list[Span]:
        """Of nested labels, the inner ones; but a wrapper wins over its child."""
        kept: list[Span] = []
        for span in sorted(spans, key=lambda s: (s.start, -s.end, s.name not in self._wrappers)):
            if kept and span.end <= kept[-1].end:
                lost = span if kept[-1].name in self._wrappers else kept.pop()
                message = (
                    "slots can't nest, so labels of these that hold or are in another are lost"
                )
                self._notes.add_name(origin, message, lost.name)
                if lost is span:
                    continue
            kept.append(span)
        return kept

    def _matches(self, example: Example) -> Iterator[Span]:
        """The lists' phrases outside the labels. LUIS finds these itself, so nobody labels them."""
        tokens = list(_TOKEN.finditer(example.text))
        words, done = tuple(token[0].casefold() for token in tokens), 0
        for first, token in enumerate(tokens):
            for length in self._lengths if token.start() >= done else ():
                phrase = words[first : first + length]
                if phrase not in self._listed:
                    continue
                start, end = token.start(), tokens[first + len(phrase) - 1].end()
                if all(end <= span.start or span.end <= start for span in example.slots):
                    yield Span(self._listed[phrase], start, end)
                    done = end
                    break


def _offset(text: str, units: int) -> int:
    """An offset in UTF-16 units, as .NET counts them, in code points."""
    before = text.encode("utf-16-le", "surrogatepass")[: 2 * max(units, 0)]
    return units - (len(before) // 2 - len(before.decode("utf-16-le", "surrogatepass")))
