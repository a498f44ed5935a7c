"""What an export measured. This module doesn't import Keras."""

from dataclasses import dataclass
from pathlib import Path

FORMATS = ("tflite", "saved_model")
QUANTIZATIONS = ("int8", "int4", "float16", "none")


@dataclass(frozen=True)
class ExportReport:
    path: Path
    size: int
    """The bytes of the file, or of all the folder's files."""
    compared: int
    """How many utterances, none of them a training example, both models parsed."""
    agreement: float
    """The share of those with the same intent and slots."""
    latency_ms: float
    """The median time from text to result, on this machine."""

    def __str__(self) -> str:
        return (
            f"{self.path}: {self.size / 1e6:.2f} MB, {self.latency_ms:.2f} ms a parse, the Keras "
            f"model's parse on {self.agreement:.1%} of {self.compared} utterances"
        )
