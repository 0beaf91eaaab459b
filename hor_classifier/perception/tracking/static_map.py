"""What was there before the person came: a bounded, sparse occupancy grid on the ground."""

import numpy as np

from hor_classifier.compiled import picklable
from hor_classifier.perception import geometry
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage

CELL = 0.06  # m
REACH = 12.0  # m from the scanner: further away, errors of bearing exceed a cell
CAPACITY = 8192  # cells, which is 500 m of wall
SIDE = 256  # the index wraps round after this many cells, as few of them are ever filled
FILLING = 1.0  # s for which a cell must be hit to count as static
CLEARING, SILENT_CLEARING = 0.5, 4.0  # s in which beams that pass, or give no return, empty it
PASSED = 0.15  # m beyond a cell at which a beam has surely passed through it
REVIEW = 0.5  # s in which every cell is compared with a scan, if that takes no more than:
MAX_REVIEWED = 256  # cells a scan
FAR_AWAY = 1e7  # m: keeps cell numbers within an integer


class StaticMap:
    """Cells lie end to end in the order they came, and a table finds them by their place."""

    def __init__(self) -> None:
        self.count = self._reviewed = 0
        self._index = np.zeros(SIDE * SIDE, np.int16)
        self._centres = np.zeros(CAPACITY, np.complex128)
        self._fills = np.zeros(CAPACITY)
        self._marked = np.zeros(CAPACITY)  # when each was last hit
        self._time = self._step = 0.0

    def clear(self) -> None:
        self.count = 0

    def at(self, point: complex) -> float:
        """0 to 1: the fullest of the four cells round a point."""
        fill = 0.0
        for corner in range(4):
            offset = CELL * (corner % 2 - 0.5) + 1j * (CELL * (corner // 2 - 0.5))
            cell = self._find(_centre_of(point + offset))
            if cell >= 0:
                fill = max(fill, self._fills[cell])
        return fill

    def begin(self, dt: float) -> None:
        """The following marks stand for this long. A cell takes only the first of them."""
        self._time += 1
        self._step = dt / FILLING

    def mark(self, point: complex) -> None:
        centre = _centre_of(point)
        cell = self._find(centre)
        if cell < 0:
            if self.count == CAPACITY:
                return
            cell, self.count = self.count, self.count + 1
            self._index[_slot_of(centre)] = cell
            self._centres[cell], self._fills[cell] = centre, 0.0
        elif self._marked[cell] == self._time:
            return
        self._fills[cell], self._marked[cell] = min(self._fills[cell] + self._step, 1.0), self._time

    def review(self, image: RangeImage | None, from_ground: Pose, dt: float) -> None:
        """Take the next few cells in turn, and drop those that are seen through or left behind."""
        wanted = int(min(self.count * dt / REVIEW + 1, MAX_REVIEWED))
        wanted = min(wanted, self.count)
        interval = min(dt * self.count / max(wanted, 1), REVIEW)
        for _ in range(wanted):
            self._reviewed = cell = (
                self._reviewed - 1 if 0 < self._reviewed <= self.count else self.count - 1
            )
            place = from_ground.apply_one(self._centres[cell])
            self._fills[cell] -= interval * _emptying(image, place)
            is_displaced = self._index[_slot_of(self._centres[cell])] != cell
            if self._fills[cell] <= 0 or is_displaced or not abs(place) < REACH:
                self._remove(cell)

    def _find(self, centre: complex) -> int:
        cell = self._index[_slot_of(centre)]
        return int(cell) if cell < self.count and self._centres[cell] == centre else -1

    def _remove(self, cell: int) -> None:
        self.count -= 1
        last, slot = self.count, _slot_of(self._centres[self.count])
        self._centres[cell], self._fills[cell] = self._centres[last], self._fills[last]
        self._marked[cell] = self._marked[last]
        if self._index[slot] == last:
            self._index[slot] = cell


def _centre_of(point: complex) -> complex:
    column, row = _cell_number(point.real), _cell_number(point.imag)
    return CELL * (column + 0.5) + 1j * (CELL * (row + 0.5))


def _slot_of(centre: complex) -> int:
    return (_cell_number(centre.imag) & (SIDE - 1)) * SIDE + (
        _cell_number(centre.real) & (SIDE - 1)
    )


def _cell_number(coordinate: float) -> int:
    if not abs(coordinate) < FAR_AWAY:
        return 0
    number = int(coordinate * (1 / CELL))
    return number - 1 if coordinate < 0 else number


def _emptying(image: RangeImage | None, place: complex) -> float:
    """The share of a cell that each second of this view takes away. Without a view, it fades."""
    if image is None:
        return 1 / SILENT_CLEARING / SILENT_CLEARING
    distance, middle = abs(place), geometry.bearing(place)
    half_angle = max(CELL / (distance + CELL), image.increment)
    rate = 1 / SILENT_CLEARING
    for side in range(-1, 2):
        measured = image.range_at(middle + side * half_angle)
        if measured < 0 or 0 < measured < distance + PASSED:
            return 0.0
        if measured > 0 and side == 0:
            rate = 1 / CLEARING
    return rate


picklable(StaticMap)
