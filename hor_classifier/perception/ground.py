"""Where the output frame lies over the ground, which is where people are tracked."""

from __future__ import annotations

import math
from collections import deque

from hor_classifier.perception.pose import Pose

# s: a scanner silent for this long hands over to the next one heard
HANDOVER = 1.0


class Ground:
    """Follows the output frame by one scanner's odometry, and places the others by their stamps.

    The output frame may be fixed (odom, map) or ride on the robot (base_link): either way,
    the scanner's pose in it and the scanner's motion over the ground give its own motion.
    """

    def __init__(self) -> None:
        self._leader: str | None = None
        self._anchor = Pose()  # the leader's odometry frame, over the ground
        self._trail: deque[tuple[float, Pose]] = deque([(-math.inf, Pose())], maxlen=32)

    def locate(self, time: float, scanner: str, odometry: Pose | None, mount: Pose) -> Pose:
        """The output frame's pose at `time`, given the scanner's `mount` in that frame."""
        if odometry is None:
            return self._trail[-1][1]
        frame = odometry.compose(mount.inverse())
        last_time, last_pose = self._trail[-1]
        if scanner != self._leader:
            if abs(time - last_time) <= HANDOVER:
                return self._interpolate(time)
            self._leader, self._anchor = scanner, last_pose.compose(frame.inverse())
        if not 0 < time - last_time <= HANDOVER:
            self._trail.clear()
        pose = self._anchor.compose(frame)
        self._trail.append((time, pose))
        return pose

    def _interpolate(self, time: float) -> Pose:
        if len(self._trail) < 2:
            return self._trail[0][1]
        last = len(self._trail) - 1
        index = next((i for i in range(1, last) if self._trail[i][0] >= time), last)
        (began, start), (ended, end) = self._trail[index - 1], self._trail[index]
        share = (time - began) / (ended - began)
        position = start.position + share * (end.position - start.position)
        yaw = start.yaw + share * math.remainder(end.yaw - start.yaw, math.tau)
        return Pose(position.real, position.imag, yaw, end.mirrored)
