"""The scanner's own motion over the ground, from its scans alone."""

import math

import numpy as np

from hor_classifier.compiled import picklable
from hor_classifier.perception import geometry
from hor_classifier.perception.odometry.icp import Match, Surface
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.segmentation import Segment, Segments

ANCHORS = 96  # points to match, spread evenly along the surfaces in view
MAX_ANCHOR_RANGE = 8.0  # m: further surfaces count no more for being further
# In metres of surface. The first is more than two people show, so a person who is followed
# through the open cannot pass for the ground.
MIN_SUPPORT, FULL_GRIP = 0.4, 0.12
COASTING = 3.0  # s over which a velocity that nothing confirms fades
ROBOT_ARM = 0.3  # m from the scanner to a part of the robot


class MotionEstimator:
    """Matches each scan to the last keyframe."""

    def __init__(self) -> None:
        self.pose = self._key_pose = Pose()
        self.confidence = 0.0  # 0 where the view cannot show the motion, as in a bare corridor
        self._spin, self._velocity = 0.0, 0j  # in the scanner's own axes
        self._key: Surface | None = None
        self._usual_fit = 0.0
        self._anchors = np.empty(ANCHORS, np.complex128)

    def moved_since_key(self) -> float:
        """How far a part of the robot was seen to go.

        A guess does not count, or a robot that stops unseen would seem to carry whoever it faces.
        """
        shift = abs(self.pose.position - self._key_pose.position)
        return self.confidence * (shift + ROBOT_ARM * abs(self.pose.turn - self._key_pose.turn))

    def set_key(self, segments: Segments) -> None:
        """Match the coming scans to this one, the latest located."""
        self._key, self._key_pose = Surface(segments), self.pose

    def advance(self, dt: float, segments: Segments) -> None:
        """Locate the next scan. Each segment's `stillness` says how far to rely on it."""
        step = self._velocity * dt
        pose = self.pose.compose(Pose(step.real, step.imag, self._spin * dt))
        self.confidence = 0.0
        match = self._match(segments, pose)
        if match is not None:
            pose = self._key_pose.compose(match.pose)
            self.confidence = geometry.clip(match.grip / FULL_GRIP * 2 - 1, 0, 1)
        turned = geometry.wrapped(pose.yaw - self.pose.yaw)
        self.confidence *= geometry.clip(2 - abs(turned) / 0.1, 0, 1)
        gain = min(dt / 0.15 + 0.1, 0.7)
        fade = math.exp(-dt / COASTING * (1 - self.confidence))
        velocity = (pose.position - self.pose.position) * self.pose.turn.conjugate() * (1 / dt)
        self._spin = fade * (self._spin + gain * (turned / dt - self._spin))
        self._velocity = (self._velocity + (velocity - self._velocity) * gain) * fade
        self.pose = Pose(pose.x, pose.y, geometry.wrapped(pose.yaw))

    def _match(self, segments: Segments, guess: Pose) -> Match | None:
        total = 0.0
        for segment in segments.items:
            total += _length_of_a_return(segment) * segment.count
        if self._key is None or total < MIN_SUPPORT:
            return None
        length = total / ANCHORS
        self._spread_anchors(segments, length)
        to_key = self._key_pose.inverse()
        match = self._key.match(self._anchors, length, to_key.compose(guess))
        usual = self._usual_fit * total
        if match.support < 0.7 * usual and usual > MIN_SUPPORT:
            guess = self._key.best_turn(self._anchors, to_key.compose(self.pose))
            retry = self._key.match(self._anchors, length, guess)
            if retry.support > 1.1 * match.support:
                match = retry
        self._usual_fit += 0.3 * (match.support / total - self._usual_fit)
        return match if match.support >= max(MIN_SUPPORT, 0.2 * total) else None

    def _spread_anchors(self, segments: Segments, length: float) -> None:
        along, placed = 0.0, 0
        for segment in segments.items:
            each = _length_of_a_return(segment)
            for index in range(segment.start, segment.stop):
                along += each
                while placed < ANCHORS and (placed + 0.5) * length <= along:
                    self._anchors[placed] = segments.returns[index]
                    placed += 1


def _length_of_a_return(segment: Segment) -> float:
    return segment.stillness * segment.spacing / max(segment.distance / MAX_ANCHOR_RANGE, 1.0)


picklable(MotionEstimator)
