"""Bring the parameters of a stored model up to the present format."""

from __future__ import annotations

from dataclasses import asdict, fields
from typing import Any

from hor_classifier.errors import ModelError
from hor_classifier.model.schema import PREFIX, Fields
from hor_classifier.perception.settings import BodyWeights, Segmentation
from hor_classifier.perception.tracking.settings import Tracking


def from_format_1(stored: Fields) -> None:
    """The classifier and the grouping stay. Settings that format 1 lacks take their defaults.

    Its tracker's weights belong to cues that are gone, and are replaced like those.
    """
    if stored.has("segmentation"):
        _fill(stored, "segmentation", asdict(Segmentation()))
    if stored.has("grouping"):
        names = [each.name for each in fields(BodyWeights)]
        weights = stored.take_list("grouping.weights", float)
        if len(weights) != len(names):
            raise ModelError(f"{PREFIX}grouping.weights must be {len(names)} numbers")
        _fill(stored, "grouping.weights", dict(zip(names, weights, strict=True)))
    if stored.has("tracking"):
        stored.take_list("tracking.weights", float)
        _fill(stored, "tracking", asdict(Tracking()))


def _fill(stored: Fields, section: str, defaults: dict[str, Any]) -> None:
    for name, value in defaults.items():
        if isinstance(value, dict):
            _fill(stored, f"{section}.{name}", value)
        else:
            stored.left.setdefault(f"{PREFIX}{section}.{name}", value)
