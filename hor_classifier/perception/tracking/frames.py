"""Where the output frame lies over the ground, which is where people are tracked."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Hashable

from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose

HANDOVER = 1.0  # s: a scanner silent for this long hands over to the next one heard
CLEARER = 0.5  # and so does one whose view of its own motion is this much less sure
BLIND = 0.5  # confidence below which a fixed frame is believed over the scan matcher
STILL = 1e-6  # m or rad: a mount that is interpolated from /tf differs by rounding alone
TRAIL = 32  # poses, which is over half a second at 40 Hz
MIN_SPAN = 0.02  # s: stamps closer than this came in a burst, and give no speed


class Ground:
    """Follows the output frame by one scanner's odometry, and places the others by their stamps.

    The output frame may be fixed (odom, map) or ride on the robot (base_link): either way, the
    scanner's pose in it and the scanner's motion over the ground give its own motion.
    """

    def __init__(self) -> None:
        self.confidence = self.velocity_variance = 0.0  # of the output frame's motion
        self.leader_pose = Pose()  # on the ground
        self._leader: Hashable = None
        self._is_fixed = False
        self._confidence = 0.0  # the leader's
        self._mount = self._anchor = Pose()  # the leader's pose, and its odometry frame's
        self._trail: deque[tuple[float, Pose]] = deque([(-math.inf, Pose())], maxlen=TRAIL)

    def locate(self, seen: Observation, scanner: Hashable, time: float, mount: Pose | None) -> Pose:
        """The output frame's pose at the scan's `time`, given the scanner's `mount` in it."""
        if seen.odometry is None:
            return self._trail[-1][1]
        odometry, confidence = seen.odometry
        if mount is None:
            self.confidence, self.velocity_variance = confidence, seen.velocity_variance
            self.leader_pose = odometry
            return odometry
        last_time, last_pose = self._trail[-1]
        gap, is_leader = abs(time - last_time), scanner == self._leader
        if not is_leader and gap <= HANDOVER and confidence <= self._confidence + CLEARER:
            return self._interpolate(time)
        frame = odometry.compose(mount.inverse())
        if not is_leader:
            here = self._interpolate(time) if gap <= 2 * HANDOVER else last_pose
            self._anchor = here.compose(frame.inverse())
        # A frame in which the scanner moves is a fixed one, and knows better than a blind matcher.
        elif (
            abs(mount.position - self._mount.position) + abs(mount.turn - self._mount.turn) > STILL
        ):
            self._is_fixed = True
            if confidence < BLIND:
                self._anchor = last_pose.compose(frame.inverse())
        self._leader, self._mount, self._confidence = scanner, mount, confidence
        known = (1.0, 0.0) if self._is_fixed else (confidence, seen.velocity_variance)
        self.confidence, self.velocity_variance = known
        if not 0 < time - last_time <= HANDOVER:
            self._trail.clear()
        pose = self._anchor.compose(frame)
        self.leader_pose = self._anchor.compose(odometry)
        self._trail.append((time, pose))
        return pose

    def _interpolate(self, time: float) -> Pose:
        last = len(self._trail) - 1
        if not last:
            return self._trail[0][1]
        index = next((i for i in range(1, last) if self._trail[i][0] >= time), last)
        (began, start), (ended, end) = self._trail[index - 1], self._trail[index]
        share = (time - began) / max(ended - began, MIN_SPAN)
        position = start.position + share * (end.position - start.position)
        yaw = start.yaw + share * math.remainder(end.yaw - start.yaw, math.tau)
        return Pose(position.real, position.imag, yaw, end.mirrored)
