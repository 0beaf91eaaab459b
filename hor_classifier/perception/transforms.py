"""The tree of frames that /tf and /tf_static describe. The node and bags read it alike."""

from __future__ import annotations

import math
from bisect import bisect, bisect_left
from collections.abc import Iterator
from typing import Any, NamedTuple

from hor_classifier.errors import InputError
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan, stamp_of

Vector = tuple[float, float, float]

ODOM_FRAME = "odom"  # REP 105
MAX_TILT = math.radians(30)
MAX_FRAMES = 1000
MAX_SAMPLES = 4000  # kept of each link: ten seconds, as in tf2, even at 400 Hz
MAX_GAP_NS = 10**9  # samples further apart say nothing about the time between them
TF2_CACHE_NS = 10**10  # yet with no `reach`, as in tf2, a link may be published this seldom
REWIND_NS = 10**9  # a sample this much older than the newest means that time jumped back
ODOMETRY_REACH = 0.25  # s: wheels that report at 5 Hz, a little late, still reach every scan


def frame_name(frame_id: str) -> str:
    """ROS 1 names the same frame with and without a leading slash."""
    return frame_id.lstrip("/")


class Placement(NamedTuple):
    """Where a frame lies in its parent, in space: a translation and a unit quaternion."""

    x: float = 0.0
    y: float = 0.0
    z: float = 0.0
    qx: float = 0.0
    qy: float = 0.0
    qz: float = 0.0
    qw: float = 1.0

    @classmethod
    def of(cls, position: Any, rotation: Any) -> Placement:
        """From the two halves of a ROS Pose or Transform."""
        return normalised(
            position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w
        )

    @classmethod
    def from_pose(cls, pose: Pose) -> Placement:
        cos, sin = math.cos(pose.yaw / 2), math.sin(pose.yaw / 2)
        rotation = (cos, sin, 0.0, 0.0) if pose.mirrored else (0.0, 0.0, sin, cos)
        return cls(pose.x, pose.y, 0.0, *rotation)

    def level(self) -> Pose:
        """Seen from above. The frame may be upside down, but not on its side."""
        x, y, _, qx, qy, qz, qw = self
        upright, inverted = qw * qw + qz * qz, qx * qx + qy * qy
        if not math.isfinite(x + y + upright + inverted):
            raise InputError("its pose is not finite")
        if abs(upright - inverted) < math.cos(MAX_TILT):
            raise InputError(f"it is tilted by more than {math.degrees(MAX_TILT):.0f} degrees")
        yaw = math.atan2(2 * (qx * qy + qz * qw), qw * qw + qx * qx - qy * qy - qz * qz)
        return Pose(x, y, yaw, inverted > upright)

    def rotate(self, vector: Vector) -> Vector:
        _, _, _, qx, qy, qz, qw = self
        x, y, z = vector
        a, b, c = 2 * (qy * z - qz * y), 2 * (qz * x - qx * z), 2 * (qx * y - qy * x)
        return (
            x + qw * a + qy * c - qz * b,
            y + qw * b + qz * a - qx * c,
            z + qw * c + qx * b - qy * a,
        )

    def apply(self, point: Vector) -> Vector:
        """Express this frame's point in the parent frame."""
        x, y, z = self.rotate(point)
        return x + self.x, y + self.y, z + self.z

    def compose(self, child: Placement) -> Placement:
        """Place `child`, given in this frame, in the parent frame."""
        _, _, _, ax, ay, az, aw = self
        x, y, z, bx, by, bz, bw = child
        return Placement(
            *self.apply((x, y, z)),
            aw * bx + ax * bw + ay * bz - az * by,
            aw * by + ay * bw + az * bx - ax * bz,
            aw * bz + az * bw + ax * by - ay * bx,
            aw * bw - ax * bx - ay * by - az * bz,
        )

    def inverse(self) -> Placement:
        turn = Placement(0.0, 0.0, 0.0, -self.qx, -self.qy, -self.qz, self.qw)
        return Placement(*turn.rotate((-self.x, -self.y, -self.z)), *turn[3:])

    def towards(self, other: Placement, share: float) -> Placement:
        """That share of the steady motion from here to `other`; above 1 it carries on."""
        ax, ay, az, aqx, aqy, aqz, aqw = self
        bx, by, bz, bqx, bqy, bqz, bqw = other
        cosine = aqx * bqx + aqy * bqy + aqz * bqz + aqw * bqw
        # Shoemake's slerp. q and -q are one rotation, and the nearer pair turns the short way.
        angle = math.acos(min(abs(cosine), 1.0))
        a, b = math.sin((1 - share) * angle), math.copysign(1.0, cosine) * math.sin(share * angle)
        return normalised(
            ax + share * (bx - ax),
            ay + share * (by - ay),
            az + share * (bz - az),
            *(
                (a * aqx + b * bqx, a * aqy + b * bqy, a * aqz + b * bqz, a * aqw + b * bqw)
                if angle
                else (aqx, aqy, aqz, aqw)
            ),
        )


