"""Choosing test examples, stratified by intent."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from numbers import Integral

from keras_nlu.errors import NLUError


def held_out(
    texts: Sequence[str], intents: Sequence[str | None], share: float, seed: int
) -> set[int]:
    """The indices of the test examples, given each example's text and intent."""
    if not isinstance(share, float) or not 0 < share < 1:
        raise NLUError(f"test_size must be a share between 0 and 1, such as 0.2, not {share!r}.")
    if not isinstance(seed, Integral):
        raise NLUError(f"The seed must be a whole number, not {seed!r}.")
    groups: dict[str, list[int]] = defaultdict(list)
    for index, text in enumerate(texts):
        groups[" ".join(text.casefold().split())].append(index)
    strata: dict[str | None, list[list[int]]] = defaultdict(list)
    for group in groups.values():
        strata[intents[group[0]]].append(group)
    generator = random.Random(int(seed))
    test: set[int] = set()
    owed = 0.0  # What rounding takes from one intent goes to the next, so the total is right.
    for stratum in generator.sample(list(strata.values()), len(strata)):
        exact = share * sum(map(len, stratum))
        owed += exact
        wanted = min(max(round(owed), math.floor(exact)), math.ceil(exact))
        generator.shuffle(stratum)
        for group in stratum[1:]:
            if len(group) <= wanted:
                test.update(group)
                wanted -= len(group)
                owed -= len(group)
    return test - _last_of_their_intent(intents, test, list(groups.values()))


def _last_of_their_intent(
    intents: Sequence[str | None], test: set[int], groups: Sequence[list[int]]
) -> set[int]:
    """Test examples that training needs back, because their text has a second, rarer intent."""
    trained = {intent for index, intent in enumerate(intents) if index not in test}
    needed: set[int] = set()
    for group in groups:
        of_group = {intents[index] for index in group}
        if not of_group <= trained:
            trained |= of_group
            needed.update(group)
    return needed
