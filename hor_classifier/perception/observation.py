"""The segments of one scan with their features: the halfway point of the data path."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.pose import Pose


class Odometry(NamedTuple):
    """The scanner's pose over the ground, and how well (0 to 1) its last step could be seen."""

    pose: Pose
    confidence: float


@dataclass(frozen=True, eq=False)
class Observation:
    """`n` segments at `position` (x + iy in the scanner's frame), with `(n, len(names))` features.

    `odometry` comes with motion features, from scan matching.
    """

    position: Points
    names: tuple[str, ...]
    features: Floats
    stamp_ns: int = 0
    frame_id: str = ""
    odometry: Odometry | None = None
