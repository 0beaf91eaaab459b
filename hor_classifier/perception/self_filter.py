"""Parts of the robot in its own scanner's view: they keep their range however far it drives."""

import numpy as np

from hor_classifier.compiled import picklable
from hor_classifier.perception import geometry
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.segmentation import Segment, Segments

TOLERANCE = 0.03  # m: legs that keep pace with the robot swing by more than this
MIN_MOVE = 0.03  # m between keyframes: less may be the scan matcher's noise
MAX_CARRIED = 2.0  # m
SMOOTHING = 0.7  # the share of a usual range that is kept at each keyframe
ROBOT_ARM = 0.3  # m from the scanner to a part of the robot, by which a turn counts as a move
QUARTERS = 4


class SelfFilter:
    """For each bearing, its usual range and how far the robot has gone since that changed.

    The bearings are those of the first scan, as the number of beams may vary from scan to scan.
    """

    def __init__(self, image: RangeImage, pose: Pose) -> None:
        self._grid, self._pose = image, pose
        self._ranges = np.array(image.ranges)
        self._carried = np.zeros(image.count)
        self._moved = 0.0

    def move(self, pose: Pose, confidence: float) -> None:
        """A guess does not count, or a robot that stops unseen would carry whoever it faces."""
        shift = geometry.length(pose.position - self._pose.position)
        moved = confidence * (shift + ROBOT_ARM * geometry.length(pose.turn - self._pose.turn))
        self._moved = moved if moved > MIN_MOVE else 0.0

    def carried(self, segments: Segments, segment: Segment) -> float:
        """Up to the scan before. Asks at three points, as noise resets a bearing now and then."""
        image, carried = segments.image, 0.0
        for quarter in range(1, QUARTERS):
            beam = segments.return_beams[segment.start + segment.count * quarter // QUARTERS]
            cell = self._grid.beam_at(image.first_bearing + beam * image.increment)
            if cell >= 0 and abs(self._ranges[cell] - image.ranges[beam]) < TOLERANCE:
                carried = max(carried, self._carried[cell] + self._moved)
        return carried

    def remember(self, image: RangeImage, pose: Pose) -> None:
        """Take a keyframe, as it was measured: what rides with the scanner has no skew."""
        first = (self._grid.first_bearing - image.first_bearing) * image.beams_per_radian + 0.5
        step = self._grid.increment * image.beams_per_radian
        for cell in range(self._grid.count):
            beams = first + cell * step
            beam = int(beams) if 0 <= beams < image.count else -1
            measured = image.ranges[beam] if beam >= 0 else 0.0
            change = measured - self._ranges[cell]
            is_kept = (measured > 0) * (abs(change) < TOLERANCE)
            self._carried[cell] = is_kept * min(self._carried[cell] + self._moved, MAX_CARRIED)
            self._ranges[cell] = measured - is_kept * SMOOTHING * change
        self._pose, self._moved = pose, 0.0


picklable(SelfFilter)
