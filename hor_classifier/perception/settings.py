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


@dataclass(frozen=True)
class Segmentation(Settings):
    """Where a scan is cut."""

    jump: float = setting(0.07, "A step in m that always stays in one segment.", (0.001, 10))
    jump_per_spacing: float = setting(1.5, "And this many beam spacings more.", (0, 100))
    min_width: float = setting(0.03, "Narrower pieces, in m, are mixed pixels or wires.", (0, 10))
    min_gap: float = setting(0.025, "Silence this wide, in m, can part two legs.", (0, 10))


def weight(default: float, meaning: str) -> float:
    """What a cue counts for, in log-odds. `meaning` says in a few words what the cue is."""
    return setting(default, meaning, (-1e6, 1e6))


@dataclass(frozen=True)
class BodyWeights(Settings):
    """The log-odds that some segments of one scan are a person: each weight times its cue."""

    constant: float = weight(0.1, "before any evidence")
    best: float = weight(0.9, "the likeliest segment")
    paired: float = weight(-0.7, "has a second segment")
    second: float = weight(0.2, "the second segment")
    lone_leg: float = weight(-0.5, "only one leg wide")
    overshadowed: float = weight(-0.6, "left over beside someone else")


@dataclass(frozen=True)
class Grouping(Settings):
    """How segments become people."""

    input_scale: float = setting(1.0, "First multiplies the segments' log-odds.", (0.001, 1000))
    min_log_odds: float = setting(-4.5, "Less likely segments start no person.", (-1000, 0))
    max_span: float = setting(1.05, "In m, between two legs plus both their widths.", (0, 10))
    weights: BodyWeights = BodyWeights()


@dataclass(frozen=True)
class RobotSettings(Settings):
    """What depends on the robot and its task, and so is no part of a model."""

    robot_radius: float = setting(
        0.8, "Metres from the scanner within which a post may be part of the robot.", (0.0, 10.0)
    )
    map_trust: float = setting(
        6.0, "Log-odds against a segment that lies on an obstacle of the map.", (0.0, 100.0)
    )
    memory: float = setting(
        6.0, "Seconds for which someone out of sight keeps their id.", (0.0, 60.0)
    )
