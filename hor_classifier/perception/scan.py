"""One sweep of a 2D laser scanner."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from numpy.typing import ArrayLike

MAX_BEAMS = 100_000
MAX_SCANNERS = 16

State = TypeVar("State")


def stamp_of(message: Any) -> int:
    """The stamp in a ROS message's header, in nanoseconds."""
    stamp = message.header.stamp
    return int(stamp.sec) * 10**9 + int(stamp.nanosec)


@dataclass(frozen=True, eq=False)
class Scan:
    """The fields of a sensor_msgs/LaserScan that matter, in metres and radians.

    Beam `i` points along `angle_min + i * angle_increment`. A range that is not strictly
    between `range_min` and `range_max` is no usable return (REP 117). With `stamp_ns` 0, the scan
    is judged on its own, without motion or tracking history.
    """

    ranges: ArrayLike
    angle_min: float
    angle_increment: float
    range_min: float = 0.0
    range_max: float = float("inf")
    stamp_ns: int = 0
    frame_id: str = ""
    time_increment: float = 0.0  # s between beams; the stamp is the first beam's
    topic: str = ""  # tells apart scanners that share a `frame_id`
    received_ns: int = 0  # by the receiver's clock, which stands in for stamps that do not advance

    @classmethod
    def from_message(cls, message: Any, topic: str = "", received_ns: int = 0) -> Scan:
        """Wrap a LaserScan from rclpy or rosbags, without copying its ranges."""
        return cls(
            message.ranges,
            message.angle_min,
            message.angle_increment,
            message.range_min,
            message.range_max,
            stamp_of(message),
            message.header.frame_id,
            message.time_increment,
            topic,
            received_ns,
        )


class PerScanner(Generic[State]):
    """State for each scanner, made at first use. Only the most recently used are kept."""

    def __init__(self, create: Callable[[], State]) -> None:
        self._create = create
        self._states: dict[Hashable, State] = {}

    def __getitem__(self, scanner: Hashable) -> State:
        states = self._states
        states[scanner] = state = states.pop(scanner) if scanner in states else self._create()
        if len(states) > MAX_SCANNERS:
            del states[next(iter(states))]
        return state
