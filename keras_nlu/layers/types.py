"""Names for what Keras leaves untyped."""

from typing import Any, TypeAlias

Tensor: TypeAlias = Any
Shape: TypeAlias = tuple[Any, ...]
Config: TypeAlias = dict[str, Any]
