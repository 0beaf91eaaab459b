"""An earlier scan with its pose, and what it saw at a given place."""

from hor_classifier.perception import geometry
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage

PROBES = 2  # beams looked at to either side of a place
MIN_SPREAD = 0.0065  # rad, of the probes to either side, for the error in the heading
# In metres: how far behind a place a beam ended if it passed through, and how near to it if
# it hit the same thing, or the very same spot.
PASSED, HIT, EXACT = 0.2, 0.12, 0.025


class Place:
    """Where a segment is, and the shares of earlier beams that found it free, and so on."""

    def reset(self, point: complex, half_width: float) -> None:
        self.free = self.silent = self.occupied = self.unmoved = 0.0
        self._point, self._half_width = point, half_width
        self._viewpoint: Pose | None = None

    def look_from(self, keyframe: "Keyframe") -> None:
        """Probe the beams across this place. `was_free` is their verdict, until `count` adds it."""
        if keyframe.pose is not self._viewpoint:  # A parked scanner's keyframes share one pose.
            self._viewpoint = keyframe.pose
            seen = (self._point - keyframe.pose.position) * keyframe.pose.turn.conjugate()
            self._bearing, self._distance = geometry.bearing(seen), geometry.length(seen)
            self._step = (self._half_width / max(self._distance, EXACT) + MIN_SPREAD) / PROBES
        miss = _miss(keyframe.range_at(self._bearing), self._distance)
        self.is_unmoved, self._is_occupied = miss < EXACT, miss < HIT
        self.was_free = self._was_silent = 0.0
        if not self._is_occupied:
            self._probe(keyframe)

    def _probe(self, keyframe: "Keyframe") -> None:
        passed = silent = 0
        is_touched = False
        for probe in range(-PROBES, PROBES + 1):
            measured = keyframe.range_at(self._bearing + probe * self._step)
            if _miss(measured, self._distance) < HIT:
                is_touched = True
                self._is_occupied = self._is_occupied or -PROBES < probe < PROBES
            passed += measured > self._distance + PASSED
            silent += measured == 0
        if not is_touched:
            share = 1.0 / (2 * PROBES + 1)
            self.was_free, self._was_silent = passed * share, silent * share

    def count(self, weight: float) -> None:
        self.free += weight * self.was_free
        self.silent += weight * self._was_silent
        self.occupied += weight * self._is_occupied
        self.unmoved += weight * self.is_unmoved


class Keyframe:
    """`drift` is the estimator's running total when the scan was taken."""

    def __init__(self, image: RangeImage, pose: Pose, drift: float) -> None:
        self.pose, self.drift = pose, drift
        self._image = image

    def range_at(self, bearing: float) -> float:
        """As the image's own, which is asked only about bearings that may need wrapping."""
        beams = (bearing - self._image.first_bearing) * self._image.beams_per_radian + 0.5
        if 0 <= beams < self._image.count:
            beam = int(beams)
            measured: float = self._image.ranges[beam]
            return measured
        return self._image.range_at(bearing)


def _miss(measured: float, distance: float) -> float:
    return abs(measured - distance) if measured > 0 else PASSED
