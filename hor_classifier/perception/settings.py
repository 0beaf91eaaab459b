"""The check that every stage's settings share."""

from __future__ import annotations

import math
from typing import Any


def require_between(settings: Any, **limits: tuple[float, float]) -> None:
    """Raise ValueError unless each named field lies within its limits."""
    for name, (low, high) in limits.items():
        if not low <= (value := getattr(settings, name)) <= high:
            raise ValueError(f"{name} must be between {low:g} and {high:g}, not {value}")


def require_weights(weights: tuple[float, ...], cues: tuple[str, ...]) -> None:
    """Raise ValueError unless there is one usable weight for each cue."""
    if len(weights) != len(cues) or not all(math.fabs(weight) < 1e6 for weight in weights):
        raise ValueError(f"weights must be {len(cues)} finite numbers, for: {', '.join(cues)}")
