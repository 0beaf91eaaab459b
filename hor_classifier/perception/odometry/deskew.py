"""A sweep takes time, in which the scanner moves. Deskewing places its returns as at the stamp."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segment, Segments

MIN_SWEEP, MAX_SWEEP = 0.001, 0.6  # s: no scanner is faster, and none that follows people slower
MAX_OVERRUN = 1.5  # times the time between scans, which jitters, that a sweep may seem to last
MIN_SKEW = 0.005  # m or rad in a sweep: less is lost in the noise
MIN_EVIDENCE = 0.03  # rad: a change of stretch that ICP can tell from none
BENEFIT_OF_DOUBT = 0.003  # rad²: the driver's word weighs as much as a few such changes
PERIOD_GAIN = 0.2  # smooths the time between scans, which come in bursts
MAX_SKIPPED = 2  # bearings that a stretched sweep may skip, on top of any regular holes


class Sweep:
    """When the beams of a scanner's last scan were taken, in seconds after the stamp.

    Some drivers reverse or deskew the ranges and leave `time_increment` as it was, and some give
    none. That shows when a turn begins or ends, in which way ICP finds the scan stretched, if any.
    """

    def __init__(self) -> None:
        self.middle = 0.0
        self.duration = 0.0  # from the most clockwise beam to the least, so it may be negative
        self._nominal = self._nominal_middle = self._period = self._spin = self._spin_change = 0.0
        self._reference_spin = self._reference_stretch = 0.0
        self._has_reference = self._is_timed = False
        self._expected_squared = self._expected_by_found = 0.0  # sums, for a regression

    def read(self, scan: Scan, image: RangeImage, dt: float) -> None:
        """`dt` is the time since the last scan, or 0."""
        self._period += (dt - self._period) * (PERIOD_GAIN if dt < self._period else 1.0)
        view = image.increment * image.count
        claimed = scan.time_increment / scan.angle_increment * view if image.count else 0.0
        self._is_timed = MIN_SWEEP < abs(claimed) < min(MAX_SWEEP, MAX_OVERRUN * self._period)
        if self._is_timed:
            self._nominal = claimed
            self._nominal_middle = (-claimed if image.is_reversed else claimed) / 2
        else:  # One turn a scan, should that prove true. The stamp may be of any beam.
            self._nominal = min(self._period, MAX_SWEEP) * view / (2 * math.pi)
            self._nominal_middle = 0.0
        self._choose_order()

    def _choose_order(self) -> None:
        """The beams were taken in the nominal order, in the opposite one, or all at once."""
        agreement = self._expected_by_found + BENEFIT_OF_DOUBT * self._is_timed
        agreement /= self._expected_squared + BENEFIT_OF_DOUBT
        order = math.floor(geometry.clip(agreement, -1, 1) + 0.5)
        self.duration, self.middle = self._nominal * order, self._nominal_middle * abs(order)

    def set_reference(self, spin: float, is_known: bool) -> None:
        """Coming scans are matched to the last, which was deskewed for this spin."""
        self._reference_spin, self._reference_stretch = spin, spin * self.duration
        # While the spin changes, its estimate lags.
        self._has_reference = is_known and abs(self._spin_change * self._nominal) < MIN_EVIDENCE / 2

    def check(self, spin: float, stretch: float, is_reliable: bool) -> None:
        """Compare the change of stretch that ICP found with that by the driver's timing."""
        self._spin, self._spin_change = spin, spin - self._spin
        expected = self._nominal * (spin - self._reference_spin)
        if is_reliable and self._has_reference and abs(expected) > MIN_EVIDENCE:
            self._expected_squared += expected * expected
            self._expected_by_found += expected * (stretch - self._reference_stretch)
            self._choose_order()

    def deskew(self, segments: Segments, velocity: complex, spin: float) -> RangeImage:
        """Move the segments' returns, and give the range image that agrees with them."""
        raw = segments.image
        if not (geometry.length(velocity) + abs(spin)) * abs(self.duration) > MIN_SKEW:
            return raw
        image = raw.blank()
        for segment in segments.items:
            self._move(segments, segment, velocity, spin, image)
        return image

    def _move(
        self,
        segments: Segments,
        segment: Segment,
        velocity: complex,
        spin: float,
        image: RangeImage,
    ) -> None:
        pace, total, previous = self.duration / image.count, 0j, -1
        began = self.middle - pace * (image.count - 1) / 2
        for index in range(segment.start, segment.stop):
            time = began + pace * segments.return_beams[index]
            half_turn = _small_turn(spin * time / 2)
            point = (segments.returns[index] * half_turn + velocity * time) * half_turn
            segments.returns[index] = point
            total += point
            beam, distance = image.beam_at(geometry.bearing(point)), geometry.length(point)
            _show(image, beam, distance)
            if previous >= 0 and beam - previous <= segments.image.pitch + MAX_SKIPPED:
                for skipped in range(previous + 1, beam):
                    _show(image, skipped, distance)
            previous = beam
        segment.centre = total * (1.0 / segment.count)
        segment.first = segments.returns[segment.start]
        segment.middle = segments.returns[segment.start + segment.count // 2]
        segment.last = segments.returns[segment.stop - 1]


def _show(image: RangeImage, beam: int, distance: float) -> None:
    if beam >= 0 and not 0 < image.ranges[beam] < distance:
        image.ranges[beam] = distance


def _small_turn(angle: float) -> complex:
    """`geometry.unit` by its Taylor series."""
    square = angle * angle
    return 1 - square * (0.5 - square * (1.0 / 24)) + 1j * (angle * (1 - square * (1.0 / 6)))
