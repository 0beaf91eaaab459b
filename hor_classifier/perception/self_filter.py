"""Parts of the robot in its own scanner's view: they keep their range however far it drives."""

import numpy as np

from hor_classifier.compiled import picklable
from hor_classifier.perception import range_image
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.segmentation import Segment, Segments

TOLERANCE = 0.03  # m: legs that keep pace with the robot swing by more than this
MIN_MOVE = 0.03  # m between keyframes: less may be the scan matcher's noise
MAX_CARRIED = 2.0  # m
SMOOTHING = 0.7  # the share of a usual range that is kept at each keyframe


class SelfFilter:
    """For each bearing, its usual range and how far the robot has gone since that changed."""

    def __init__(self) -> None:
        self._ranges = np.zeros(range_image.bin_count() + 1)
        self._carried = np.zeros(range_image.bin_count() + 1)

    def carried(self, segments: Segments, segment: Segment, moved: float) -> float:
        """Asks at three points of the segment, as noise resets a bearing now and then."""
        carried = 0.0
        for quarter in range(1, 4):
            point = segments.returns[segment.start + segment.count * quarter // 4]
            number = range_image.bin_of(point)
            if abs(self._ranges[number] - abs(point)) < TOLERANCE:
                carried = max(carried, self._carried[number] + _certain(moved))
        return carried

    def remember(self, image: RangeImage, moved: float) -> None:
        """Take a keyframe, and the distance driven since the last."""
        for number in range(len(self._ranges)):
            measured = image.range_in_bin(number)
            change = measured - self._ranges[number]
            if measured > 0 and abs(change) < TOLERANCE:
                self._carried[number] = min(self._carried[number] + _certain(moved), MAX_CARRIED)
                self._ranges[number] = measured - SMOOTHING * change
            else:
                self._carried[number], self._ranges[number] = 0.0, measured


def _certain(moved: float) -> float:
    return moved if moved > MIN_MOVE else 0.0


picklable(SelfFilter)