def normalised(
    x: float, y: float, z: float, qx: float, qy: float, qz: float, qw: float
) -> Placement:
    """An all-zero rotation, as in a pose that nobody filled in, is none."""
    if norm := math.hypot(qx, qy, qz, qw):
        return Placement(x, y, z, qx / norm, qy / norm, qz / norm, qw / norm)
    return Placement(x, y, z)


class Link(NamedTuple):
    """One sample of where `child` lies in `parent`."""

    stamp_ns: int
    parent: str
    child: str
    placement: Placement


def links_in(message: Any) -> Iterator[Link]:
    """Of a TFMessage from rclpy or rosbags."""
    for each in message.transforms:
        placement = Placement.of(each.transform.translation, each.transform.rotation)
        yield Link(stamp_of(each), each.header.frame_id, each.child_frame_id, placement)


class _History:
    """The samples of one link, in the order of their stamps."""

    def __init__(self, parent: str, static: bool) -> None:
        self.parent, self.static = parent, static
        self.stamps: list[int] = []
        self.placements: list[Placement] = []

    def insert(self, stamp_ns: int, placement: Placement) -> None:
        index = bisect_left(self.stamps, stamp_ns)
        if index < len(self.stamps) and self.stamps[index] == stamp_ns:
            self.placements[index] = placement
        else:
            self.stamps.insert(index, stamp_ns)
            self.placements.insert(index, placement)

    def at(self, stamp_ns: int, reach: float) -> Placement | None:
        stamps, placements = self.stamps, self.placements
        if self.static or not stamp_ns:
            return placements[-1]
        after = bisect_left(stamps, stamp_ns)
        if after < len(stamps) and stamps[after] == stamp_ns:
            return placements[after]
        max_gap_ns = MAX_GAP_NS if reach else TF2_CACHE_NS
        if 0 < after < len(stamps) and stamps[after] - stamps[after - 1] <= max_gap_ns:
            return self._along(after - 1, after, stamp_ns)
        if after and (late := stamp_ns - stamps[after - 1]) <= reach * 1e9:
            # A speed measured over less time than it is carried on for would magnify jitter.
            earlier = max(bisect(stamps, stamps[after - 1] - late) - 1, 0)
            if late <= stamps[after - 1] - stamps[earlier] <= MAX_GAP_NS:
                return self._along(earlier, after - 1, stamp_ns)
            return placements[after - 1]
        if after < len(stamps) and stamps[after] - stamp_ns <= reach * 1e9:
            return placements[after]
        return None

    def _along(self, first: int, second: int, stamp_ns: int) -> Placement:
        share = (stamp_ns - self.stamps[first]) / (self.stamps[second] - self.stamps[first])
        return self.placements[first].towards(self.placements[second], share)


