"""A scan, cleaned (REP 117): what the scanner saw at each bearing."""

import math

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.compiled import picklable
from hor_classifier.errors import InputError
from hor_classifier.perception.scan import MAX_BEAMS, Scan

MIN_RANGE, MAX_RANGE = 0.001, 1000.0  # m
MIN_INCREMENT, MAX_ANGLE = 1e-6, 1e3  # rad: beyond these, bearings lose their precision
# Limits travel as float32, so a range "at the limit" may fall a hair inside it.
LIMIT_MARGIN = 1e-6
# A scanner may stop this many beams short of a full turn, and still have no blind sector.
SEAM = 2.5
LONGEST_PITCH = 16  # beams from one return to the next
SAME_SURFACE = 0.05  # of the range: the most by which the returns around a regular hole differ
FEWEST_HOLES = 3  # that make a pattern
# The usual step is the lower quartile, as a railing in the open has regular holes in any scan.
USUAL_SHARE = 0.25
LOSSES = 0.25  # holes at under this share of the steps are lost beams, and no pattern


class RangeImage:
    """`ranges` by rising bearing, `increment` apart, with 0 for a beam with no usable return.

    Such a beam is *silent*: dark or distant things give no return either, so it never means free.

    A scan with regular holes is a coarser scan, whose returns lie `pitch` beams apart on average.
    In `ranges` such a hole repeats the return next to it, and in `measured` it stays 0.
    """

    def __init__(self, scan: Scan) -> None:
        self.measured = _checked_ranges(scan)
        self.ranges = self.measured
        self.count = len(self.ranges)
        step = scan.angle_increment if self.count else 1.0
        self.is_reversed = step < 0
        self.increment = abs(step)
        self.beams_per_radian = 1 / self.increment
        self.first_bearing = scan.angle_min if self.count else 0.0
        if self.is_reversed:
            self.first_bearing -= (self.count - 1) * self.increment
        self.is_circle = (self.count + SEAM) * self.increment >= 2 * math.pi
        self._silence(scan.range_min, scan.range_max)
        self.pitch = self._measure_pitch()
        self._fill_holes()

    def _silence(self, range_min: float, range_max: float) -> None:
        nearest = max(MIN_RANGE, range_min) * (1 + LIMIT_MARGIN)
        farthest = min(MAX_RANGE, range_max) * (1 - LIMIT_MARGIN)
        for beam in range(self.count):
            if not nearest < self.measured[beam] < farthest:
                self.measured[beam] = 0.0

    def _measure_pitch(self) -> float:
        """The mean of the usual steps between returns. Longer ones are lost beams, or gaps."""
        steps = [0] * 18  # how many there are of each length, to one past LONGEST_PITCH
        adjacent = holes = 0
        last = self._return_before_first()
        for beam in range(self.count):
            distance = self.measured[beam]
            if not distance:
                continue
            step = beam - last
            if step == 1:
                adjacent += 1
            elif step <= LONGEST_PITCH:
                before = self.measured[last if last >= 0 else last + self.count]
                if abs(distance - before) < SAME_SURFACE * distance:
                    steps[step] += 1
                    holes += 1
            last = beam
        if holes < FEWEST_HOLES:
            return 1.0
        steps[1] = adjacent
        count = beams = usual = 0
        while count < USUAL_SHARE * (adjacent + holes):
            usual += 1
            count += steps[usual]
            beams += steps[usual] * usual
        return (beams + steps[usual + 1] * (usual + 1.0)) / (count + steps[usual + 1])

    def _return_before_first(self) -> int:
        """Counting back across the seam of a circle; else too far back to matter."""
        if self.is_circle:
            for back in range(1, min(self.count, LONGEST_PITCH) + 1):
                if self.measured[self.count - back]:
                    return -back
        return -LONGEST_PITCH - 1

    def _fill_holes(self) -> None:
        longest = int(self.pitch + (1 - LOSSES))
        if longest < 2:
            return
        self.ranges = np.array(self.measured)
        last = -longest - 1
        for beam in range(self.count):
            if self.measured[beam]:
                if beam - last <= longest:
                    for hole in range(last + 1, beam):
                        self.ranges[hole] = self.measured[last if 2 * hole < last + beam else beam]
                last = beam

    def beam_at(self, bearing: float) -> int:
        """The beam nearest to a bearing, or -1 if that is out of view."""
        beams = (bearing - self.first_bearing) * self.beams_per_radian + 0.5
        turn = 2 * math.pi * self.beams_per_radian
        if beams < 0:
            beams += turn
        if not 0 <= beams < turn:
            beams -= turn * math.floor(beams / turn)
        if not 0 <= beams < self.count:
            return -1
        return int(beams)

    def range_at(self, bearing: float) -> float:
        """0 where the beam is silent, and -1 out of view."""
        beam = self.beam_at(bearing)
        return self.ranges[beam] if beam >= 0 else -1.0

    def blank(self) -> "RangeImage":
        """The same beams, all silent."""
        blank = RangeImage.__new__(RangeImage)
        blank.measured = np.zeros(self.count)
        blank.ranges, blank.count, blank.pitch = blank.measured, self.count, 1.0
        blank.first_bearing, blank.increment = self.first_bearing, self.increment
        blank.beams_per_radian = self.beams_per_radian
        blank.is_reversed, blank.is_circle = self.is_reversed, self.is_circle
        return blank

    def equals(self, other: "RangeImage") -> bool:
        beam, count = 0, self.count if other.count == self.count else 0
        while beam < count and self.ranges[beam] == other.ranges[beam]:
            beam += 1
        return beam == self.count

    @property
    def returns(self) -> tuple[Ints, Points]:
        """The usable returns, counter-clockwise: their indices in the scan's ranges, and places."""
        ranges = np.asarray(self.measured)
        beams = ranges.nonzero()[0]
        bearings = self.first_bearing + self.increment * beams
        points = np.asarray(ranges[beams] * np.exp(1j * bearings), np.complex128)
        return self.count - 1 - beams if self.is_reversed else beams, points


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
    if not (MIN_INCREMENT <= increment <= math.pi and abs(scan.angle_min) < MAX_ANGLE):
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
