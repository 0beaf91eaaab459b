"""Parts of the robot in its own scanner's view: they keep their range however far it drives."""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.bearings import BINS, bin_of

TOLERANCE = 0.03  # m: legs that keep pace with the robot swing by more than this
MIN_MOVE = 0.03  # m between key scans: less may be the scan matcher's noise
MAX_CARRIED = 2.0  # m


class Fixtures:
    """For each bearing, its usual range and how far the robot has gone since that changed."""

    def __init__(self) -> None:
        self._ranges = np.zeros(BINS + 1)
        self._carried = np.zeros(BINS + 1)

    def carried(self, points: Points, moved: float) -> Floats:
        bins = bin_of(points)
        carried: Floats = (self._carried[bins] + (moved if moved > MIN_MOVE else 0.0)) * (
            abs(self._ranges[bins] - abs(points)) < TOLERANCE
        )
        return carried

    def remember(self, ranges: Floats, moved: float) -> None:
        """Take a key scan's range in each bin, and the distance driven since the last."""
        change = ranges - self._ranges
        is_same = abs(change) < TOLERANCE
        carried = self._carried + (moved if moved > MIN_MOVE else 0.0)
        self._carried = np.minimum(carried, MAX_CARRIED) * is_same
        self._ranges = ranges - 0.7 * change * is_same
