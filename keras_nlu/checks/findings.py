"""What a check reports."""

from dataclasses import dataclass
from typing import NamedTuple

from keras_nlu.data import Example


class Finding(NamedTuple):
    """One place that has a problem."""

    example: Example
    detail: str

    def __str__(self) -> str:
        return f"{self.example.origin}: {self.detail}" if self.example.origin else self.detail


@dataclass(frozen=True)
class Problem:
    """One kind of fault, with each place that has it."""

    title: str
    advice: str
    findings: list[Finding]
