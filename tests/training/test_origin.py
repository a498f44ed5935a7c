"""The record of where a model came from."""

from dataclasses import replace

import pytest

from keras_nlu import PRESETS, SlotList
from keras_nlu.training.assets.origin import origin_of
from keras_nlu.training.inputs import Inputs
from tests.toys import toy_data


def origin(data, config=PRESETS["quick"]):
    return origin_of(Inputs.check(data, None, config, 0))


@pytest.mark.parametrize("name", PRESETS)
def test_a_preset_keeps_its_name_when_a_setting_changes(name):
    assert origin(toy_data(), replace(PRESETS[name], epochs=2)).preset == name


def test_the_digest_follows_what_the_data_says_and_not_where_it_lies():
    data = toy_data()
    moved = replace(data, examples=tuple(replace(e, origin="other.yml:1") for e in data))
    assert origin(moved) == origin(data)
    others = data[1:], replace(data, types={}), replace(data, lists={"room": SlotList({"den": ()})})
    assert len({origin(one).data_digest for one in (data, *others)}) == 4
