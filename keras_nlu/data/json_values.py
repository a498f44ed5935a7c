"""JSON, read so that nothing in it is lost and every fault is a `ValueError`."""

import json
from collections import Counter
from typing import Any

from keras_nlu.data.messages import quote


def parse_json(text: str, start: int = 0) -> tuple[Any, int]:
    """The value that begins at `text[start]`, and the offset just past it."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise ValueError(f"{error.msg.removesuffix(' at')} at column {error.colno}") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record = dict(pairs)
    if len(record) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {quote(key)} is repeated")
    return record


_DECODER = json.JSONDecoder(object_pairs_hook=without_repeats)
