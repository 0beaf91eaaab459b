"""Which features a model is trained on."""

from __future__ import annotations

from collections.abc import Sequence

from hor_classifier.errors import InputError
from hor_classifier.perception.features.extractor import (
    DEFAULT_FEATURES,
    FEATURES,
    SCAN_FEATURES,
    TEXTBOOK_FEATURES,
)

_SETS = {"single_scan": SCAN_FEATURES, "textbook": TEXTBOOK_FEATURES}


def choose_features(wanted: Sequence[str], available: tuple[str, ...]) -> tuple[str, ...]:
    """Expand `wanted`: feature names, the name of a set, or `default`: all that were recorded."""
    default = DEFAULT_FEATURES if available == FEATURES else available
    expansions = {**_SETS, **{name: (name,) for name in available}, "default": default}
    names = (name for each in wanted for name in expansions.get(each, (each,)))
    chosen = tuple(dict.fromkeys(names)) or default
    columns_of(chosen, available, "the input")
    return chosen


def columns_of(names: Sequence[str], available: Sequence[str], where: str) -> list[int]:
    """Where each of `names` lies among the `available` features."""
    if missing := [name for name in names if name not in available]:
        raise InputError(
            f"{where} lacks the features {', '.join(missing)}; it has {', '.join(available)}"
        )
    return [available.index(name) for name in names]
