"""The numbers that the parser works with, most of which a model file carries."""

from collections.abc import Sequence
from typing import NamedTuple

TRUNCATED_FACTOR = 0.25
"""What the confidence is multiplied by when the end of a text, which may undo it, is unread."""
MAX_CHARACTERS = 20_000
"""The longest text that `parse_all` reads."""
MAX_ALTERNATIVES = 32
MAX_BATCH = 1_000_000
CONTEXT_ODDS = 5.0
"""How many times likelier an intent becomes when the caller names it among `intents`."""


class Constants(NamedTuple):
    """Scores are in nats."""

    for_slot: float = 14.0
    """How much likelier each word of a listed entry of full strength is to be in the slot."""
    for_bounds: float = 4.0
    """How much less likely the slot is to have other bounds than such an entry's."""
    unseen_penalty: float = 3.0
    """What each word pays for a slot that the intent never had in training."""
    overruled_penalty: float = 200.0
    """The same, where the caller's choice of intents overruled the network's."""
    unlisted_factor: float = 0.3
    """What the confidence is multiplied by when some words are unread, refused or unresolved."""
    max_own_lift: float = 1.0
    """A network may know a value and not its kind. So a word's chance of any slot passes to the
    intent's own slots, which it makes up to this many times as likely."""
    next_item: float = 0.0
    """After a joiner, this share of a word's chance of going on with a slot that repeats also
    counts for beginning it, since a network reads two new words around `and` as one name."""


class SlotCounts(NamedTuple):
    """What it costs, in nats, for a slot to occur again in one utterance."""

    costs: Sequence[float]
    """For each slot; 0 for one that repeats in training."""
    joined_costs: Sequence[float]
    """The same, where a joiner comes just before."""
    joiners: Sequence[str]
    """Words that join the items of a list, such as `and`."""


class TypedBounds(NamedTuple):
    """What a typed value is worth, in nats, over the network's own span in its place."""

    for_resolving: float
    """For the longest value that holds a span which has none."""
    for_changing: float
    """For any other value that holds the span, or lies within one that has none."""
    reach: int
    """How many outside words a span may grow by on each side."""


class Conversation(NamedTuple):
    """How a network's cues are read. The defaults are those of a new model."""

    second_request: Sequence[float] = (0.08, 0.35)
    """As the chance of a second request goes from one to the other, the confidence falls."""
    unread: Sequence[float] = (0.2, 0.7)
    """The same, for the chance that a word is in a condition or an exception."""
    least_factor: float = 0.25
    """What the confidence is multiplied by at the end of either fall. About that share of such
    texts are single requests, with a remark beside them."""
    joined_cut: Sequence[float] = (0.03, 0.5)
    """The chance that a cut at a joining word needs to be tried, and to stand by itself."""
    unjoined_cut: Sequence[float] = (0.03, 0.92)
    """The same, with no joining word."""
    for_fitting: float = 12.0
    """How much likelier, in nats, a text is to be an answer if all of it is a known value."""
    for_expected: float = 6.0
    """How much likelier, in nats, another slot may be, and the expected one still be chosen."""
    new_request: float = 0.9
    """The confidence from which a request isn't taken as the answer for a slot of free text."""
