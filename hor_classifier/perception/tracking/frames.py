"""One time and one ground for all the scanners that share a tracker."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Hashable

from hor_classifier.perception.clock import Clock, has_jumped
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import PerScanner

MAX_LATENESS = 0.3  # s: a scanner that is always further behind the others has a clock that is
SETTLING = 0.2  # the share of a new lateness that goes into the usual one
HANDOVER = 1.0  # s: a scanner silent for this long hands over to the next one heard
CLEARER = 0.5  # and so does one whose view of its own motion is this much less sure
MIN_SPAN = 0.02  # s: stamps closer than this came in a burst, and give no speed


class _ScannerTime:
    def __init__(self) -> None:
        self.clock = Clock()
        self.time_ns = self.offset_ns = 0
        self.lateness: float | None = None  # s behind the latest scan of any scanner, as a rule
        self.period_began = -math.inf


class Timeline:
    """Puts the scanners' times on one line, bridging the offsets between their clocks."""

    def __init__(self) -> None:
        self.time = 0.0  # s since the timeline began, of the last scan
        self.step = 0.0  # s from the latest scan before it: negative for one that comes late
        self.notices: tuple[str, ...] = ()
        self._began_ns = self._latest_ns = 0
        self._scanners = PerScanner(_ScannerTime)
        self._own = _ScannerTime()
        self._has_told = False

    def advance(self, seen: Observation, scanner: Hashable) -> bool:
        """Take the next scan. False if time has jumped, so that all that went before is void."""
        own, time_ns, self.notices = self._scanners[scanner], seen.time_ns, ()
        if time_ns is None:
            if fault := own.clock.advance(seen.stamp_ns, 0):
                self.notices = (fault,)
            time_ns = own.clock.time_ns
        is_unbroken = bool(time_ns and self._latest_ns)
        if is_unbroken and own.time_ns and has_jumped(own.time_ns, time_ns):
            # One scanner may pause while the others go on.
            is_unbroken = not has_jumped(self._latest_ns, time_ns + own.offset_ns)
        if not is_unbroken:
            self._began_ns = self._latest_ns = time_ns
            clock, self._scanners = own.clock, PerScanner(_ScannerTime)
            own = self._scanners[scanner]
            own.clock = clock
        own.time_ns, self._own = time_ns, own
        if time_ns + own.offset_ns < self._latest_ns or own.lateness != 0:
            self._bridge(own, seen)
        time_ns += own.offset_ns
        self.time, self.step = (time_ns - self._began_ns) / 1e9, (time_ns - self._latest_ns) / 1e9
        self._latest_ns = max(self._latest_ns, time_ns)
        return is_unbroken

    def take_period(self, period: float) -> float:
        """The time since this last gave one for the present scanner, or 0 if under `period`."""
        elapsed = self.time - self._own.period_began
        if elapsed < period:
            return 0.0
        self._own.period_began = self.time
        return elapsed if elapsed < math.inf else period

    def _bridge(self, own: _ScannerTime, seen: Observation) -> None:
        lateness = max(self._latest_ns - own.time_ns - own.offset_ns, 0) / 1e9
        usual = lateness if own.lateness is None else own.lateness
        own.lateness = usual + SETTLING * (lateness - usual)
        if own.lateness <= MAX_LATENESS:
            return
        own.offset_ns, own.lateness = self._latest_ns - own.time_ns, 0.0
        if not self._has_told:
            self._has_told = True
            self.notices += (
                f"the stamps of {seen.topic or seen.frame_id!r:.80} are {lateness:.2f} s behind "
                "another scanner's, so they are moved up by that; synchronise the scanners' clocks",
            )


class Ground:
    """Follows the output frame by one scanner's odometry, and places the others by their stamps.

    The output frame may be fixed (odom, map) or ride on the robot (base_link): either way, the
    scanner's pose in it and the scanner's motion over the ground give its own motion.
    """

    def __init__(self) -> None:
        self.confidence = self.velocity_variance = 0.0  # of the output frame's motion
        self._leader: Hashable = None
        self._is_fixed = False
        self._confidence = 0.0  # the leader's
        self._mount = self._anchor = Pose()  # the leader's pose, and its odometry frame's
        self._trail: deque[tuple[float, Pose]] = deque([(-math.inf, Pose())], maxlen=32)

    def locate(self, seen: Observation, scanner: Hashable, time: float, mount: Pose | None) -> Pose:
        """The output frame's pose at the scan's `time`, given the scanner's `mount` in it."""
        last_time, last_pose = self._trail[-1]
        if seen.odometry is None:
            return last_pose
        odometry, confidence = seen.odometry
        if mount is None:
            self.confidence, self.velocity_variance = confidence, seen.velocity_variance
            return odometry
        gap, is_leader = abs(time - last_time), scanner == self._leader
        if not is_leader and gap <= HANDOVER and confidence <= self._confidence + CLEARER:
            return self._interpolate(time)
        frame = odometry.compose(mount.inverse())
        if not is_leader:
            here = self._interpolate(time) if gap <= 2 * HANDOVER else last_pose
            self._anchor = here.compose(frame.inverse())
        # A frame in which the scanner moves is a fixed one, and knows better than a blind matcher.
        elif mount != self._mount:
            self._is_fixed = True
            if confidence < 0.5:
                self._anchor = last_pose.compose(frame.inverse())
        self._leader, self._mount, self._confidence = scanner, mount, confidence
        known = (1.0, 0.0) if self._is_fixed else (confidence, seen.velocity_variance)
        self.confidence, self.velocity_variance = known
        if not 0 < time - last_time <= HANDOVER:
            self._trail.clear()
        pose = self._anchor.compose(frame)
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
