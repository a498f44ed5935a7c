"""Kinds of request that a model of the home examples must get right, each with its answer."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from keras_nlu import NLU, Result

NOW = datetime(2030, 5, 15, 10)  # a Wednesday
NOT_ASKED = [
    "cancel my alarm",
    "remove milk from my list",
    "stop the timer",
    "don't turn on the lights",
    "is the heater on",
    "email Tom",
    "mute the TV",
    "charge the robot vacuum",
]
VALUES: dict[str, dict[str, list[Any]]] = {
    "don't let me oversleep, alarm at 7": {"time": ["2030-05-15T19:00:00"]},
    "set an alarm for 11 tonight": {"time": ["2030-05-15T23:00:00"]},
    "wake me up at 6 tomorrow morning": {"time": ["2030-05-16T06:00:00"]},
    "set an alarm for 3pm tomorrow": {"time": ["2030-05-16T15:00:00"]},
    "wake me on tuesday at noon": {"time": ["2030-05-21T12:00:00"]},
    "will it rain next wednesday": {"date": ["2030-05-22"]},
    "set an alarm on 2nd June at 8am": {"date": ["2030-06-02"], "time": ["2030-06-02T08:00:00"]},
    "wake me at around 3pm": {"time": ["2030-05-15T15:00:00"], "date": []},
    "set the temperature to +18": {"temperature": [18]},
    "set an alarm in 20 minutes": {"time": ["2030-05-15T10:20:00"]},
    "weather in 3 days": {"date": ["2030-05-18"], "city": []},
    "set an alarm for quarter to twelve pm": {"time": ["2030-05-15T11:45:00"]},
    "set an alarm for quarter to 12 am": {"time": ["2030-05-15T23:45:00"]},
    "call Dr Emily Okafor": {"contact": ["Dr Emily Okafor"]},
    "add butter jam to my list": {"item": ["butter", "jam"]},
}
"""For each text, all the values of some of its slots."""
LISTED = [
    ("room", ["Mara's office"], "turn on the lights in maras office", "Mara's office"),
    ("room", ["walk-in closet"], "turn on the walk in closet lights", "walk-in closet"),
    ("contact", ["Dr. Okafor"], "call dr okafor", "Dr. Okafor"),
    ("room", ["bedroom", "bedroom 2"], "turn off the lights in bedroom two", "bedroom 2"),
    ("contact", ["Katherine", "Tom"], "call catherine", "Katherine"),
    ("item", ["pepperoni"], "add peperoni to my list", "pepperoni"),
    ("contact", ["Peña", "Pena"], "call Peña", "Peña"),
]
"""A slot, its list, a text, and the entry that is meant."""


def outcomes(load: Callable[[], NLU]) -> Iterator[tuple[str, bool]]:
    """Each case's text, and whether it holds. `load` gives a fresh model, for changing a list."""
    nlu = load()
    for text in NOT_ASKED:
        yield text, nlu.parse(text).intent is None
    yield "never mind", nlu.parse("never mind", threshold=0).confidence < 0.3
    for text, wanted in VALUES.items():
        result = nlu.parse(text, threshold=0, now=NOW)
        yield text, {name: _values(result, name) for name in wanted} == wanted
    text = "dim the lights by 10 percent"
    yield text, [s.change for s in nlu.parse(text, threshold=0).slots if s.relative] == [-10]
    for name, entries, text, meant in LISTED:
        (nlu := load()).set_list(name, entries)
        yield text, _values(nlu.parse(text, threshold=0), name) == [meant]
    nlu.set_list("room", ["kitchen", "bedroom"], closed=True)
    nlu.set_list("contact", ["John", "Anna Smith"], closed=True)
    shed, john = nlu.parse_batch(["turn off the shed lights", "call john smith"], threshold=0)
    yield shed.text, [slot.text for slot in shed.unlisted] == ["shed"] and shed.confidence < 0.5
    yield john.text, john.confidence < 0.5


def _values(result: Result, name: str) -> list[Any]:
    return [slot.value for slot in result.slots if slot.name == name]
