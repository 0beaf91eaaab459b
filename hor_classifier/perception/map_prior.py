"""An occupancy map as evidence: what stands where a wall is mapped is probably that wall."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from hor_classifier.arrays import Floats, Points
from hor_classifier.errors import InputError
from hor_classifier.perception.pose import Pose

OCCUPIED = 65  # percent, as in Nav2's map server
PENALTY = 3.5  # log-odds against a segment on a mapped obstacle
FULL_WITHIN, NONE_BEYOND = 0.12, 0.22  # m: the penalty fades out beyond the localisation error
PROBE_STEP = 0.025  # m: the finest the map is sampled


class Occupancy:
    """A nav_msgs/OccupancyGrid: `cells[row, column]`, with `origin` in the common frame."""

    def __init__(self, cells: NDArray[np.int8], resolution: float, origin: Pose) -> None:
        if cells.ndim != 2 or not 0.001 <= resolution <= 10:
            raise InputError(f"unusable map: shape {cells.shape}, resolution {resolution}")
        self.origin = origin
        self._resolution = resolution
        self._occupied = np.pad(cells >= OCCUPIED, 1)  # the free border stands for "off the map"
        step = max(resolution, PROBE_STEP)
        axis = step * np.arange(-(NONE_BEYOND // step), NONE_BEYOND // step + 1)
        self._probes = np.add.outer(axis, 1j * axis).ravel()
        self._penalties = np.interp(np.abs(self._probes), [FULL_WITHIN, NONE_BEYOND], [PENALTY, 0])

    def penalty(self, points: Points) -> Floats:
        """The log-odds to take from segments at these points of the common frame."""
        cells = np.add.outer(self.origin.inverse().apply(points), self._probes) / self._resolution
        height, width = self._occupied.shape
        rows = np.clip(cells.imag + 1, 0, height - 1).astype(np.intp)
        columns = np.clip(cells.real + 1, 0, width - 1).astype(np.intp)
        penalties: Floats = (self._occupied[rows, columns] * self._penalties).max(axis=1)
        return penalties
