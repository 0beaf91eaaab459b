"""A scan, cleaned (REP 117): what the scanner saw at each bearing."""

import math

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.compiled import picklable
from hor_classifier.errors import InputError
from hor_classifier.perception import geometry
from hor_classifier.perception.scan import MAX_BEAMS, Scan

MIN_RANGE, MAX_RANGE = 0.001, 1000.0  # m
MIN_INCREMENT = 1e-6  # rad
# Limits travel as float32, so a range "at the limit" may fall a hair inside it.
LIMIT_MARGIN = 1e-6
# A scanner may stop this many beams short of a full turn, and still have no blind sector.
SEAM = 2.5
BINS = 1440


class RangeImage:
    """`ranges` by rising bearing, `increment` apart, with 0 for a beam with no usable return.

    Such a beam is *silent*: dark or distant things give no return either, so it never means free.
    """

    def __init__(self, scan: Scan) -> None:
        self.ranges = _checked_ranges(scan)
        self.count = len(self.ranges)
        step = scan.angle_increment if self.count else 1.0
        self.is_reversed = step < 0
        self.increment = abs(step)
        self.first_bearing = scan.angle_min if self.count else 0.0
        if self.is_reversed:
            self.first_bearing -= (self.count - 1) * self.increment
        self.is_circle = (self.count + SEAM) * self.increment >= 2 * math.pi
        self._silence(scan.range_min, scan.range_max)

    def _silence(self, range_min: float, range_max: float) -> None:
        nearest = max(MIN_RANGE, range_min) * (1 + LIMIT_MARGIN)
        farthest = min(MAX_RANGE, range_max) * (1 - LIMIT_MARGIN)
        for beam in range(self.count):
            if not nearest < self.ranges[beam] < farthest:
                self.ranges[beam] = 0.0

    def beam_at(self, bearing: float) -> int:
        """The beam nearest to a bearing, or -1 if that is out of view."""
        angle = bearing - self.first_bearing + self.increment / 2
        angle -= 2 * math.pi * math.floor(angle * (0.5 / math.pi))
        beams = angle / self.increment
        if not 0 <= beams < self.count:
            return -1
        return int(beams)

    def range_at(self, bearing: float) -> float:
        """0 where the beam is silent, and -1 out of view."""
        beam = self.beam_at(bearing)
        return self.ranges[beam] if beam >= 0 else -1.0

    def beam_in_bin(self, number: int) -> int:
        """As `beam_at`, on the fixed grid of bearings where scans of any layout are compared."""
        # The nudge gives a bin between two beams to the same one, whichever way they are numbered.
        return self.beam_at((number - BINS // 2 + 0.01) * (2 * math.pi / BINS))

    def range_in_bin(self, number: int) -> float:
        beam = self.beam_in_bin(number)
        return self.ranges[beam] if beam >= 0 else -1.0

    @property
    def returns(self) -> tuple[Ints, Points]:
        """The usable returns, counter-clockwise: their indices in the scan's ranges, and places."""
        ranges = np.asarray(self.ranges)
        beams = ranges.nonzero()[0]
        bearings = self.first_bearing + self.increment * beams
        points = np.asarray(ranges[beams] * np.exp(1j * bearings), np.complex128)
        return self.count - 1 - beams if self.is_reversed else beams, points


def bin_of(point: complex) -> int:
    """0 to BINS inclusive; the first and the last both point backwards."""
    return int(geometry.clip((geometry.bearing(point) / (2 * math.pi) + 0.5) * BINS + 0.5, 0, BINS))


def bin_count() -> int:
    return BINS


def _checked_ranges(scan: Scan) -> Floats:
    """A copy, counter-clockwise and of one turn at most: a second would show things twice."""
    ranges = np.asarray(scan.ranges)
    if not ranges.size:
        return np.empty(0)
    if ranges.ndim != 1 or ranges.dtype.kind not in "fiu":
        raise InputError(
            "a scan's ranges must be one row of numbers, "
            f"not of shape {ranges.shape} and type {ranges.dtype}"
        )
    count, increment = len(ranges), abs(scan.angle_increment)
    if count > MAX_BEAMS:
        raise InputError(f"the scan has {count:,} beams; the limit is {MAX_BEAMS:,}")
    if not (MIN_INCREMENT <= increment <= math.pi and abs(scan.angle_min) < 1e3):
        raise InputError(
            f"the scan's angles are unusable: angle_min {scan.angle_min}, "
            f"angle_increment {scan.angle_increment} (both must be in radians)"
        )
    if (count - 1) * increment > 4 * math.pi:
        raise InputError(
            f"{count} beams with angle_increment {scan.angle_increment:g} go round more than "
            "twice; angles must be in radians"
        )
    if not (scan.range_max > scan.range_min and scan.range_max > 0):
        raise InputError(
            f"no range can be valid with range_min {scan.range_min} and range_max {scan.range_max}"
        )
    turn = int(2 * math.pi / increment + 1.5)
    if count > turn:
        ranges = ranges[:turn]
    with np.errstate(all="ignore"):  # Widening a signalling NaN would warn.
        return (ranges[::-1] if scan.angle_increment < 0 else ranges).astype(np.float64)


picklable(RangeImage)
