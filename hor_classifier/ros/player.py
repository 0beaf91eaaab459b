"""Plays the scans, transforms and maps of any bag that the package reads, with a clock."""

from __future__ import annotations

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from nav_msgs.msg import OccupancyGrid
from rclpy.publisher import Publisher
from rclpy.qos import DurabilityPolicy, QoSProfile
from rosgraph_msgs.msg import Clock
from rosidl_runtime_py.set_message import set_message_fields
from sensor_msgs.msg import LaserScan
from tf2_msgs.msg import TFMessage

from hor_classifier.errors import InputError
from hor_classifier.perception.scan import stamp_of
from hor_classifier.perception.settings import Settings, setting
from hor_classifier.recordings.bag.reader import (
    LASER_SCAN,
    TF_TYPES,
    Bag,
    Topic,
    is_static,
    open_bag,
)
from hor_classifier.ros import process
from hor_classifier.ros.parameters import ConfigurableNode

NAME = "hor_player"
TYPES = {
    LASER_SCAN: LaserScan,
    "nav_msgs/msg/OccupancyGrid": OccupancyGrid,
    **dict.fromkeys(TF_TYPES, TFMessage),
}
LATCHED = QoSProfile(depth=100, durability=DurabilityPolicy.TRANSIENT_LOCAL)
MAX_PAUSE = 2.0  # s: a longer gap between scans is a jump of the clock
MAX_WAIT = 10.0  # s for a first subscriber, so that it misses no scan


@dataclass(frozen=True)
class PlayerSettings(Settings):
    """The parameters of player_node."""

    bag: str = setting("", "The ROS 1 or ROS 2 bag to play.")
    rate: float = setting(1.0, "Speed, as a multiple of the recorded one.", (0.01, 100.0))
    loop: bool = setting(False, "Start again at the end.")


class Player(ConfigurableNode[PlayerSettings]):
    """Topics keep their names, within the node's namespace.

    A lone scan topic is also `scan`, and the transforms of its namespace are /tf and /tf_static.
    """

    def __init__(self) -> None:
        super().__init__(NAME, PlayerSettings(), start_parameter_services=False)
        if not self.settings.bag:
            raise InputError("set the parameter bag to the bag to play")
        self._path = Path(self.settings.bag).expanduser()
        with open_bag(self._path) as bag:
            names = _output_names(bag)
        self._outlets = {
            topic: [self._advertise(topic, name) for name in names[topic]] for topic in names
        }
        self._clock_outlet = self.create_publisher(Clock, "/clock", 10)

    def await_subscriber(self) -> None:
        scans = [each for t in self._outlets if t.type == LASER_SCAN for each in self._outlets[t]]
        deadline = time.monotonic() + MAX_WAIT
        while time.monotonic() < deadline and not process.is_stopping():
            heard = any(outlet.get_subscription_count() for outlet in scans)
            time.sleep(0.2)  # Also lets the subscriber's side of the discovery finish.
            if heard:
                return

    def play(self) -> None:
        """Publish everything once, in the order and at the pace in which it was received."""
        due, last_ns, clock_ns = time.monotonic(), 0, 0
        converters = dict.fromkeys(self._outlets, lambda message, _: _plain(message))
        with open_bag(self._path) as bag:
            for topic, received_ns, fields in bag.records(converters):
                if process.is_stopping():
                    return
                set_message_fields(message := TYPES[topic.type](), fields)
                # Transforms go at once, or a slow replay would keep a scan waiting for them.
                if topic.type == LASER_SCAN:
                    pause, last_ns = (received_ns - last_ns) / 1e9, received_ns
                    due += (pause if 0 < pause <= MAX_PAUSE else 0.0) / self.settings.rate
                    time.sleep(max(due - time.monotonic(), 0.0))
                    # A scanner that lags another does not turn the clock back.
                    if not -MAX_PAUSE < (stamp_of(message) - clock_ns) / 1e9 <= 0:
                        clock_ns = stamp_of(message)
                        self._clock_outlet.publish(Clock(clock=message.header.stamp))
                for outlet in self._outlets[topic]:
                    outlet.publish(message)

    def _advertise(self, topic: Topic, name: str) -> Publisher:
        kind = TYPES[topic.type]
        qos = LATCHED if kind is OccupancyGrid or is_static(topic) else 100
        return self.create_publisher(kind, name, qos)


def _output_names(bag: Bag) -> dict[Topic, set[str]]:
    topics = [topic for topic in bag.of_type(*TYPES) if topic.messages]
    scans = [topic for topic in topics if topic.type == LASER_SCAN]
    if not scans:
        raise InputError(f"{bag.path} holds no LaserScan")
    names = {topic: {topic.name.lstrip("/")} for topic in topics if topic.type not in TF_TYPES}
    if len(scans) > 1:
        return names | {t: {f"/{t.name.lstrip('/')}"} for t in topics if t.type in TF_TYPES}
    names[scans[0]].add("scan")
    transforms = bag.transform_topics(scans[0])
    return names | {topic: {"/tf_static" if is_static(topic) else "/tf"} for topic in transforms}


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
