"""What the node found in one message, from which every output is built."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from geometry_msgs.msg import Point, Pose, Quaternion
from sensor_msgs.msg import LaserScan
from std_msgs.msg import Header

from hor_classifier.arrays import Mask
from hor_classifier.model import Model
from hor_classifier.result import Result
from hor_classifier.ros.classifier.settings import Settings

# m: a scan shows only legs, so everyone is given the size of an adult.
BODY_RADIUS, BODY_HEIGHT = 0.25, 1.7


class Person(NamedTuple):
    id: int
    position: complex
    velocity: complex  # NaN without tracking
    variance: float
    probability: float

    def pose(self, z: float = 0.0) -> Pose:
        """Facing the way they walk, or along x where that is unknown."""
        yaw = 0.0 if cmath.isnan(self.velocity) else cmath.phase(self.velocity)
        return Pose(
            position=Point(x=self.position.real, y=self.position.imag, z=z),
            orientation=Quaternion(z=math.sin(yaw / 2), w=math.cos(yaw / 2)),
        )


@dataclass
class Findings:
    """The `result` for the message `source`. It is not `placed` if its transform was missing."""

    source: Any
    model: Model
    result: Result
    settings: Settings
    placed: bool

    def has_people(self) -> bool:
        """If not, nothing is said about people: an empty message would mean "nobody here"."""
        return self.placed and self.model.grouping is not None

    def has_beams(self) -> bool:
        return isinstance(self.source, LaserScan) and self.model.grouping is not None

    @cached_property
    def people_header(self) -> Header:
        header, frame = self.source.header, self.settings.target_frame
        return Header(stamp=header.stamp, frame_id=frame) if frame else header

    @cached_property
    def chosen(self) -> Mask:
        return self.result.people.probability >= self.settings.min_probability

    @cached_property
    def people(self) -> list[Person]:
        """The candidates that reach `min_probability`."""
        columns = (getattr(self.result.people, name)[self.chosen] for name in Person._fields)
        return list(map(Person, *(column.tolist() for column in columns)))
