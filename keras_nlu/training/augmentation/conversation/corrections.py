"""A speaker's change of mind, in which the later value or verb replaces the earlier one."""

from collections.abc import Sequence
from random import Random

from keras_nlu.runtime.network import Cue
from keras_nlu.training.augmentation.conversation.phrases import phrases
from keras_nlu.training.augmentation.conversation.turns import Stretch, cued, unfinished, untagged
from keras_nlu.training.augmentation.english import Token, Tokens, english, plain, tokens_of
from keras_nlu.training.augmentation.frames import details
from keras_nlu.training.augmentation.slot_values import SlotValues
from keras_nlu.training.corpus import OUTSIDE, Sample, Segment

_OPPOSITES = {"on": "off", "off": "on", "up": "down", "down": "up"}
_OF_VALUE = 0.7
# Mostly the value just said is corrected. Otherwise a model takes back any value before a `no`.
_OF_LAST, _LATE = 0.6, 0.2
_RULED_OUT = 0.4


class Corrections:
    def __init__(self, samples: Sequence[Sample], values: SlotValues) -> None:
        self._samples, self._values, self._texts = samples, values, values.of_type("text")

    def __call__(self, sample: Sample, random: Random) -> Sample | None:
        tokens = tokens_of(sample)
        choices = [phrase for phrase in details(tokens) if phrase[-1].slot not in self._texts]
        if choices and random.random() < _OF_VALUE:
            phrase = choices[-1] if random.random() < _OF_LAST else random.choice(choices)
            stretches = self._of_value(sample, tokens, phrase, random)
        else:
            stretches = self._of_particle(tokens, random) or self._of_verb(tokens, random)
        return cued(sample, *stretches) if stretches else None

    def of_answer(self, answer: Sample, random: Random) -> Sample:
        """`five no six`, or `six not five`, of whose two values the parser keeps the first."""
        tokens = tokens_of(answer)
        slots = [token.slot for token in tokens if token.slot != OUTSIDE]
        if not slots:
            return answer
        words = self._values.another(slots[0], answer, random)
        if random.random() < _RULED_OUT:
            other = (Token(word, slots[0]) for word in words)
            return cued(answer, Stretch((*unfinished(tokens), Token("not"), *other), Cue.ANSWER))
        wrong = plain(words) + _marker(random)
        return cued(answer, Stretch(wrong, Cue.RETRACTED), Stretch(tokens, Cue.ANSWER))

    def withdrawn(self, sample: Sample, random: Random) -> Sample | None:
        """`set an alarm for six, actually no, forget it`, which may also break off earlier."""
        tokens = unfinished(tokens_of(sample))
        if any(token.slot in self._values.unbounded for token in tokens):
            return None  # a message or a title may end in those words
        if len(tokens) > 4 and random.random() < 0.25:
            tokens = tokens[: random.randrange(3, len(tokens))]
        hesitation = random.choice(phrases()["hesitations"]) if random.random() < 0.75 else ()
        words = (*(token.word for token in tokens), *hesitation)
        said = Segment((*words, *random.choice(phrases()["withdrawals"])))
        return Sample((said,), None, in_scope=False, tagged=False, cues=None, negated=None)

    def _of_value(
        self, sample: Sample, tokens: Tokens, phrase: Tokens, random: Random
    ) -> list[Stretch]:
        """`at five no six`, `at five I mean at six`, or `the hall light off, sorry, the porch`."""
        value = tuple(token for token in phrase if token.slot != OUTSIDE)
        start = next(at for at in range(len(tokens)) if tokens[at : at + len(value)] == value)
        before, after = tokens[:start], tokens[start + len(value) :]
        wrong = plain(self._values.another(value[0].slot, sample, random))
        if len(wrong) > 1 and random.random() < 0.35:  # `five, I mean six minutes`
            wrong = wrong[:-1]
        lead = phrase[: -len(value)][random.choice((0, 0, 1, 2, 2)) :]
        marker = _marker(random)
        if random.random() < 0.08:  # `pancakes, not pancakes, waffles`
            marker = plain([*random.choice([(), *phrases()["hesitations"]]), "not"]) + wrong
        elif not lead and random.random() < 0.25:
            replacement = plain(random.choice(phrases()["replacements"]))
            marker = marker + replacement if random.random() < 0.7 else replacement
        rest = unfinished(after)
        if rest and rest[-1].slot not in self._texts and random.random() < _LATE:
            ending = [Stretch(rest), Stretch(marker, Cue.RETRACTED), Stretch(lead + value)]
            return [Stretch(before), Stretch(wrong, Cue.RETRACTED), *ending]
        taken_back = Stretch(wrong + marker, Cue.RETRACTED)
        return [Stretch(before), taken_back, Stretch(lead + value + after)]

    def _of_particle(self, tokens: Tokens, random: Random) -> list[Stretch] | None:
        """`turn on no off the fan`, or `turn the fan on, I mean off`."""
        order, tokens = english().order(tokens), unfinished(tokens)
        if order is None or not order.rest or random.random() < 0.4:
            return None
        first = len(order.lead_in) + 1
        places = [at for at in (first, len(tokens) - 1) if tokens[at].key in _OPPOSITES]
        if not places or tokens[-1].slot in self._texts:
            return None
        place, marker = places[0], _marker(random)
        wrong, right = plain([_OPPOSITES[tokens[place].key]]), tokens[place : place + 1]
        before, after = Stretch(tokens[:place]), tokens[place + 1 :]
        if after and random.random() < 0.4:
            return [before, Stretch(wrong + marker, Cue.RETRACTED), Stretch(right + after)]
        if random.random() < 0.4:
            right = plain([order.verb, random.choice(["it", "them"])]) + right
        ending = [Stretch(after), Stretch(marker, Cue.RETRACTED), Stretch(right)]
        return [before, Stretch(wrong, Cue.RETRACTED), *ending]

    def _of_verb(self, tokens: Tokens, random: Random) -> list[Stretch]:
        """The start of another request, or all of it, and then this one."""
        other = unfinished(tokens_of(random.choice(self._samples)))
        texts = [place for place, token in enumerate(other) if token.slot in self._texts]
        start = english().lead_in(other)
        other = other[: min([start + random.choice((1, 2, 2, 3, 4, 8)), *texts])]
        if not other or (other[-1].slot != OUTSIDE and random.random() < 0.6):
            return []  # that is mostly how the correction of a value begins
        return [Stretch(untagged(other) + _marker(random), Cue.RETRACTED), Stretch(tokens)]


def _marker(random: Random) -> Tokens:
    comma = [","] * (random.random() < 0.25)
    return plain([*comma, *random.choice(phrases()["retractions"]), *comma])
