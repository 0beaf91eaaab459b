"""Parts of the robot in its own scanner's view: they keep their range however far it drives."""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.bearings import BINS, bin_of

TOLERANCE = 0.03  # m: legs that keep pace with the robot swing by more than this
MIN_MOVE = 0.03  # m between key scans: less may be the scan matcher's noise
MAX_CARRIED = 2.0  # m
ROBOT_RADIUS, SURELY_CARRIED = 0.8, 1.0  # m
WIDEST_POST = 0.2  # m: the hips of someone who pushes the robot keep their range too


def parts_of_robot(position: Points, width: Floats, carried: Floats) -> list[int]:
    """The segments that are so beyond doubt, however like legs two posts on its deck may look."""
    far_carried = (carried > SURELY_CARRIED).nonzero()[0].tolist()
    return [i for i in far_carried if width[i] < WIDEST_POST and abs(position[i]) < ROBOT_RADIUS]


class Fixtures:
    """For each bearing, its usual range and how far the robot has gone since that changed."""

    def __init__(self) -> None:
        self._ranges = np.zeros(BINS + 1)
        self._carried = np.zeros(BINS + 1)

    def carried(self, points: Points, moved: float) -> Floats:
        """Takes several rows of points on each segment, as noise resets a bearing now and then."""
        bins = bin_of(points)
        is_same = abs(self._ranges[bins] - abs(points)) < TOLERANCE
        carried: Floats = np.maximum.reduce((self._carried[bins] + _certain(moved)) * is_same)
        return carried

    def remember(self, ranges: Floats, moved: float) -> None:
        """Take a key scan's range in each bin, and the distance driven since the last."""
        change = ranges - self._ranges
        is_same = abs(change) < TOLERANCE
        self._carried = np.minimum(self._carried + _certain(moved), MAX_CARRIED) * is_same
        self._ranges = ranges - 0.7 * change * is_same


def _certain(moved: float) -> float:
    return moved if moved > MIN_MOVE else 0.0
