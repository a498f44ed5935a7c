import pytest

from keras_nlu.data.builtin_types import builtin_type, narrowest


@pytest.mark.parametrize(
    ("kind", "entities"),
    [
        ("period", "snips/datePeriod snips/timePeriod @sys.date-period sys.time-period"),
        ("email", "@sys.email builtin.email"),
        ("phone", "@sys.phone-number AMAZON.PhoneNumber builtin.phonenumber"),
        ("text", "@sys.any AMAZON.SearchQuery AMAZON.LITERAL"),
        (None, "email any @sys.geo-city"),
    ],
)
def test_other_tools_names_have_their_type(kind, entities):
    assert {builtin_type(entity) for entity in entities.split()} == {kind}


def test_text_gives_way_to_any_other_type():
    assert narrowest(["text", "number"]) == {"number"}
    assert narrowest(["text"]) == {"text"}
