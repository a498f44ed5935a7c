"""The credits that a model carries for the weights that it started from."""

import json
from pathlib import Path

CREDITS = Path(__file__).with_name("credits.json")


def credits_of(weights: str) -> tuple[str, ...]:
    """`weights` is the name of a file in this folder, or an encoder's Hugging Face name."""
    return tuple(json.loads(CREDITS.read_bytes()).get(weights, ()))
