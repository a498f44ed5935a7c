"""The recipes: how each kind of model is trained, with all of its numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

_SHARED_EXAMPLES = 150  # added to the data's size, for what every model must learn
LARGE_DATA = 1_000
_GENERAL = (
    *("detail", "synonym", "no_verb", "frame", "aside"),
    *("filler", "typo", "slur", "mishearing", "near_miss", "unrelated"),
    *("compound", "enumeration", "correction", "withdrawal", "condition", "answer", "dismissal"),
)


@dataclass(frozen=True, kw_only=True)
class Augmentation:
    """The chance of each variation, for one example in one pass."""

    true_passes: float = 3
    """Other slot values help only once the true ones would repeat, so an example keeps its own in
    this many passes."""
    max_true_share: float = 0.6
    swapped_value: float = 0.7
    invented_value: float = 0.6
    """Times the chance that the slot's next value is new."""
    longer_value: float = 0.08
    """That a name grows by a word, in a slot whose values are nearly always new."""
    modified_value: float = 0.4
    """That a value of any other slot gets a word before it, times the chance that it is new."""
    generated_value: float = 0.6
    """For a slot with a type or a pattern."""
    generated_text: float = 0.8
    """For a free-text slot."""
    generated_title: float = 0.5
    """A title such as `don't stop the rain`, times the share of the slot's values that are such."""
    detail: float = 0.2
    """That a phrase such as `in the kitchen` is added or moved."""
    synonym: float = 0.25
    """That the verb gives way to another of the same meaning."""
    no_verb: float = 0.18
    """That an order does without its verb, where it can: `the fan off`."""
    frame: float = 0.3
    """That an order is put another way, as in `why don't you`."""
    aside: float = 0.25
    filler: float = 0.22
    punctuation: float = 0.15
    typo: float = 0.12
    slur: float = 0.1
    """That a small word outside the slots, such as `the` or `for`, is spelt as another."""
    mishearing: float = 0.12
    near_miss: float = 0.75
    """That a near miss of the example follows it."""
    near_miss_kinds: Mapping[str, float] = field(
        default_factory=lambda: {
            "negation": 3,
            "refusal": 0.8,
            "cancellation": 2.5,
            "question": 4,
            "supposition": 1.5,
            "denial": 6,
            "other_action": 4,
            "other_thing": 3.5,
            "other_topic": 10,
            "opposite": 5,
            "remark": 1.5,
        }
    )
    unrelated: float = 0.1
    """That an out-of-scope utterance on another topic follows."""
    compound: float = 0.24
    """That the example follows again, with more requests after it."""
    foreign_part: float = 0.12
    """That such a request is out of scope."""
    further_part: float = 0.25
    shared_verb: float = 0.5
    """That the second request leaves out the first one's verb, where it can."""
    answer_first: float = 0.06
    """That the first part is a bare answer."""
    enumeration: float = 0.06
    """That a value is followed by another, as in `the fan and the lamp`."""
    correction: float = 0.12
    withdrawal: float = 0.04
    condition: float = 0.14
    """That a condition, a delay or an exception is added."""
    answer: float = 0.12
    """That one of the example's values follows alone."""
    dismissal: float = 0.025
    false_match: float = 0.3
    """That a list matches words that are no slot."""
    enough_examples: int = 1_000
    """With more examples than this, the chances of `_GENERAL` fall."""

    def for_size(self, examples: int) -> "Augmentation":
        """Fillers, negations and the like take as long to learn whatever the data. So a longer run
        has no more of them, and spends the rest on the examples, as they were written."""
        factor = math.sqrt(min(self.enough_examples / max(examples, 1), 1))
        thinned: dict[str, Any] = {name: factor * getattr(self, name) for name in _GENERAL}
        return replace(self, true_passes=self.true_passes / factor, **thinned)


