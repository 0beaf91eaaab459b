"""What was there before the person came: a bounded, sparse occupancy grid on the ground."""

import numpy as np

from hor_classifier.compiled import picklable
from hor_classifier.perception import geometry
from hor_classifier.perception.leg_pairing import Part
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage

CELL = 0.06  # m
# In m from the scanner. Further away, errors of bearing exceed a cell.
WRITTEN_WITHIN, REACH = 10.0, 12.0
MARGIN = 0.25  # m round a walker's part, where the other leg may be
CAPACITY = 8192  # cells, which is 500 m of wall
SIDE = 256  # the index wraps round after this many cells, as few of them are ever filled
FILLING = 1.0  # s for which a cell must be hit to count as static
CLEARING, SILENT_CLEARING = 0.5, 4.0  # s in which beams that pass, or give no return, empty it
FADING = 15.0  # s in which it empties where features come without their scan
PASSED = 0.15  # m beyond a cell at which a beam has surely passed through it
REVIEW = 1.0  # s in which every cell is compared with a scan, within these limits:
FEWEST_REVIEWED, MOST_REVIEWED = 16, 256  # cells a scan
FAR_AWAY = 1e7  # m: keeps cell numbers within an integer


class StaticMap:
    """Cells lie end to end in the order they came, and a table finds them by their place."""

    def __init__(self) -> None:
        self.count = self._reviewed = 0
        self._index = np.zeros(SIDE * SIDE, np.int16)
        self._columns, self._rows = np.zeros(CAPACITY, np.intp), np.zeros(CAPACITY, np.intp)
        self._fills = np.zeros(CAPACITY)
        self._rounds = np.zeros(CAPACITY, np.intp)  # the last in which each was marked
        self._round, self._step = 0, 0.0

    def clear(self) -> None:
        self.count = 0

    def at(self, point: complex) -> float:
        """0 to 1: the fullest of the four cells round a point."""
        column, row = _number(point.real - CELL / 2), _number(point.imag - CELL / 2)
        fill = 0.0
        for corner in range(4):
            cell = self._find(column + corner % 2, row + corner // 2)
            if cell >= 0:
                fill = max(fill, self._fills[cell])
        return fill

    def write(
        self, parts: list[Part], image: RangeImage | None, scanner: Pose, walking: list[Part]
    ) -> None:
        """Mark all that a scan saw, but for what lies round the parts that are `walking`."""
        for part in parts:
            if part.distance < WRITTEN_WITHIN and _is_clear(part.position, walking):
                self.mark(part.position)
        if image is None:
            return
        direction, turn = geometry.unit(image.first_bearing), geometry.unit(image.increment)
        last = 0j
        for beam in range(image.count):
            measured = image.ranges[beam]
            gap = direction * measured - last
            if 0 < measured < WRITTEN_WITHIN and abs(gap.real) + abs(gap.imag) > CELL:
                last += gap
                point = scanner.apply_one(last)
                if _is_clear(point, walking):
                    self.mark(point)
            direction = direction * turn

    def begin(self, dt: float) -> None:
        """The following marks stand for this long. A cell takes only the first of them."""
        self._round += 1
        self._step = dt / FILLING

    def mark(self, point: complex) -> None:
        column, row = _number(point.real), _number(point.imag)
        cell = self._find(column, row)
        if cell < 0:
            if self.count == CAPACITY:
                return
            cell, self.count = self.count, self.count + 1
            self._index[_slot(column, row)] = cell
            self._columns[cell], self._rows[cell], self._fills[cell] = column, row, 0.0
        elif self._rounds[cell] == self._round:
            return
        self._fills[cell] = min(self._fills[cell] + self._step, 1.0)
        self._rounds[cell] = self._round

    def review(self, image: RangeImage | None, from_ground: Pose, dt: float) -> None:
        """Take the next few cells in turn, and drop those that are seen through or left behind."""
        wanted = int(geometry.clip(self.count * dt / REVIEW, FEWEST_REVIEWED, MOST_REVIEWED))
        wanted = min(wanted, self.count)
        interval = min(dt * self.count / max(wanted, 1), REVIEW)
        for _ in range(wanted):
            cell = self._reviewed - 1 if 0 < self._reviewed <= self.count else self.count - 1
            column, row, self._reviewed = self._columns[cell], self._rows[cell], cell
            place = from_ground.apply_one(CELL * (column + 0.5) + 1j * (CELL * (row + 0.5)))
            distance = geometry.length(place)
            self._fills[cell] -= interval * _emptying(image, place, distance)
            if self._fills[cell] <= 0 or self._find(column, row) != cell or not distance < REACH:
                self._remove(cell)

    def _find(self, column: int, row: int) -> int:
        cell = self._index[_slot(column, row)]
        is_there = cell < self.count and self._columns[cell] == column and self._rows[cell] == row
        return int(cell) if is_there else -1

    def _remove(self, cell: int) -> None:
        """Put the last cell in its place."""
        self.count = last = self.count - 1
        self._columns[cell], self._rows[cell] = self._columns[last], self._rows[last]
        self._fills[cell], self._rounds[cell] = self._fills[last], self._rounds[last]
        slot = _slot(self._columns[cell], self._rows[cell])
        if self._index[slot] == last:
            self._index[slot] = cell


def _is_clear(point: complex, parts: list[Part]) -> bool:
    for part in parts:
        offset, radius = point - part.position, part.width / 2 + MARGIN
        if offset.real * offset.real + offset.imag * offset.imag < radius * radius:
            return False
    return True


def _slot(column: int, row: int) -> int:
    return (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1))


def _number(coordinate: float) -> int:
    if not abs(coordinate) < FAR_AWAY:
        return 0
    number = int(coordinate * (1 / CELL))
    return number - 1 if coordinate < 0 else number


def _emptying(image: RangeImage | None, place: complex, distance: float) -> float:
    """The share of a cell that each second of this view takes away."""
    if image is None:
        return 1 / FADING
    middle = geometry.bearing(place)
    half_angle = max(CELL / (distance + CELL), image.increment)
    for side in range(3):
        measured = image.range_at(middle + half_angle * (side if side < 2 else -1))
        if measured < 0 or 0 < measured < distance + PASSED:
            return 0.0
    return 1 / (CLEARING if image.range_at(middle) > 0 else SILENT_CLEARING)


picklable(StaticMap)
