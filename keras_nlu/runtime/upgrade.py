"""Brings the assets of an older file up to date as they load. Nothing else knows of formats."""

from typing import Any

from keras_nlu.text.phonetics import english_tables

FORMAT_VERSION = 2
"""The layout of the assets. A new behaviour is a feature, and leaves this as it is."""

_FORMAT_1_CONSTANTS = {
    "for_slot": 14.0,
    "for_bounds": 4.0,
    "unseen_penalty": 3.0,
    "overruled_penalty": 200.0,
    "unlisted_factor": 0.3,
    "max_own_lift": 1.0,
    "next_item": 0.0,
}


def upgrade(manifest: dict[str, Any], features: dict[str, Any]) -> None:
    """Changes a file's manifest, and the data of its features by name, to what is written today."""
    manifest["constants"] = _FORMAT_1_CONSTANTS | (manifest.get("constants") or {})
    manifest.setdefault("argmax", False)
    if "heard_lists" in features:  # its sounds could be compared only for equality
        kept = features.pop("heard_lists")
        features["phonetics"] = english_tables() | {n: kept[n] for n in ("spoken", "accents")}


def version_fields(features: list[str], constants: dict[str, float]) -> dict[str, Any]:
    """A model that needs nothing new stays in format 1, so that older devices still run it."""
    if not features and constants == _FORMAT_1_CONSTANTS:
        return {"format_version": 1}
    return {"format_version": FORMAT_VERSION, "features": features, "constants": constants}
