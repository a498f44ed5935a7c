"""Lines that have several requests, and a label such as `a#b` or Rasa's `a+b`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from math import prod
from typing import TypeAlias

from keras_nlu.data.example import OUT_OF_SCOPE
from keras_nlu.runtime.labels import is_out_of_scope
from keras_nlu.runtime.result import Result, is_rejection

IntentPair: TypeAlias = tuple[str | None, str | None]
"""A request's expected and predicted intent. `None` where that side has no such request."""


def split_label(label: str) -> list[str]:
    """An intent for each request: `a + oos` gives `a` and `out_of_scope`. `C#` is one name."""
    names = [name.strip() for name in re.split("[#+]", label)]
    return [
        OUT_OF_SCOPE if is_out_of_scope(name) else name
        for name in (names if all(names) else [label])
    ]


def joint_label(labels: Iterable[str]) -> str:
    """One name for the requests to act on, in any order: `b+a`, `oos` and `a` give `a#a#b`."""
    names = sorted(name for label in labels for name in split_label(label) if name != OUT_OF_SCOPE)
    return "#".join(names) or OUT_OF_SCOPE


def whole_line(requests: Sequence[Result]) -> Result:
    """The requests as one result, which is a rejection only if each of them is."""
    accepted = [request for request in requests if not is_rejection(request)]
    intents = [request.intent for request in accepted if request.intent]
    return Result(
        requests[0].text,
        joint_label(intents) if intents else None,
        prod(request.confidence for request in accepted) if accepted else 0.0,
        max(request.in_scope for request in requests),
        tuple(slot for request in requests for slot in request.slots),
        (accepted or requests)[0].ranking,
        any(request.truncated for request in requests),
        tuple(slot for request in requests for slot in request.unlisted),
    )


def pair_intents(expected: Sequence[str], predicted: Sequence[str]) -> list[IntentPair]:
    """Pairs equal intents, and then the others in their order.

    A label doesn't say where its requests are. So what should be rejected is right unless an
    action is left over for it, and a rejection is wrong only if an intent is left over.
    """
    missed, extra = Counter(expected), Counter(predicted)
    outside, rejected = missed.pop(OUT_OF_SCOPE, 0), extra.pop(OUT_OF_SCOPE, 0)
    was_refused = rejected > outside or not extra
    right = missed & extra
    pairs: list[IntentPair] = [(name, name) for name in right.elements()]
    for one, other in zip_longest((missed - right).elements(), (extra - right).elements()):
        if one is None and outside:
            one, outside = OUT_OF_SCOPE, outside - 1
        elif other is None and was_refused:
            other = OUT_OF_SCOPE
        pairs.append((one, other))
    return [*pairs, *[(OUT_OF_SCOPE, OUT_OF_SCOPE)] * outside]