class TransformBuffer:
    """Each link's recent samples or, with `keep_all`, a whole recording's."""

    def __init__(self, keep_all: bool = False) -> None:
        self._keep_all = keep_all
        self._histories: dict[str, _History] = {}  # by child frame, the longest silent first
        self._scan_stamps: dict[tuple[str, str, str], int] = {}

    def add(self, link: Link, static: bool = False) -> None:
        """Like tf2, ignore a link that is not finite."""
        if not math.isfinite(sum(link.placement)):
            return
        parent, child = frame_name(link.parent), frame_name(link.child)
        history = self._histories.pop(child, None)
        if (
            history is None
            or static
            or history.static
            or history.parent != parent
            or (not self._keep_all and link.stamp_ns < history.stamps[-1] - REWIND_NS)
        ):
            history = _History(parent, static)
            if len(self._histories) >= MAX_FRAMES:
                moving = (name for name, each in self._histories.items() if not each.static)
                del self._histories[next(moving, next(iter(self._histories)))]
        self._histories[child] = history
        history.insert(link.stamp_ns, link.placement)
        if len(history.stamps) > MAX_SAMPLES and not self._keep_all:
            del history.stamps[0], history.placements[0]

    def lookup(
        self, target: str, source: str, stamp_ns: int, reach: float = 0.0
    ) -> Placement | None:
        """Where `source` lay in `target`, if that is known. As in tf2, stamp 0 means the latest.

        A link's motion is carried on for up to `reach` seconds past its last sample.
        """
        above_source, above_target = self.ancestors(source), self.ancestors(target)
        common = next((frame for frame in above_source if frame in above_target), None)
        if common is None:
            return None
        up = self._chain(above_source[: above_source.index(common)], stamp_ns, reach)
        if up is None or common == above_target[0]:
            return up
        down = self._chain(above_target[: above_target.index(common)], stamp_ns, reach)
        return down and down.inverse().compose(up)

    def pose(self, target: str, source: str, stamp_ns: int) -> Pose:
        """As `lookup`, seen from above. Raises InputError with the reason if there is none."""
        if placement := self.lookup(target, source, stamp_ns):
            return placement.level()
        known = {*self._histories, *(history.parent for history in self._histories.values())}
        for frame in map(frame_name, (source, target)):
            if frame not in known:
                raise InputError(f"{frame!r:.80} does not exist" if frame else "its name is empty")
        if self.lookup(target, source, 0):
            raise InputError(f"the transforms do not cover the stamp {stamp_ns / 1e9:.3f}")
        raise InputError("the frames are not connected")

    def odometry(self, scan: Scan | Observation, odom_frame: str = ODOM_FRAME) -> Pose | None:
        """The scanner's pose by the wheels, from what has come so far. Ask once for each scan."""
        if not odom_frame or not self._histories:
            return None
        scanner = scan.topic, scan.frame_id, odom_frame
        # A stamp that does not advance does not say when the scan was taken.
        stamp_ns = 0 if self._scan_stamps.get(scanner) == scan.stamp_ns else scan.stamp_ns
        if len(self._scan_stamps) > MAX_FRAMES:
            self._scan_stamps.clear()
        self._scan_stamps[scanner] = scan.stamp_ns
        placement = self.lookup(odom_frame, scan.frame_id, stamp_ns, ODOMETRY_REACH)
        try:
            return placement.level() if placement else None
        except InputError:
            return None

    def ancestors(self, frame: str) -> list[str]:
        """`frame` and each frame above it, nearest first."""
        frames = [frame_name(frame)]
        while (history := self._histories.get(frames[-1])) and history.parent not in frames:
            frames.append(history.parent)
        return frames

    def _chain(self, frames: list[str], stamp_ns: int, reach: float) -> Placement | None:
        """The first of these frames in the parent of the last."""
        whole = None
        for frame in frames:
            if (placement := self._histories[frame].at(stamp_ns, reach)) is None:
                return None
            whole = placement.compose(whole) if whole else placement
        return whole or Placement()
