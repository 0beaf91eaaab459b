"""An earlier scan with its pose, and what it saw at a given place."""

import math

from hor_classifier.perception import range_image
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage

PROBES = 2  # beams looked at to either side of a place
# In metres: how far behind a place a beam ended if it passed through, and how near to it if
# it hit the same thing, or the very same spot.
PASSED, HIT, EXACT = 0.2, 0.12, 0.025


class PlaceHistory:
    """The shares of earlier beams that found a place free, silent, occupied and unmoved."""

    def __init__(self) -> None:
        self.free = self.silent = self.occupied = self.unmoved = 0.0


class Keyframe:
    """`blind_time` is for how long the scanner's motion had been unknown when it was taken."""

    def __init__(self, image: RangeImage, pose: Pose, blind_time: float) -> None:
        self.image = image
        self.from_ground = pose.inverse()
        self.blind_time = blind_time

    def look_at(self, place: complex, half_width: float, weight: float, seen: PlaceHistory) -> None:
        """Add to `seen` what the beams across a place on the ground saw."""
        then = self.from_ground.apply_one(place)
        distance, middle = abs(then), range_image.bin_of(then)
        half_bins = half_width / (distance + 0.01) * range_image.bin_count() / (2 * math.pi) + 2
        passed = silent = 0
        least_miss = inner_miss = middle_miss = 1e9
        for probe in range(-PROBES, PROBES + 1):
            aside = int(probe * half_bins / PROBES)
            measured = self.image.range_in_bin(middle + aside)
            if measured <= 0:
                silent += 1 if measured == 0 else 0
                continue
            passed += 1 if measured - distance > PASSED else 0
            miss = abs(measured - distance)
            least_miss = min(least_miss, miss)
            if -PROBES < probe < PROBES:
                inner_miss = min(inner_miss, miss)
            if probe == 0:
                middle_miss = miss
        if least_miss > HIT:
            seen.free += weight * passed / (2 * PROBES + 1)
            seen.silent += weight * silent / (2 * PROBES + 1)
        seen.occupied += weight if inner_miss < HIT else 0.0
        seen.unmoved += weight if middle_miss < EXACT else 0.0
