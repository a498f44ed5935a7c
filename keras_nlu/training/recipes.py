"""The recipes: how each kind of model is trained, with all of its numbers."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

_GENERAL = (
    *("detail", "synonym", "no_verb", "near_word", "frame", "aside"),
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
    confusable_repeats: int = 2
    """How many more times a pass has an example that looks like another intent's."""
    swapped_value: float = 0.7
    invented_value: float = 0.9
    """Times the chance that the slot's next value is new."""
    longer_value: float = 0.08
    """That a name grows by a word, in a slot whose values are nearly always new."""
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
    no_verb: float = 0.08
    """That an order does without its verb, where it can: `the fan off`."""
    near_word: float = 0.06
    frame: float = 0.25
    """That an order is put another way, as in `why don't you`."""
    aside: float = 0.2
    filler: float = 0.15
    punctuation: float = 0.15
    typo: float = 0.12
    slur: float = 0.2
    """That a small word outside the slots, such as `the` or `for`, is spelt as another."""
    mishearing: float = 0.12
    near_miss: float = 0.5
    """That a near miss of the example follows it."""
    tags_near_misses: bool = False
    """Whether the values in a near miss are learned as slots too."""
    near_miss_kinds: Mapping[str, float] = field(
        default_factory=lambda: {
            "negation": 3,
            "refusal": 0.8,
            "cancellation": 2.5,
            "question": 4,
            "other_action": 4,
            "other_thing": 3.5,
            "other_topic": 10,
            "opposite": 5,
            "remark": 1.5,
        }
    )
    unrelated: float = 0.08
    """That an out-of-scope utterance on another topic follows."""
    compound: float = 0.16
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
    condition: float = 0.1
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
        has no more of them, and spends the rest on the examples."""
        factor = math.sqrt(min(self.enough_examples / max(examples, 1), 1))
        thinned: dict[str, Any] = {name: factor * getattr(self, name) for name in _GENERAL}
        return replace(self, **thinned)


@dataclass(frozen=True)
class Priors:
    """The slope and offset of each confidence, for a model that has no validation data.

    They were fitted on dev lines. `python -m benchmarks.rejection` fits the first two.
    """

    parse: tuple[float, float]
    intent: tuple[float, float]
    """In place of `parse`, for data with no slots."""
    slot: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The defaults are our own recipe for a pretrained encoder."""

    effort: float = 850
    """By default a run sees this many utterances, times the square root of the data's size."""
    shared_examples: int = 150
    """Added to that size, for what every model must learn: negations, fillers, times, names."""
    large_data: int = 1_000
    """Past this many examples a run keeps its number of passes, while it may grow by the next."""
    max_extra_effort: float = 2
    """Large data has rare values and wordings, which a run of the usual length leaves unlearned."""
    head_rate_factor: float = 10.0
    """How many times as fast as the encoder the heads learn."""
    train_table: bool = False
    table_rate_factor: float = 3.0
    """Likewise for the rows of the shipped table that the data uses."""
    drop_attention: bool = False
    whole_tokens: bool = False
    """Whether a word is whatever lies between spaces, as in a corpus of tokens."""
    piece_targets: bool = False
    """Whether every piece has a target, with the tag X for all but a word's first."""
    tag_smoothing: float = 0.05
    intent_smoothing: float = 0.05
    scope_weight: float = 1.0
    """The weight of the loss that teaches rejection. At 0 the model rejects nothing."""
    cue_weight: float = 0.4
    """The weight of the loss that teaches each word's `Cue`."""
    hold_weight: float = 10.0
    """The weight of the loss that keeps each utterance's meaning where practice put it."""
    learned_weight: float = 0.7
    nearness_weight: float = 10.0
    """An intent's logit is a sum of two: the one that training taught, and its nearness in meaning.
    The first knows the data's fine topics, and the second other wordings."""
    given_features: float = 0.25
    """The share of utterances whose word features come from the annotator. The others feed the
    feature MLP with predicted classes, as parsing does."""
    plain_decoding: bool = False
    """Whether to decode from the tags alone, with no lists and no knowledge of the data."""
    validations: int | None = 6
    """How many times a run is scored on validation data. `None` is after every epoch."""
    augmentation: Augmentation = Augmentation()
    priors: Priors = Priors((0.8, 1.9), (0.6, 0.9), (0.8, 1.5))

    @property
    def predicts_features(self) -> bool:
        """Whether the model learns to live on its own prediction of the word features."""
        return self.given_features < 1

    def plan(self, examples: int, batch_size: int, epochs: int | None) -> tuple[int, int]:
        """The epochs, unless they are given, and the steps in each."""
        steps = math.ceil(examples / batch_size)
        extra = min(math.sqrt(max(examples / self.large_data, 1)), self.max_extra_effort)
        utterances = extra * self.effort * math.sqrt(examples + self.shared_examples)
        return epochs or max(3, round(utterances / (steps * batch_size))), steps


@dataclass(frozen=True, kw_only=True)
class StudentRecipe(Recipe):
    """For the compact encoder, which learns from the data and from a teacher."""

    slowness: float = 4
    """About how many of a student's passes teach it what one teaches a pretrained encoder."""
    taught_share: float = 0.5
    """The share of utterances whose targets are the teacher's."""
    max_taught: int = 20_000
    """The teacher labels this many variations at most: it is far slower than the student trains."""
    changed_word: float = 0.3
    """The chance that a word of such a variation is swapped, dropped or followed by another."""


ASSISTANT = Recipe()
PAPER = replace(
    ASSISTANT,
    head_rate_factor=1.0,
    train_table=True,
    drop_attention=True,
    whole_tokens=True,
    piece_targets=True,
    tag_smoothing=0.0,
    intent_smoothing=0.0,
    scope_weight=0.0,
    hold_weight=0.0,
    learned_weight=1.0,
    nearness_weight=0.0,
    given_features=1.0,
    plain_decoding=True,
    validations=None,
)
QUICK = Recipe(
    effort=1100,
    max_extra_effort=1,
    head_rate_factor=5.0,
    tag_smoothing=0.003,
    cue_weight=0.8,
    hold_weight=6.0,
    augmentation=Augmentation(
        invented_value=0.5,
        near_miss=0.75,
        tags_near_misses=True,
        unrelated=0.1,
        aside=0.25,
        filler=0.22,
        frame=0.3,
        slur=0.1,
        compound=0.24,
    ),
    priors=Priors((0.7, 1.2), (0.6, 0.9), (0.9, 1.5)),
)
STUDENT = StudentRecipe(
    effort=5000,
    max_extra_effort=1,
    head_rate_factor=2.0,
    tag_smoothing=QUICK.tag_smoothing,
    augmentation=replace(
        QUICK.augmentation,
        invented_value=0.7,
        near_miss=0.9,
        unrelated=0.15,
        aside=0.35,
        filler=0.28,
        frame=0.35,
        slur=0.2,
    ),
    priors=QUICK.priors,
)
WARM_STUDENT = replace(
    STUDENT,
    effort=2500,
    max_taught=16_000,
    cue_weight=QUICK.cue_weight,
    hold_weight=QUICK.hold_weight,
)
"""For a student that starts from the shipped encoder."""
RECIPES = {"assistant": ASSISTANT, "paper": PAPER, "quick": QUICK}
"""By the name in `Config.recipe`."""
