"""A scan together with what is known about the people in it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Ints, Mask, Points
from hor_classifier.errors import InputError
from hor_classifier.perception.map_prior import Occupancy
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan

LABEL_KINDS = ("people", "legs")
HOLE_RADIUS = 0.5


@dataclass(frozen=True)
class Region:
    """A sector around the scanner, in degrees and metres. 90 to 270 is the half behind it.

    It leaves out a disc around each of its `holes`, where something doubtful stands.
    """

    min_bearing: float = -180.0
    max_bearing: float = 180.0
    max_range: float = math.inf
    min_range: float = 0.0
    holes: tuple[complex, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if not -360 <= self.min_bearing < self.max_bearing <= 360:
            raise InputError(
                f"region {self}: bearings must rise, within ±360 degrees; "
                "write a sector behind the scanner as 135,225"
            )
        if not 0 <= self.min_range < self.max_range:
            raise InputError(f"region {self}: the far range must come first and exceed the near")

    @classmethod
    def parse(cls, text: str) -> Region:
        """Read `min_bearing,max_bearing[,max_range[,min_range]]`."""
        try:
            numbers = [float(part) for part in text.split(",")]
        except ValueError:
            numbers = []
        if not 2 <= len(numbers) <= 4:
            raise InputError(f"region {text!r} is not FROM,TO[,FAR[,NEAR]], such as -80,12,8")
        return cls(*numbers)  # type: ignore[arg-type]

    def __str__(self) -> str:
        limits = {"beyond": self.min_range, "within": self.max_range}
        ranges = [
            f", {word} {limit:g} m" for word, limit in limits.items() if limit not in (0, math.inf)
        ]
        return f"{self.min_bearing:g}° to {self.max_bearing:g}°{''.join(ranges)}"

    def contains(self, points: Points) -> Mask:
        turn = (np.degrees(np.angle(points)) - self.min_bearing) % 360
        distance = np.abs(points)
        in_range = (self.min_range <= distance) & (distance <= self.max_range)
        inside: Mask = in_range & (turn <= self.max_bearing - self.min_bearing)
        for hole in self.holes:
            inside &= np.abs(points - hole) > HOLE_RADIUS
        return inside


EVERYWHERE = Region()


class Label(NamedTuple):
    """One entry of a frame's `labels`, `ids`, `hidden` and `velocities`."""

    place: complex
    id: int | None = None
    hidden: bool = False
    velocity: complex | None = None


@dataclass(frozen=True, eq=False)
class Frame:
    """One scan and its `labels`, which lie in the scan's frame and are complete within `region`.

    None means "not labelled", and no points "nobody here". Only a simulator knows
    `person_beams`: for each beam, the index of the label that it hit, or -1.

    Where they are known, `ids`, `hidden` and `velocities` have an entry for each label.
    """

    scan: Scan | Observation
    labels: Points | None = None
    label_kind: str = "people"
    region: Region = EVERYWHERE
    person_beams: Ints | None = None
    ids: Ints | None = None
    hidden: Mask | None = None  # a detection on a hidden person counts neither way
    velocities: Points | None = None  # m/s over the ground, in the scanner's axes
    odometry: Pose | None = None  # the scanner's pose by the robot's wheels
    on_map: tuple[Occupancy, Pose] | None = None  # a map, and the scanner's pose in its frame

    def labelled(
        self, labels: Sequence[Label], ids: bool, hidden: bool, velocities: bool = False
    ) -> Frame:
        """With these labels. The flags say what the recording tells of its labels."""
        speeds = [math.nan if label.velocity is None else label.velocity for label in labels]
        return replace(
            self,
            labels=np.array([label.place for label in labels], complex),
            ids=np.array([label.id for label in labels], np.intp) if ids else None,
            hidden=np.array([label.hidden for label in labels], bool) if hidden else None,
            velocities=np.array(speeds, complex) if velocities else None,
        )
