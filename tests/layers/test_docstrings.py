import doctest
from inspect import getmodule

import pytest

from keras_nlu import layers


@pytest.mark.parametrize("name", layers.__all__)
def test_the_example_gives_what_it_shows(name):
    outcome = doctest.testmod(getmodule(getattr(layers, name)))
    assert outcome.attempted and not outcome.failed
