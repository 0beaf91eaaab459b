"""Plays the scans, transforms and maps of any bag that the package reads, with a clock."""

from __future__ import annotations

import heapq
import time
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np
from nav_msgs.msg import OccupancyGrid
from rclpy.node import Node
from rclpy.publisher import Publisher
from rclpy.qos import DurabilityPolicy, QoSProfile
from rosgraph_msgs.msg import Clock
from rosidl_runtime_py.set_message import set_message_fields
from sensor_msgs.msg import LaserScan
from tf2_msgs.msg import TFMessage

from hor_classifier.errors import InputError
from hor_classifier.perception.scan import stamp_of
from hor_classifier.recordings.bag.reader import LASER_SCAN, Topic, open_bag
from hor_classifier.ros import process
from hor_classifier.ros.parameters import declare, parameter

NAME = "hor_player"
TYPES = {
    LASER_SCAN: LaserScan,
    "nav_msgs/msg/OccupancyGrid": OccupancyGrid,
    "tf/msg/tfMessage": TFMessage,
    "tf2_msgs/msg/TFMessage": TFMessage,
}
LATCHED = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
MAX_PAUSE = 2.0  # s: a longer gap between stamps is a jump of the clock
MAX_WAIT = 10.0  # s for a first subscriber, so that it misses no scan


@dataclass(frozen=True)
class PlayerSettings:
    """The parameters of player_node."""

    bag: str = parameter("", "The ROS 1 or ROS 2 bag to play.")
    rate: float = parameter(1.0, "Speed, as a multiple of the recorded one.", (0.01, 100.0))
    loop: bool = parameter(False, "Start again at the end.")


class Player(Node):
    """Topics keep their names, within the node's namespace. A lone scan topic is also `scan`."""

    def __init__(self) -> None:
        super().__init__(NAME, start_parameter_services=False)
        self.settings = declare(self, PlayerSettings)
        if not self.settings.bag:
            raise InputError("set the parameter bag to the bag to play")
        self._path = Path(self.settings.bag).expanduser()
        with open_bag(self._path) as bag:
            topics = [topic for topic in bag.of_type(*TYPES) if topic.messages]
        scans = [topic for topic in topics if topic.type == LASER_SCAN]
        if not scans:
            raise InputError(f"{self._path} holds no LaserScan")
        self._outlets = {topic: self._advertise(topic, scans == [topic]) for topic in topics}
        self._scan_outlets = [outlet for topic in scans for outlet in self._outlets[topic]]
        self._clock_outlet = self.create_publisher(Clock, "/clock", 10)

    def await_subscriber(self) -> None:
        deadline = time.monotonic() + MAX_WAIT
        while time.monotonic() < deadline and not process.is_stopping():
            heard = any(outlet.get_subscription_count() for outlet in self._scan_outlets)
            time.sleep(0.2)  # Also lets the subscriber's side of the discovery finish.
            if heard:
                return

    def play(self) -> None:
        """Publish everything once, paced by the stamps of the scans."""
        due, clock = time.monotonic(), 0
        streams = map(self._read, self._outlets)
        for stamp, topic, message in heapq.merge(*streams, key=itemgetter(0)):
            if process.is_stopping():
                return
            pause = (stamp - clock) / 1e9
            # A scanner that lags another does not turn the clock back.
            if isinstance(message, LaserScan) and not -MAX_PAUSE < pause <= 0:
                due += (pause if 0 < pause <= MAX_PAUSE else 0.0) / self.settings.rate
                clock = stamp
                time.sleep(max(due - time.monotonic(), 0.0))
                self._clock_outlet.publish(Clock(clock=message.header.stamp))
            for outlet in self._outlets[topic]:
                outlet.publish(message)

    def _advertise(self, topic: Topic, is_lone_scan: bool) -> list[Publisher]:
        kind, name = TYPES[topic.type], topic.name.lstrip("/")
        qos = LATCHED if kind is OccupancyGrid or name.endswith("tf_static") else 100
        names = {f"/{name}" if kind is TFMessage else name} | ({"scan"} if is_lone_scan else set())
        return [self.create_publisher(kind, name, qos) for name in names]

    def _read(self, topic: Topic) -> Iterator[tuple[int, Topic, Any]]:
        with open_bag(self._path) as bag:
            for fields in bag.messages(topic, _plain):
                set_message_fields(message := TYPES[topic.type](), fields)
                yield _play_time(topic, message), topic, message


def _play_time(topic: Topic, message: Any) -> int:
    if not isinstance(message, TFMessage):
        return stamp_of(message)
    if topic.name.endswith("tf_static"):
        return 0
    # Ahead of the scans, since placing one takes a transform from after it too.
    return min(map(stamp_of, message.transforms), default=0) - 10**9 // 2


def _plain(value: Any) -> Any:
    """A message from rosbags as dicts and lists, without the `seq` of ROS 1's headers."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, list):
        return list(map(_plain, value))
    if hasattr(value, "__msgtype__"):
        return {k: _plain(v) for k, v in vars(value).items() if k not in ("seq", "__msgtype__")}
    return value


def main() -> int:
    return process.run(NAME, _play, endless=True)


def _play() -> None:
    player = Player()
    player.await_subscriber()
    player.play()
    while player.settings.loop and not process.is_stopping():
        player.play()
    time.sleep(0.5)  # The last scan is still on its way through the classifier.
