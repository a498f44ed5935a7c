"""Several requests in one breath, and the lists of things that only look like them."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from keras_nlu.runtime.network import Cue
from keras_nlu.training.augmentation.conversation.phrases import phrases
from keras_nlu.training.augmentation.conversation.turns import Stretch, cued, unfinished
from keras_nlu.training.augmentation.english import Tokens, english, plain, segments_of, tokens_of
from keras_nlu.training.augmentation.frames import details
from keras_nlu.training.augmentation.slot_values import SlotValues
from keras_nlu.training.corpus import OUTSIDE, Sample

_NO_JOINER, _COMMA_ALONE, _COMMA_TOO = 0.28, 0.07, 0.15
_JOINING_WORDS = frozenset(["and", "also", "then", ","])
_SWITCHES = frozenset(["on", "off", "up", "down"])
_TYPES = ("time", "date", "period", "duration", "number", "percentage", "temperature", "text")


def compound(parts: Sequence[Sample], is_english: bool, random: Random) -> Sample:
    """It has no intent and no scope, since each part is parsed again by itself."""
    stretches: list[Stretch] = []
    for place, part in enumerate(parts):
        tokens = tuple(t._replace(segment=t.segment * len(parts) + place) for t in tokens_of(part))
        if place < len(parts) - 1 and random.random() < 0.9:
            tokens = unfinished(tokens)
        if place:
            while len(tokens) > 1 and tokens[0].key in _JOINING_WORDS:
                tokens = tokens[1:]
            # With no joining word, a remark beside a request is an aside, and not a second part.
            joined = not (part.in_scope and parts[place - 1].in_scope)
            stretches += [Stretch(_joiner(is_english, joined, random), Cue.JOINS)]
            stretches += [Stretch(tokens[:1], Cue.BEGINS)]
        stretches.append(Stretch(tokens[bool(place) :]))
    tagged = all(part.tagged for part in parts)
    return cued(Sample((), None, None, tagged, negated=False if tagged else None), *stretches)


def gapped_sequels(samples: Sequence[Sample]) -> dict[Sample, list[Sample]]:
    """For each order that can do without its verb, those with the same verb, less that verb."""
    by_verb: dict[str, list[Sample]] = defaultdict(list)
    sequels = {}
    for sample in samples:
        if (gapped := without_verb(sample)) and (order := english().order(tokens_of(sample))):
            by_verb[order.verb].append(gapped)
            sequels[sample] = by_verb[order.verb]
    return sequels


def without_verb(sample: Sample, is_terse: bool = False) -> Sample | None:
    """`the fan off`, as in `turn the lamp on and the fan off`, if that still says what to do.

    A terse one is `fan off`.
    """
    order = english().order(tokens_of(sample))
    if order is None or len(rest := order.rest) < 2:
        return None
    if rest[0].key in _SWITCHES and not any(
        token.key in english().prepositions for token in rest[1:]
    ):
        rest = (*rest[1:], rest[0])
    keys = [token.key for token in rest]
    sets_value = "to" in keys[1:-1] and rest[-1].slot != OUTSIDE
    names_thing = rest[0].slot != OUTSIDE or keys[0] in english().determiners
    if names_thing and (keys[-1] in _SWITCHES or sets_value):
        return sample._replace(segments=segments_of(rest[is_terse and keys[0] == "the" :]))
    return None


def _joiner(is_english: bool, joined: bool, random: Random) -> Tokens:
    draw = random.random()
    if draw < _NO_JOINER + _COMMA_ALONE and not joined:
        return plain([","] * (draw >= _NO_JOINER))
    words = random.choice(phrases()["joiners" if is_english else "foreign_joiners"])
    return plain([*[","] * (random.random() < _COMMA_TOO), *words])


def enumeration(sample: Sample, values: SlotValues, random: Random) -> Sample | None:
    """`turn off the fan and the hall light`, which is one request.

    Where a slot's values are names, `and` may be inside one, so the words get no tags.
    """
    tokens, typed = tokens_of(sample), values.of_type(*_TYPES)
    choices = [phrase for phrase in details(tokens) if phrase[-1].slot not in typed]
    if not choices:
        return None
    slot = random.choice(choices)[-1].slot
    end = max(place for place, token in enumerate(tokens) if token.slot == slot) + 1
    start = min(place for place, token in enumerate(tokens) if token.slot == slot)
    # The determiner may be repeated, and the second thing may have its own slots: `the hall light`.
    while start and tokens[start - 1].slot not in (OUTSIDE, *typed):
        start -= 1
    led = start > 0 and tokens[start - 1].key in english().determiners and random.random() < 0.7
    others = [place for place in range(start, end) if tokens[place].slot != OUTSIDE]
    slots = list(dict.fromkeys(tokens[place].slot for place in others))[-random.randint(1, 2) :]
    second = [*plain(["and"]), *tokens[start - led : start]]
    for place, each in enumerate(slots):
        words = values.another(each, sample, random)
        second += [token._replace(slot=each, segment=-2 - place) for token in plain(words)]
    made = cued(sample, Stretch((*tokens[:end], *second, *tokens[end:])))
    return made._replace(tagged=not any(map(values.is_open, slots)))