@dataclass(frozen=True)
class Priors:
    """The slope and offset of each confidence, for a model that has no validation data.

    They were fitted on dev lines. `python -m benchmarks.rejection` fits all but `slot`.
    """

    parse: tuple[float, float]
    intent: tuple[float, float]
    """In place of `parse`, for data with no slots."""
    slot: tuple[float, float]
    scarcity: float = -0.6
    """Added to the offset of `parse`, times `Corpus.scarcity`. A model of few examples is as sure
    of its slots as one of many, and is right less often."""


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The defaults are for a pretrained encoder that has had no practice."""

    effort: float = 850
    """By default a run sees this many utterances, times the square root of the data's size."""
    effort_per_mistake: float = 0
    """Added for each mistake that the heads still make in an utterance when they have started."""
    effort_per_slot: float = 0
    """Added for each slot, since many take long to tell apart."""
    max_effort: float = 1700
    """Large data has rare values and wordings, so a run keeps its passes until this effort."""
    frozen_blocks: int = 0
    """How many of a transformer's first blocks don't learn, which saves their gradients."""
    rate_factor: float = 1.0
    """Times the learning rate, to make up for a short run or frozen blocks."""
    head_rate_factor: float = 10.0
    """How many times as fast as the encoder the heads learn."""
    table_rate_factor: float = 10.0
    """Likewise for the rows of the shipped table that the data uses."""
    tag_smoothing: float = 0.05
    hold_weight: float = 0.0
    """The weight of the loss that keeps each utterance's meaning where practice put it."""
    cue_weight: float = 0.4
    """The weight of the loss that teaches each word's `Cue`."""
    intent_weights: tuple[float, float] = (0.7, 10.0)
    """An intent's logit is a weighted sum of the one that training taught, which knows the data's
    fine topics, and of its nearness in meaning, which knows other wordings."""
    is_paper: bool = False
    """Whether to train as the Transformer-NLU paper does, with none of our additions."""
    augmentation: Augmentation = Augmentation()
    priors: Priors = Priors((0.8, 1.9), (0.6, 0.9), (0.8, 1.5))

    @property
    def is_practised(self) -> bool:
        """Whether the encoder starts from the shipped weights."""
        return self.hold_weight > 0

    def utterances(self, examples: int, mistakes: float = 0, slots: int = 0) -> float:
        """How many a run sees by default."""
        effort = self.effort + self.effort_per_mistake * mistakes + self.effort_per_slot * slots
        effort = min(effort * math.sqrt(max(examples / LARGE_DATA, 1)), self.max_effort)
        return effort * math.sqrt(examples + _SHARED_EXAMPLES)


UNPRACTISED = Recipe(augmentation=Augmentation(invented_value=0.9, near_miss=0.5, unrelated=0.08))
PAPER = Recipe(is_paper=True, head_rate_factor=1.0, tag_smoothing=0.0, intent_weights=(1.0, 0.0))
SMALL = Recipe(
    effort=180,
    effort_per_slot=12,
    max_effort=900,
    rate_factor=1.4,
    head_rate_factor=15.0,
    hold_weight=25.0,
    intent_weights=(0.45, 16.0),
    augmentation=Augmentation(typo=0.2),
    priors=Priors((0.7, 1.4), (0.6, 0.9), (0.8, 1.5)),
)
SMALL_ON_LITTLE = replace(SMALL, effort=380, frozen_blocks=3, rate_factor=1.8)
"""For less than `LARGE_DATA` with no slots. Frozen blocks would cut names and messages short."""
QUICK = Recipe(
    effort=260,
    effort_per_mistake=140,
    head_rate_factor=5.0,
    tag_smoothing=0.003,
    cue_weight=0.8,
    hold_weight=15.0,
    intent_weights=SMALL.intent_weights,
    priors=Priors((0.6, 0.9), (0.6, 0.9), (0.9, 1.5)),
)
EDGE = replace(QUICK, effort=1200, max_effort=3500)
STUDENT = replace(
    QUICK,
    effort=5000,
    max_effort=5000,
    head_rate_factor=2.0,
    hold_weight=0.0,
    cue_weight=0.4,
    intent_weights=UNPRACTISED.intent_weights,
    augmentation=Augmentation(invented_value=0.7, near_miss=0.9, unrelated=0.2),
)
"""For a compact encoder that starts from a teacher's table alone."""
