"""Choosing test examples, stratified by intent."""

import math
import random
from collections import defaultdict
from collections.abc import Sequence
from numbers import Integral

from keras_nlu.data.example import Example
from keras_nlu.errors import NLUError


def held_out(examples: Sequence[Example], share: float, seed: int) -> set[int]:
    """The indices of the test examples."""
    if not isinstance(share, float) or not 0 < share < 1:
        raise NLUError(f"test_size must be a share between 0 and 1, such as 0.2, not {share!r}.")
    if not isinstance(seed, Integral):
        raise NLUError(f"The seed must be a whole number, not {seed!r}.")
    groups: dict[str, list[int]] = defaultdict(list)
    for index, example in enumerate(examples):
        groups[" ".join(example.text.casefold().split())].append(index)
    strata: dict[str | None, list[list[int]]] = defaultdict(list)
    for group in groups.values():
        strata[examples[group[0]].intent].append(group)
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
    return test - _last_of_their_intent(examples, test, list(groups.values()))


def _last_of_their_intent(
    examples: Sequence[Example], test: set[int], groups: Sequence[list[int]]
) -> set[int]:
    """Test examples that training needs back, because their text has a second, rarer intent."""
    trained = {example.intent for index, example in enumerate(examples) if index not in test}
    needed: set[int] = set()
    for group in groups:
        intents = {examples[index].intent for index in group}
        if not intents <= trained:
            trained |= intents
            needed.update(group)
    return needed
