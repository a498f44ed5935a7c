"""Turns the network's probabilities into chances of being right."""

from collections.abc import Sequence
from math import exp


def calibrate(chance: float, calibration: Sequence[float]) -> float:
    """`sigmoid(slope * logit(chance) + offset)`."""
    slope, offset = calibration
    odds = (chance + 1e-9) / (max(1 - chance, 0.0) + 1e-5)
    try:
        return float(1 / (1 + odds**-slope * exp(-offset)))
    except OverflowError:
        return 0.0
