"""Where each scanner and the map lie in the target frame, by tf2."""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.time import Time
from std_msgs.msg import Header
from tf2_ros import Buffer, TransformException, TransformListener

from hor_classifier.errors import InputError
from hor_classifier.perception.map_prior import Occupancy
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import stamp_of
from hor_classifier.ros.classifier.diagnostics import Health

MAP_QOS = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
MAX_TILT = math.radians(30)
REWIND_NS = 10**9  # a transform this much older than its predecessor means that time jumped


class Locator:
    """Looks transforms up at a scan's stamp. What is missing is reported, never guessed."""

    def __init__(self, node: Node, target_frame: str, map_topic: str, health: Health) -> None:
        self._node, self._health = node, health
        self._target_frame = target_frame
        self._buffer = _RewindingBuffer()
        self._listener = TransformListener(self._buffer, node)
        self._map: tuple[Occupancy, str, Pose] | None = None  # with its frame, and origin in that
        self._map_subscription = None
        if map_topic:
            self._map_subscription = node.create_subscription(
                OccupancyGrid, map_topic, self._on_map, MAP_QOS
            )
            self._no_map = f"no map has come on {self._map_subscription.topic_name}"

    def close(self) -> None:
        self._listener.unregister()
        if self._map_subscription:
            self._node.destroy_subscription(self._map_subscription)

    def is_ready(self, header: Header) -> bool:
        try:
            self._look_up(header.frame_id, header)
            if self._map:
                self._look_up(self._map[1], header)
        except InputError:
            return False
        return True

    def scanner_pose(self, header: Header) -> Pose | None:
        try:
            return self._look_up(header.frame_id, header)
        except InputError as error:
            self._health.warn("transform", f"no people are published: {error}")
            return None

    def occupancy(self, header: Header) -> Occupancy | None:
        """The map, placed in the target frame as it lay at the scan's stamp."""
        if self._map is None:
            if self._map_subscription:
                self._health.warn("map", self._no_map)
            return None
        occupancy, frame, origin = self._map
        try:
            occupancy.origin = self._look_up(frame, header).compose(origin)
        except InputError as error:
            self._health.warn("map", f"the map is not used: {error}")
            return None
        return occupancy

    def _on_map(self, grid: OccupancyGrid) -> None:
        info = grid.info
        try:
            cells = np.asarray(grid.data, np.int8).reshape(info.height, info.width)
            origin = _level_pose(info.origin.position, info.origin.orientation)
            self._map = Occupancy(cells, info.resolution, origin), grid.header.frame_id, origin
        except ValueError as error:
            self._map, self._no_map = None, f"the map is not used: {error}"

    def _look_up(self, frame: str, header: Header) -> Pose:
        frame = frame.lstrip("/")  # As ROS 1 drivers write it; tf2 refuses the slash.
        if frame == self._target_frame:
            return Pose()
        try:
            stamp = Time.from_msg(header.stamp)
            found = self._buffer.lookup_transform_core(self._target_frame, frame, stamp).transform
            return _level_pose(found.translation, found.rotation)
        except (TransformException, ValueError) as error:
            raise InputError(
                f"no usable transform from {frame!r:.80} to {self._target_frame!r}: {error!s:.300}"
            ) from error


def _level_pose(position: Any, rotation: Any) -> Pose:
    """A 3D placement seen from above. The frame may be upside down, but not on its side."""
    x, y, z, w = rotation.x, rotation.y, rotation.z, rotation.w
    upright, inverted = w * w + z * z, x * x + y * y
    if not math.isfinite(position.x + position.y + upright + inverted):
        raise InputError("its pose is not finite")
    if abs(upright - inverted) < math.cos(MAX_TILT) * (upright + inverted):
        raise InputError(f"it is tilted by more than {math.degrees(MAX_TILT):.0f} degrees")
    yaw = math.atan2(2 * (x * y + z * w), w * w + x * x - y * y - z * z)
    return Pose(position.x, position.y, yaw, mirrored=inverted > upright)


class _RewindingBuffer(Buffer):
    """Starts afresh when a bag loops: tf2 would refuse the new transforms as too old."""

    def __init__(self) -> None:
        super().__init__()
        self._stamps: dict[str, int] = {}

    def set_transform(self, transform: Any, authority: str) -> None:
        stamp = stamp_of(transform)
        if stamp < self._stamps.get(transform.child_frame_id, stamp) - REWIND_NS:
            self.clear()  # This keeps the static transforms.
            self._stamps.clear()
        self._stamps[transform.child_frame_id] = stamp
        super().set_transform(transform, authority)
