import pytest

from keras_nlu.data import Example

INTENTS = [{"tag": "hi", "patterns": ["hello", "hey  you"]}, {"tag": "none", "patterns": []}]


@pytest.mark.parametrize("content", [{"intents": INTENTS}, INTENTS])
def test_each_pattern_is_an_example_of_its_tag(write, read, content):
    dataset, [warning] = read(write("intents.json", content))
    assert list(dataset) == [Example("hello", "hi"), Example("hey you", "hi")]
    assert warning.endswith('have no examples and are left out: "none".')
