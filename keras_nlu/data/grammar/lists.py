"""What a template's `{list}` may say: one of some values, a number in a range, or anything."""

import random
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from hassil.expression import Sentence
from hassil.numbers import get_rbnf_engine
from hassil.util import is_template

from keras_nlu.data.contents import Notes
from keras_nlu.data.entities import Entity
from keras_nlu.data.grammar.expressions import Walk, parse
from keras_nlu.data.messages import quote
from keras_nlu.data.records import Record, texts_of
from keras_nlu.data.spacing import Chunk
from keras_nlu.data.templates import Budget, deal, stand_in_texts
from keras_nlu.errors import NLUError

_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(\.\d+)?")
_FRACTIONS = {"": [], "halves": [5], "tenths": list(range(1, 10))}
_RANGE_TYPES = ("number", "percentage", "temperature")
_LARGEST_IN_WORDS = 1_000_000


@dataclass(frozen=True)
class ListReader:
    """Reads a list into its entity, and gives an endless supply of its texts."""

    rules: Mapping[str, Sentence]
    language: str
    budget: Budget
    notes: Notes

    def read(self, record: Record, entity: Entity, name: str) -> Iterator[Chunk]:
        record.note_unused(("values", "range", "wildcard"), self.notes)
        if "range" in record:
            return self._range(record.record("range"), entity)
        chunks = [c for item, at in record.placed("values") for c in self._value(item, at, entity)]
        if not chunks:
            # In Home Assistant, {name} is the name of a device.
            texts = stand_in_texts(entity, ["device" if name == "name" else name], self.notes)
            chunks = [Chunk(text) for text in texts]
        return deal(chunks, name)

    def _value(self, item: object, origin: str, entity: Entity) -> list[Chunk]:
        out = None
        if isinstance(item, Record):
            item.note_unused(("in", "out"), self.notes)
            out = item.name("out") if item.get("out") else None
            item = item.name("in")
        forms = texts_of([item], origin)
        if forms and is_template(forms[0]):
            forms = Walk(self.rules, origin).forms(parse(forms[0], origin))
        self.budget.spend(sum(map(len, forms)), origin)
        if out is not None and (number := _NUMBER.fullmatch(out)):
            # A list holds only text, so the examples carry these values.
            return [Chunk(form, None, float(out) if number[1] else int(out)) for form in forms]
        for form in forms:
            entity.add(out or form, [form])
        return [Chunk(form) for form in forms]

    def _range(self, record: Record, entity: Entity) -> Iterator[Chunk]:
        keys = ("from", "to", "step", "type", "fractions", "digits", "words")
        record.note_unused(keys, self.notes)
        start, stop, step = record.integer("from"), record.integer("to"), record.integer("step", 1)
        entity.type = record.field("type", str, "number")
        fractions = _FRACTIONS.get(record.field("fractions", str, ""))
        if start > stop or step < 1 or entity.type not in _RANGE_TYPES or fractions is None:
            raise NLUError(
                f'{record.origin}: the range of {quote(entity.name)} needs "from" at most "to", a '
                f'"step" of 1 or more, a "type" among {", ".join(_RANGE_TYPES)}, and "fractions" '
                "of halves or tenths, if any."
            )
        in_words = 0.3 if record.flag("digits", True) else 1
        in_words *= record.flag("words", True)
        generator = random.Random(entity.name)

        def draw() -> Chunk:
            number = generator.randrange(start, stop + 1, step)
            if fractions and number < stop and generator.random() < 0.2:
                return Chunk(f"{number}.{generator.choice(fractions)}")
            spell = generator.random() < in_words and abs(number) <= _LARGEST_IN_WORDS
            return Chunk(self._words(number, record.origin) if spell else str(number))

        return iter(draw, None)

    def _words(self, number: int, origin: str) -> str:
        try:
            return str(get_rbnf_engine(self.language).format_number(number).text)
        except ValueError:
            self.notes.add(origin, f"numbers in {quote(self.language)} are sampled as digits only.")
            return str(number)
