"""What a model's assets must look like. One that doesn't is refused at once, not in a parse."""

from collections.abc import Callable, Mapping
from typing import Any

from keras_nlu.runtime.values import LANGUAGES


def _between(
    low: float, high: float, kinds: tuple[type, ...] = (int, float)
) -> Callable[[Any], bool]:
    return lambda value: type(value) in kinds and low <= value <= high


_COUNT = _between(0, 2**31 - 1, (int,))
_SHARE = _between(0, 1)
_SCORE = _between(-300, 300)
_COST = _between(0, 300)
_RAISE = _between(0, 40)  # its exponential must fit a float32


def _is_value(value: Any) -> bool:
    return type(value) in (str, int, float)


def _is_name(value: Any) -> bool:
    return value is None or type(value) is str


def _is_rise(value: Any) -> bool:
    return _fits(value, (_SHARE, _SHARE)) and 0 < value[0] < value[1]


def _is_rewriting(value: Any) -> bool:
    return _fits(value, [(str, str)]) and all(old and "\n" not in old + new for old, new in value)


def _optional(shape: Any) -> Callable[[Any], bool]:
    return lambda value: value is None or _fits(value, shape)


def _each_value(shape: Any) -> Callable[[Any], bool]:
    return lambda value: type(value) is dict and _fits(list(value.values()), [shape])


# A list is an array of any length, a tuple one of that length, and a dict an object's fields.
_CALIBRATION = (_between(-1000, 1000), _between(-1000, 1000))
_CONSTANTS = {
    "for_slot": _RAISE,
    "for_bounds": _RAISE,
    "unseen_penalty": _COST,
    "overruled_penalty": _COST,
    "unlisted_factor": _SHARE,
    "max_own_lift": _between(1, 100),
    "next_item": _SHARE,
}
_SHAPES = {
    "manifest.json": {
        "max_pieces": _between(2, 2**16, (int,)),
        "start_id": _COUNT,
        "end_id": _COUNT,
        "unknown_id": _COUNT,
        "intents": [str],
        "slots": [(str, _is_name, _is_name)],
        "intent_slots": [[_COUNT]],
        "out_of_scope": _optional(str),
        "common_words": [str],
        "types": _each_value(str),
        "threshold": _SHARE,
        "parse_calibration": _CALIBRATION,
        "slot_calibration": _CALIBRATION,
        "transitions": _optional([[_SCORE]]),
        "argmax": bool,
        "probes": [str],
        "examples": _optional([str]),
        "origin": _optional({"version": str, "preset": str, "seed": int, "data_digest": str}),
        "credits": _optional([str]),
        "constants": _CONSTANTS,
    },
    "characters.json": {"steps": [_COUNT], "classes": str, "foldings": _each_value(str)},
    "lists.json": [
        {
            "name": str,
            "closed": bool,
            "phrases": [str],
            "values": [_is_value],
            "seen": [str],
            "accented": _optional(_each_value(_is_value)),
        }
    ],
    "features/scope_confidence.json": _CALIBRATION,
    "features/fixed_length.json": _between(2, 2**16, (int,)),
    "features/slot_counts.json": {"costs": [_COST], "joined_costs": [_COST], "joiners": [str]},
    "features/typed_bounds.json": {
        "for_resolving": _COST,
        "for_changing": _COST,
        "reach": _between(0, 16, (int,)),
    },
    "features/phonetics.json": {
        "spoken": _each_value(str),
        "sounds": _is_rewriting,
        "accents": _each_value(str),
        "units": _each_value(str),
        "numbers": [str],
        "after_names": [str],
        "articles": [str],
    },
    "features/spelling.json": {"words": [str], "min_length": _COUNT, "loose_length": _COUNT},
    "features/multipliers.json": _each_value(_between(-1e15, 1e15)),
    "features/intent_thresholds.json": _each_value(_SHARE),
    "features/ranges.json": _each_value((_optional(_between(-1e15, 1e15)),) * 2),
    "features/language.json": lambda name: name in LANGUAGES,
    "features/lessons.json": {
        "trained_intents": _COUNT,
        "lessons": [
            {
                "digest": str,
                "intent": _is_name,
                "slots": [(*[_COUNT] * 5, _is_name, _is_name)],
                "negations": _COUNT,
                "meaning": str,
            }
        ],
    },
    "features/conversation.json": {
        "second_request": _is_rise,
        "unread": _is_rise,
        "least_factor": _between(1e-6, 1),
        "joined_cut": _is_rise,
        "unjoined_cut": _is_rise,
        "for_fitting": _RAISE,
        "for_expected": _RAISE,
        "new_request": _SHARE,
    },
    "features/patterns.json": _each_value(
        {
            "pattern": {"starts": [int], "columns": [int], "transitions": [[int]]},
            "trust": _SHARE,
            "strict": bool,
        }
    ),
}


def check_assets(documents: Mapping[str, Any]) -> None:
    """Raises `ValueError` unless the JSON entries have their shapes and agree with each other."""
    for name, shape in _SHAPES.items():
        if name in documents and not _fits(documents[name], shape):
            raise ValueError(f"{name} is malformed")
    manifest, table = documents["manifest.json"], documents["characters.json"]
    slots, moves = len(manifest["slots"]), manifest["transitions"]
    names = list(dict.fromkeys(name for name, _, _ in manifest["slots"]))
    counts = documents.get("features/slot_counts.json")
    if not (
        len(manifest["intent_slots"]) == max(len(manifest["intents"]), 1)
        and all(slot < slots for row in manifest["intent_slots"] for slot in row)
        and [one["name"] for one in documents["lists.json"]] == names
        and (moves is None or {len(moves), *map(len, moves)} == {2 * slots + 1})
        and table["steps"][:1] == [0]
        and len(table["steps"]) == len(table["classes"])
        and (counts is None or len(counts["costs"]) == len(counts["joined_costs"]) == slots)
        and set(documents.get("features/patterns.json", ())) <= set(names)
        and set(documents.get("features/intent_thresholds.json", ())) <= set(manifest["intents"])
        and manifest["max_pieces"] <= documents.get("features/fixed_length.json", 2**16)
        and _lessons_agree(documents.get("features/lessons.json"), manifest)
    ):
        raise ValueError("the assets don't agree with each other")


def _lessons_agree(taught: Any, manifest: Any) -> bool:
    if taught is None:
        return True
    intents, lessons = manifest["intents"], taught["lessons"]
    slots = (slot[:3] for lesson in lessons for slot in lesson["slots"])
    return (
        min(len(intents), 1) <= taught["trained_intents"] <= len(intents)
        and {lesson["intent"] for lesson in lessons} <= {None, *(intents or [""])}
        and all(slot < len(manifest["slots"]) and start < end for slot, start, end in slots)
    )


def _fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, type):
        return type(value) is shape
    if isinstance(shape, dict):
        return type(value) is dict and all(_fits(value.get(n), part) for n, part in shape.items())
    if isinstance(shape, tuple):
        return type(value) is list and len(value) == len(shape) and all(map(_fits, value, shape))
    if isinstance(shape, list):
        (item,) = shape
        if type(value) is not list:
            return False
        if isinstance(item, type):
            return set(map(type, value)) <= {item}
        return all(map(item, value)) if callable(item) else all(_fits(one, item) for one in value)
    return bool(shape(value))
