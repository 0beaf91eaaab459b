"""Rigid placements in the plane."""

import math
from typing import Any, TypeVar

from hor_classifier.arrays import Points

PointOrPoints = TypeVar("PointOrPoints", complex, Points)


class Pose:
    """Where a frame lies in its parent frame, in metres and radians. It unpacks like a tuple.

    `mirrored` marks a frame that is upside down: its y axis is flipped before the turn.
    """

    def __init__(
        self, x: float = 0.0, y: float = 0.0, yaw: float = 0.0, mirrored: bool = False
    ) -> None:
        self.x = x
        self.y = y
        self.yaw = yaw
        self.mirrored = mirrored
        self.position = self.x + 1j * self.y
        self.turn = math.cos(self.yaw) + 1j * math.sin(self.yaw)

    def rotate(self, vectors: PointOrPoints) -> PointOrPoints:
        """Express this frame's directions or velocities in the parent's axes."""
        return (vectors.conjugate() if self.mirrored else vectors) * self.turn

    def apply(self, points: PointOrPoints) -> PointOrPoints:
        """Express this frame's points in the parent frame."""
        return self.rotate(points) + self.position

    def rotate_one(self, vector: complex) -> complex:
        """`rotate` for compiled loops."""
        return (vector.conjugate() if self.mirrored else vector) * self.turn

    def apply_one(self, point: complex) -> complex:
        """`apply` for compiled loops."""
        return self.rotate_one(point) + self.position

    def compose(self, child: "Pose") -> "Pose":
        """Place `child`, given in this frame, in the parent frame."""
        position = self.apply_one(child.position)
        yaw = self.yaw - child.yaw if self.mirrored else self.yaw + child.yaw
        return Pose(position.real, position.imag, yaw, self.mirrored != child.mirrored)

    def inverse(self) -> "Pose":
        back = -self.position * self.turn.conjugate()
        if self.mirrored:
            return Pose(back.real, -back.imag, self.yaw, True)
        return Pose(back.real, back.imag, -self.yaw)

    def __getitem__(self, index: int | slice) -> Any:
        return [self.x, self.y, self.yaw, self.mirrored].__getitem__(index)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pose) and self[:] == other[:]

    def __hash__(self) -> int:
        return hash(tuple(self[:]))

    def __repr__(self) -> str:
        return f"Pose(x={self.x}, y={self.y}, yaw={self.yaw}, mirrored={self.mirrored})"
