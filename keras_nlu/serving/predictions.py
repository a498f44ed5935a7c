"""What `serving_default` takes and gives, in terms of a `Result`."""

import re
from collections.abc import Mapping
from typing import Any

from keras_nlu.errors import NLUError
from keras_nlu.runtime.result import Result, Slot

MAX_SLOTS = 32
"""The width of each slot output. A text with more slots gets the first ones, and `truncated`."""

_SURROGATE = re.compile("[\ud800-\udfff]")


def instance_of(text: str) -> str:
    """`text` as UTF-8 can hold it. The parser reads a surrogate as a space, so one stands in."""
    if not isinstance(text, str):
        raise NLUError(f"a text to parse must be a str, not {type(text).__name__}")
    return _SURROGATE.sub(" ", text)


def result_of(text: str, prediction: Mapping[str, Any]) -> Result:
    """`prediction` is one row of each output, as the REST API gives it."""
    slots = []
    for index in range(prediction["slot_count"]):
        name, value, start, end, confidence, role, group = (
            prediction[f"slot_{field}"][index]
            for field in ("name", "value", "start", "end", "confidence", "role", "group")
        )
        slots.append(
            Slot(name, text[start:end], value, start, end, confidence, role or None, group or None)
        )
    ranking = zip(prediction["ranking_intent"], prediction["ranking_probability"], strict=True)
    return Result(
        text,
        prediction["intent"] or None,
        prediction["confidence"],
        prediction["in_scope"],
        tuple(slots),
        tuple((intent, probability) for intent, probability in ranking if intent),
        prediction["truncated"],
    )
