"""Wheel odometry, which may be late, absent, jump or be plainly wrong."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.pose import Pose

MAX_GAP = 1.5  # s between readings, beyond which the step from one to the next is not used
MAX_STALE = 0.15  # s for which a moving robot's reading may repeat because the next is late
MAX_SPEED, MAX_SPIN = 10.0, 6.0  # m/s and rad/s, that no robot among people reaches
MEMORY = 1.0  # s over which errors are averaged, so that those of timing cancel
MAX_ERROR = 1.0  # m/s or rad/s that one step counts for, so that a jump is soon forgiven
MAX_BIAS = 0.3  # m/s or rad/s: wheels that are further out are not used


class Wheels:
    """Where the latest reading puts the scanner, and how far such readings have proved wrong."""

    def __init__(self) -> None:
        self.pose: Pose | None = None  # None for a scan that brought no new reading
        self.duration = 0.0  # s since the reading before
        self._origin = Pose()  # where the scanner was found to be at that one
        self._reading: Pose | None = None
        self._age = self._spin_bias = 0.0
        self._bias = 0j
        self._is_moving = False

    def read(self, reading: Pose | None, dt: float) -> None:
        """Only steps are used, so the frame of the readings may lie anywhere, or be mirrored."""
        self._age += dt
        self.pose = None
        if reading is None or not math.isfinite(reading.x + reading.y + reading.yaw):
            return
        last = self._reading
        if last is not None and last.mirrored == reading.mirrored and self._age < MAX_GAP:
            is_moving = last.position != reading.position or last.yaw != reading.yaw
            if self._is_moving and not is_moving and self._age < MAX_STALE:
                return
            self._is_moving = is_moving
            step = last.inverse().compose(reading)
            spin = abs(geometry.wrapped(step.yaw)) / self._age
            if geometry.length(step.position) / self._age < MAX_SPEED and spin < MAX_SPIN:
                self.pose, self.duration = self._origin.compose(step), self._age
        self._reading, self._age = reading, 0.0

    def compare(self, found: Pose, is_turn_seen: bool, shift_seen: float) -> None:
        """Take the pose that matching found, and how well the view showed it."""
        if self.pose is None:
            return
        slip = (found.position - self.pose.position) * self.pose.turn.conjugate()
        slip *= MAX_ERROR / max(geometry.length(slip), MAX_ERROR * self.duration)
        spin = geometry.wrapped(found.yaw - self.pose.yaw) / self.duration
        gain = 1 - math.exp(-self.duration / MEMORY)
        self._bias += (slip - self._bias) * (gain * shift_seen)
        if is_turn_seen:
            self._spin_bias += (geometry.clip(spin, -MAX_ERROR, MAX_ERROR) - self._spin_bias) * gain

    def anchor(self, found: Pose) -> None:
        """Let the next step begin here, if this scan brought a reading."""
        if not self._age:
            self._origin = found

    def bias(self) -> float:
        """In m/s, at a metre from the scanner."""
        return geometry.length(self._bias) + abs(self._spin_bias)

    def is_usable(self) -> bool:
        return self.bias() < MAX_BIAS
