from collections import Counter

import pytest

from keras_nlu.data import Dataset, Example, SlotList
from keras_nlu.errors import NLUError


def dataset(**sizes):
    examples = (Example(f"{name} {n}", name) for name, size in sizes.items() for n in range(size))
    return Dataset(tuple(examples), {"room": SlotList({"den": ()})}, {"n": "number"})


def test_each_intent_gives_its_share_and_nothing_is_lost():
    whole = dataset(a=50, b=10, c=5)
    train, test = whole.split()
    assert Counter(example.intent for example in test) == {"a": 10, "b": 2, "c": 1}
    assert list(train) == [example for example in whole if example not in test]
    assert (test.lists, train.types) == (whole.lists, whole.types)


def test_the_seed_decides_the_split():
    whole = dataset(a=50, b=50)
    assert whole.split(seed=1) == whole.split(seed=1) != whole.split(seed=2)


def test_small_intents_add_up_to_the_share():
    assert len(dataset(**{f"i{n}": 2 for n in range(50)}).split(0.2)[1]) == 20


@pytest.mark.parametrize("seed", range(10))
def test_a_text_stays_on_one_side_and_every_intent_in_training(seed):
    extra = (Example("A  1", "a"), Example("a 2", "rare"))
    train, test = Dataset(dataset(a=9, b=1).examples + extra).split(0.9, seed)
    assert {example.intent for example in train} == {"a", "b", "rare"}
    assert (Example("a 1", "a") in test) == (extra[0] in test)


@pytest.mark.parametrize("size", [0.0, 1.0, 20, "0.2", float("nan")])
def test_a_size_that_is_no_share_is_refused(size):
    with pytest.raises(NLUError, match="between 0 and 1"):
        dataset(a=5).split(size)
