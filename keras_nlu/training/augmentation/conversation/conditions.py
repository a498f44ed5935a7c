"""Conditions, delays, exceptions and contrasts that an intent has no slot for."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from keras_nlu.annotators.classes import ENTITIES
from keras_nlu.annotators.rules import annotate
from keras_nlu.runtime.network import Cue
from keras_nlu.training.augmentation.conversation.phrases import phrases
from keras_nlu.training.augmentation.conversation.turns import Stretch, cued, unfinished
from keras_nlu.training.augmentation.english import Tokens, Words, english, plain, tokens_of
from keras_nlu.training.augmentation.frames import details
from keras_nlu.training.augmentation.free_text import FreeText
from keras_nlu.training.augmentation.slot_values import SlotValues
from keras_nlu.training.corpus import OUTSIDE, Sample

_TEMPORAL = frozenset(map(ENTITIES.index, ("DURATION", "TIME", "DATE")))
_SIGNS = {
    "conditions": frozenset(["if", "when", "unless", "until", "once", "whenever"]),
    "exceptions": frozenset(["except", "apart", "besides", "excluding", "without"]),
    "contrasts": frozenset(["not"]),
}
_MAX_EXAMPLES = 300  # of each intent
_RARE = 0.03


class Conditions:
    """An intent whose own examples have a condition, a time or the like gets none of that kind."""

    def __init__(self, samples: Sequence[Sample], values: SlotValues, texts: FreeText) -> None:
        self._values, self._texts = values, texts
        self._amounts = values.of_type("number", "percentage", "temperature", "ordinal")
        timed = values.of_type("time", "date", "period", "duration")
        examples: dict[int | None, list[Tokens]] = defaultdict(list)
        for sample in samples:
            if len(examples[sample.intent]) < _MAX_EXAMPLES:
                examples[sample.intent].append(tokens_of(sample))
        self._kinds: dict[int | None, list[str]] = {}
        for intent, rows in examples.items():
            counts = {
                kind: sum(any(token.key in signs for token in row) for row in rows)
                for kind, signs in _SIGNS.items()
            }
            counts["delays"] = len(rows) * any(_has_time(row, timed) for row in rows)
            self._kinds[intent] = [k for k, count in counts.items() if count <= _RARE * len(rows)]
        self._unfit = self._amounts | timed | values.unbounded

    def __call__(self, sample: Sample, random: Random) -> Sample | None:
        tokens, kinds = unfinished(tokens_of(sample)), self._kinds[sample.intent]
        if not kinds or english().is_question(tokens):
            return None
        kind, ends_open = random.choice(kinds), tokens[-1].slot in self._values.unbounded
        if kind == "exceptions":
            return None if ends_open else self._with_exception(sample, tokens, random)
        if kind == "contrasts":
            return None if ends_open else self._with_contrast(sample, tokens, random)
        unread = Stretch(
            plain(self._texts.filled(random.choice(phrases()[kind]), random)), Cue.UNREAD
        )
        if ends_open or random.random() < 0.25:
            return cued(sample, unread, Stretch(tokens))
        return cued(sample, Stretch(tokens), unread)

    def _with_exception(self, sample: Sample, tokens: Tokens, random: Random) -> Sample | None:
        """What is excepted is a value of one of the intent's slots, which it must not fill."""
        choices = [phrase for phrase in details(tokens) if phrase[-1].slot not in self._unfit]
        if not choices:
            return None
        phrase = random.choice(choices)
        slot = phrase[-1].slot
        value: Words = self._values.another(slot, sample, random)
        start = next(at for at in range(len(tokens)) if tokens[at : at + len(phrase)] == phrase)
        before, after = tokens[:start], tokens[start + len(phrase) :]
        lead = tuple(token for token in phrase if token.slot == OUTSIDE)
        if lead and lead[0].key in ("in", "at", "from") and start > 1:
            wide = random.choice([(), *phrases()["everything"]])
            tokens = before + plain(wide) + after
        elif after and after[0].slot != OUTSIDE:  # `the hall lights` becomes `all the lights`
            tokens = before + lead[:-1] + plain(["all"][: random.randint(0, 1)]) + lead[-1:] + after
        article = ["the"] * (bool(lead) and lead[-1].key in english().determiners)
        words = [*random.choice(phrases()["exceptions"]), *article, *value]
        return cued(sample, Stretch(tokens), Stretch(plain(words), Cue.UNREAD))

    def _with_contrast(self, sample: Sample, tokens: Tokens, random: Random) -> Sample | None:
        """`turn on the kitchen light, not the hall`, or `wake me at six not seven`."""
        choices = [one for one in details(tokens) if one[-1].slot not in self._values.unbounded]
        if not choices:
            return None
        phrase = random.choice(choices)
        lead = [token.word for token in phrase if token.slot == OUTSIDE][random.randint(0, 2) :]
        joiner = random.choice(((), (), (), (",",), ("and",)))
        words = [*joiner, "not", *lead, *self._values.another(phrase[-1].slot, sample, random)]
        return cued(sample, Stretch(tokens), Stretch(plain(words), Cue.UNREAD))


def _has_time(tokens: Tokens, timed: frozenset[int]) -> bool:
    _, entities = annotate([token.word for token in tokens])
    return not _TEMPORAL.isdisjoint(entities) or any(token.slot in timed for token in tokens)
