"""Which of a model's features `serving_default` has."""

from dataclasses import replace
from typing import Any

from keras_nlu.runtime.bundle import FEATURES, Bundle

IN_GRAPH = frozenset(
    {"scope_confidence", "fixed_length", "slot_counts", "conversation", "intent_thresholds"}
)


def graph_bundle(bundle: Bundle) -> Bundle:
    """The bundle with which the Python parser gives what the graph gives."""
    off: dict[str, Any] = {
        feature.attribute: None for name, feature in FEATURES.items() if name not in IN_GRAPH
    }
    free_text = {name: kind for name, kind in bundle.types.items() if kind == "text"}
    return replace(bundle, types=free_text, **off)
