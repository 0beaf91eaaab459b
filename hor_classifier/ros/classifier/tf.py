"""Wheel odometry, and where each scanner and the map lie in the target frame, from /tf."""

from __future__ import annotations

import math
import struct
import time
from collections import deque
from collections.abc import Callable

from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from tf2_msgs.msg import TFMessage

from hor_classifier.errors import InputError
from hor_classifier.perception.map_prior import Occupancy, occupancy_of
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.transforms import TransformBuffer
from hor_classifier.ros.classifier.cdr import decode_links
from hor_classifier.ros.classifier.diagnostics import Diagnostics
from hor_classifier.ros.classifier.settings import ClassifierSettings
from hor_classifier.ros.classifier.topics import Gate, Reader

# As tf2 subscribes, but /tf is deep enough for all that comes between two slow scans.
TF_QOS = QoSProfile(depth=1000)
STATIC_QOS = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
MAP_QOS = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)


class TransformListener:
    """Looks transforms up at a scan's stamp. What is missing is reported, never guessed.

    /tf is read when a scan comes. It calls `wake` only while the `gate` is open.
    """

    def __init__(
        self,
        node: Node,
        settings: ClassifierSettings,
        diagnostics: Diagnostics,
        gate: Gate,
        wake: Callable[[], None],
    ) -> None:
        self._node, self._settings, self._diagnostics = node, settings, diagnostics
        self._buffer = TransformBuffer()
        self._unread: deque[tuple[int, bytes]] = deque()  # from /tf, by time of reception
        self._readers = (
            Reader(node, TFMessage, "/tf_static", STATIC_QOS, self._on_static, wake),
            Reader(node, TFMessage, "/tf", TF_QOS, self._on_moving, wake, gate),
        )
        self._map: tuple[Occupancy, str, Pose] | None = None  # with its frame, and origin in that
        self._map_subscription = None
        if settings.map_topic:
            self._map_subscription = node.create_subscription(
                OccupancyGrid, settings.map_topic, self._on_map, MAP_QOS
            )
            self._no_map = f"no map has come on {self._map_subscription.topic_name}"

    def close(self) -> None:
        for reader in self._readers:
            reader.close()
        if self._map_subscription:
            self._node.destroy_subscription(self._map_subscription)

    def catch_up(self, until_ns: float = math.inf) -> None:
        """Take in the transforms that had been received by then."""
        now_ns = time.time_ns()
        for reader in self._readers:
            reader.drain()
        # Some middleware gives the time of taking, which says nothing of the order.
        while self._unread and not until_ns < self._unread[0][0] < now_ns:
            self._add(self._unread.popleft()[1], static=False)

    def odometry(self, scan: Scan) -> Pose | None:
        """By what was received before the scan, as in a bag."""
        self.catch_up(scan.received_ns)
        return self._buffer.odometry(scan, self._settings.odom_frame)

    def can_place(self, scan: Scan | Observation) -> bool:
        frames = [scan.frame_id, self._map[1]] if self._map else [scan.frame_id]
        target = self._settings.target_frame
        return all(self._buffer.lookup(target, frame, scan.stamp_ns) for frame in frames)

    def scanner_pose(self, scan: Scan | Observation) -> Pose | None:
        try:
            return self._pose(scan.frame_id, scan.stamp_ns)
        except InputError as error:
            self._diagnostics.warn("transform", f"no people are published: {error}")
            return None

    def occupancy(self, scan: Scan | Observation) -> Occupancy | None:
        """The map, placed in the target frame as it lay at the scan's stamp."""
        if self._map is None:
            if self._map_subscription:
                self._diagnostics.warn("map", self._no_map)
            return None
        occupancy, frame, origin = self._map
        try:
            occupancy.origin = self._pose(frame, scan.stamp_ns).compose(origin)
        except InputError as error:
            self._diagnostics.warn("map", f"the map is not used: {error}")
            return None
        return occupancy

    def _on_static(self, message: bytes, _received_ns: int) -> None:
        self._add(message, static=True)

    def _on_moving(self, message: bytes, received_ns: int) -> None:
        self._unread.append((received_ns, message))

    def _add(self, message: bytes, static: bool) -> None:
        try:
            for link in decode_links(message):
                self._buffer.add(link, static)
        except (struct.error, IndexError):
            self._diagnostics.warn("tf", "a message of transforms was cut short")

    def _on_map(self, grid: OccupancyGrid) -> None:
        try:
            occupancy = occupancy_of(grid)
            self._map = occupancy, grid.header.frame_id, occupancy.origin
        except ValueError as error:
            self._map, self._no_map = None, f"the map is not used: {error}"

    def _pose(self, frame: str, stamp_ns: int) -> Pose:
        target = self._settings.target_frame
        try:
            return self._buffer.pose(target, frame, stamp_ns)
        except InputError as error:
            reason = f"no usable transform from {frame!r:.80} to {target!r}: {error}"
            raise InputError(reason) from error
