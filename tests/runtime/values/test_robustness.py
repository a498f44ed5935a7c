import json
import random
import re
from datetime import date, datetime
from importlib.resources import files
from zoneinfo import ZoneInfo

import pytest

from keras_nlu.runtime.values import TYPES

TABLES = json.loads((files("keras_nlu.runtime.values") / "vocabulary.json").read_bytes())
ODD = ["0", "00", "7", "12", "31", "2031", "9" * 15, "9" * 5000, "٤", "²", "½", "\0", "\ud800"]
GLUE = ["a", "and", "of", "in", "point", "week", "oclock", "th", ".", ",", ":", "-", "/"]
NOWS = [datetime.min, datetime(2032, 2, 29, 23, 59, 59), datetime.max]


def test_any_mixture_of_known_and_odd_words_gives_a_well_formed_value_or_none(value_of):
    generator = random.Random(0)
    pools = [list(table) for table in TABLES.values()] + [ODD, GLUE] * 8
    resolved = set()
    for _ in range(6000):
        text = "".join(
            generator.choice(generator.choice(pools)) + generator.choice(["", " ", " "])
            for _ in range(generator.randint(1, 5))
        )
        now = generator.choice(NOWS)
        for kind in TYPES:
            if (value := value_of(kind, text, now)) is None:
                continue
            resolved.add(kind)
            if kind in ("time", "date"):
                parse = datetime.fromisoformat if kind == "time" else date.fromisoformat
                assert parse(value).isoformat() == value
            elif kind == "period":
                start, end = map(datetime.fromisoformat, value.split("/"))
                assert start < end
            elif kind == "email":
                assert re.fullmatch(r"[^@\s]+@[^@\s]+\.[a-z]{2,}", value)
            elif kind == "phone":
                assert re.fullmatch(r"\+?[0-9]{3,15}", value)
            else:
                assert abs(value) < 1e15
                assert isinstance(value, int) == (value % 1 == 0)
    assert resolved >= set(TYPES) - {"text", "email"}


@pytest.mark.parametrize("kind", TYPES)
@pytest.mark.parametrize(
    "text",
    ["9" * 10_000, "1." + "9" * 10_000, "day after " * 2000 + "today"],
    ids=["digits", "decimals", "words"],
)
def test_huge_input_is_unresolved(value_of, kind, text):
    assert value_of(kind, text) is None


def test_an_unknown_type_is_unresolved(value_of):
    assert value_of("colour", "tomorrow") is None


def test_the_offset_of_now_is_kept_across_a_change_of_the_clocks(value_of):
    eve_of_summer_time = datetime(2030, 3, 30, 22, tzinfo=ZoneInfo("Europe/London"))
    assert value_of("time", "in 12 hours", eve_of_summer_time) == "2030-03-31T10:00:00+00:00"
