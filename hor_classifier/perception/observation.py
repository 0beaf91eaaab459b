"""The segments of one scan with their features: the halfway point of the data path."""

from __future__ import annotations

from dataclasses import dataclass

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.pose import Pose


@dataclass(frozen=True, eq=False)
class Observation:
    """`n` segments at `position` (x + iy in the scanner's frame), with `(n, len(names))` features.

    `odometry` is the scanner's pose over the ground, where scan matching gave one.
    """

    position: Points
    names: tuple[str, ...]
    features: Floats
    stamp_ns: int = 0
    frame_id: str = ""
    odometry: Pose | None = None
