"""Rigid placements in the plane."""

from __future__ import annotations

import cmath
from typing import NamedTuple, TypeVar

from hor_classifier.arrays import Points

PointOrPoints = TypeVar("PointOrPoints", complex, Points)


class Pose(NamedTuple):
    """Where a frame lies in its parent frame, in metres and radians.

    `mirrored` marks a frame that is upside down: its y axis is flipped before the turn.
    """

    x: float = 0.0
    y: float = 0.0
    yaw: float = 0.0
    mirrored: bool = False

    @property
    def position(self) -> complex:
        return complex(self.x, self.y)

    def rotate(self, vectors: PointOrPoints) -> PointOrPoints:
        """Express this frame's directions or velocities in the parent's axes."""
        return (vectors.conjugate() if self.mirrored else vectors) * cmath.rect(1.0, self.yaw)

    def apply(self, points: PointOrPoints) -> PointOrPoints:
        """Express this frame's points in the parent frame."""
        return self.rotate(points) + self.position

    def compose(self, child: Pose) -> Pose:
        """Place `child`, given in this frame, in the parent frame."""
        position = self.apply(child.position)
        yaw = self.yaw - child.yaw if self.mirrored else self.yaw + child.yaw
        return Pose(position.real, position.imag, yaw, self.mirrored != child.mirrored)

    def inverse(self) -> Pose:
        turn = Pose(0.0, 0.0, self.yaw if self.mirrored else -self.yaw, self.mirrored)
        position = turn.rotate(-self.position)
        return Pose(position.real, position.imag, turn.yaw, self.mirrored)
