"""Logistic regression, small enough to need no library."""

import math
from dataclasses import dataclass

STEPS, RATE, DECAY = 12000, 0.7, 1e-4
DIRECTIONS = {"closeness": 1, "covered": 1, "missing": -1, "unknown": -1, "size": -1}
"""The loop climbs the chance, so no sign may count the wrong way, whatever a sample suggests."""
ANSWERABLE = 0.7
"""The share of questions taken to be answerable, whatever a set's own share is."""


@dataclass(frozen=True)
class Example:
    signs: dict[str, float]
    is_answered: bool


def fit(groups: list[list[Example]]) -> dict[str, float]:
    """Each group weighs the same, whatever its size."""
    rows = []
    for group in groups:
        for label, share in ((True, ANSWERABLE), (False, 1 - ANSWERABLE)):
            alike = [one for one in group if one.is_answered == label]
            rows += [({"constant": 1.0, **one.signs}, label, share / len(alike) / len(groups)) for one in alike]
    weights = {name: 0.0 for signs, _, _ in rows for name in signs}
    for _ in range(STEPS):
        slopes = {name: DECAY * weight for name, weight in weights.items()}
        for signs, label, share in rows:
            error = 1 / (1 + math.exp(-sum(weights[name] * value for name, value in signs.items()))) - label
            for name, value in signs.items():
                slopes[name] += share * error * value
        weights = {name: _allowed(name, weight - RATE * slopes[name]) for name, weight in weights.items()}
    return weights


def _allowed(name: str, weight: float) -> float:
    return weight if weight * DIRECTIONS.get(name, 0) >= 0 else 0.0
