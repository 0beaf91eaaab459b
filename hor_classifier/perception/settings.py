"""Settings declared once, each with its default, meaning and range."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar

from hor_classifier.errors import InputError

Value = TypeVar("Value")


def setting(
    default: Value, meaning: str, limits: tuple[float, float] | None = None, **notes: Any
) -> Value:
    """A field of a dataclass. Its type is that of the default; `notes` join its metadata."""
    return field(default=default, metadata={"meaning": meaning, "limits": limits, **notes})


@dataclass(frozen=True)
class Settings:
    """A dataclass of `setting` fields, which refuses values outside their limits."""

    def __post_init__(self) -> None:
        for each in fields(self):
            if limits := each.metadata.get("limits"):
                (low, high), value = limits, getattr(self, each.name)
                if not low <= value <= high:
                    raise InputError(
                        f"{each.name} must be between {low:g} and {high:g}, not {value}"
                    )


def require_weights(weights: tuple[float, ...], cues: tuple[str, ...]) -> None:
    """Raise ValueError unless there is one usable weight for each cue."""
    if len(weights) != len(cues) or not all(abs(weight) < 1e6 for weight in weights):
        raise ValueError(f"weights must be {len(cues)} finite numbers, for: {', '.join(cues)}")


@dataclass(frozen=True)
class Segmentation(Settings):
    """Where a scan is cut."""

    jump: float = setting(0.07, "A step in m that always stays in one segment.", (0.001, 10))
    jump_per_spacing: float = setting(1.5, "And this many beam spacings more.", (0, 100))
    min_width: float = setting(0.03, "Narrower pieces, in m, are mixed pixels or wires.", (0, 10))
    min_gap: float = setting(0.025, "Silence this wide, in m, can part two legs.", (0, 10))
