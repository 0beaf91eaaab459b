"""An occupancy map as evidence: what stands where a wall is mapped is probably that wall."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hor_classifier.compiled import picklable
from hor_classifier.errors import InputError
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.transforms import Placement

OCCUPIED = 65  # percent, as in Nav2's map server
FULL_WITHIN, NONE_BEYOND = 0.12, 0.22  # m: the evidence fades out beyond the localisation error
PROBE_STEP = 0.025  # m: the finest the map is sampled
FINEST, COARSEST = 0.001, 10.0  # m a cell: a map outside these is in another unit, or damaged


class Occupancy:
    """A nav_msgs/OccupancyGrid: `cells[row, column]`, with `origin` in the common frame."""

    def __init__(self, cells: NDArray[np.int8], resolution: float, origin: Pose) -> None:
        if cells.ndim != 2 or not FINEST <= resolution <= COARSEST:
            raise InputError(f"unusable map: shape {cells.shape}, resolution {resolution}")
        self.origin = origin
        self._resolution = resolution
        self._occupied = np.ascontiguousarray(cells >= OCCUPIED).view(np.uint8)

    def nearness(self, point: complex) -> float:
        """1 for a point of the common frame that lies on an obstacle, and 0 well clear of any."""
        on_map = (point - self.origin.position) * self.origin.turn.conjugate()
        if self.origin.mirrored:
            on_map = on_map.conjugate()
        step = max(self._resolution, PROBE_STEP)
        steps = int(NONE_BEYOND / step)
        nearest = NONE_BEYOND
        for across in range(-steps, steps + 1):
            for along in range(-steps, steps + 1):
                probe = step * along + 1j * (step * across)
                if self._is_occupied(on_map + probe):
                    nearest = min(nearest, abs(probe))
        return min((NONE_BEYOND - nearest) / (NONE_BEYOND - FULL_WITHIN), 1.0)

    def _is_occupied(self, on_map: complex) -> bool:
        x, y = on_map.real / self._resolution, on_map.imag / self._resolution
        if not (0 <= y < self._occupied.shape[0] and 0 <= x < self._occupied.shape[1]):
            return False
        row, column = int(y), int(x)
        return bool(self._occupied[row, column])


def occupancy_of(grid: Any) -> Occupancy:
    """Of a message from rclpy or rosbags, in its own frame. Raises ValueError if malformed."""
    info = grid.info
    cells = np.asarray(grid.data, np.int8).reshape(info.height, info.width)
    origin = Placement.of(info.origin.position, info.origin.orientation).level()
    return Occupancy(cells, info.resolution, origin)


picklable(Occupancy)
