"""People and robots that wander through whatever space a scan shows to be free."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.pose import Pose
from hor_classifier.simulation.scanner import Scanner

REACH = 12.0  # m: how far from the scanner people roam
ELBOW_ROOM = 0.6  # m from centre to centre
CLEARANCE = 0.25  # m from a person's centre to the nearest obstacle


class Space:
    """The floor as one scan shows it, in a frame fixed to the ground."""

    def __init__(self, pose: Pose, scanner: Scanner, ranges: Floats) -> None:
        self.pose = pose
        reach = min(REACH, scanner.range_max)
        bearings = scanner.angle_min + scanner.increment * np.arange(scanner.beams)
        self._directions = pose.rotate(np.exp(1j * bearings))
        self._ranges = np.minimum(ranges, reach)
        self.obstacles = (self._directions * self._ranges)[ranges < reach] + pose.position

    def add_obstacles(self, edges: Points) -> None:
        self.obstacles = np.concatenate((self.obstacles, edges[:, 0]))

    def beside_obstacle(self, place: complex, distance: float) -> complex:
        """The place moved to this distance from the nearest obstacle, if one is close."""
        if self.is_clear(place, 2.0):
            return place
        nearest = complex(self.obstacles[abs(self.obstacles - place).argmin()])
        return nearest + cmath.rect(distance, cmath.phase(place - nearest))

    def is_clear(self, place: complex, clearance: float = CLEARANCE) -> bool:
        return bool(np.abs(self.obstacles - place).min(initial=np.inf) > clearance)

    def free_place(self, rng: np.random.Generator, clearance: float = CLEARANCE) -> complex | None:
        """Somewhere in view with room to stand, near places more often than far ones."""
        for beam in rng.integers(len(self._ranges), size=30):
            distance = 0.35 + rng.gamma(1.8, 2.8)
            place = complex(self._directions[beam] * distance + self.pose.position)
            if distance < self._ranges[beam] and self.is_clear(place, clearance):
                return place
        return None

    def hidden_place(self, rng: np.random.Generator) -> complex:
        """Somewhere just out of view, from which a person can appear."""
        beam = rng.integers(len(self._ranges))
        distance = self._ranges[beam] + rng.uniform(0.6, 1.5)
        return complex(self._directions[beam] * distance + self.pose.position)


@dataclass
class Mover:
    """Walks to a goal, rests there, and picks the next. Steers round what is in the way."""

    position: complex
    heading: float
    cruise: float  # m/s
    rest: float = 0.0  # s left before it sets off
    mean_rest: float = 1.0
    turn_rate: float = 3.0  # rad/s at most
    acceleration: float = 2.0  # m/s²
    clearance: float = CLEARANCE
    goal: complex | None = None
    speed: float = 0.0
    spin: float = 0.0
    _patience: float = 10.0

    @property
    def pose(self) -> Pose:
        return Pose(self.position.real, self.position.imag, self.heading)

    def advance(self, dt: float, space: Space, others: Points, rng: np.random.Generator) -> None:
        self.rest -= dt
        if self.rest <= 0 and self.goal is None:
            self.goal, self._patience = space.free_place(rng), 10.0
        self._patience -= dt * (5 if self.speed < 0.1 * self.cruise else 1)
        if self.goal is not None and (abs(self.goal - self.position) < 0.3 or self._patience < 0):
            self.goal, self.rest = None, rng.exponential(self.mean_rest) * (rng.random() < 0.5)
        nearest = [
            (self.position - complex(things[np.abs(things - self.position).argmin()]), clearance)
            for things, clearance in ((space.obstacles, self.clearance), (others, ELBOW_ROOM))
            if len(things)
        ]
        wanted_speed, wanted_spin = 0.0, 0.0
        if self.goal is not None:
            wish = _steer(self.goal - self.position, nearest)
            error = math.remainder(cmath.phase(wish) - self.heading, math.tau)
            wanted_spin = _clip(4 * error, self.turn_rate)
            wanted_speed = self.cruise * min(abs(wish), 1) * max(math.cos(error), 0)
        self.speed += _clip(wanted_speed - self.speed, self.acceleration * dt)
        self.spin += _clip(wanted_spin - self.spin, 4 * self.turn_rate * dt)
        self.heading += self.spin * dt
        self.position += cmath.rect(self.speed * dt, self.heading)
        for away, clearance in nearest:
            if abs(away) < 0.75 * clearance:  # Steering was too late: sidestep.
                self.position += cmath.rect(
                    min(1.5 * dt, 0.75 * clearance - abs(away)), cmath.phase(away)
                )


def _steer(to_goal: complex, nearest: list[tuple[complex, float]]) -> complex:
    """The direction to the goal, bent so as to slide along whatever is close."""
    wish = cmath.rect(1, cmath.phase(to_goal))
    for away, clearance in nearest:
        urgency = _clip(1 + (clearance - abs(away)) / 0.4, 1.5)
        if urgency > 0:
            normal = cmath.rect(1, cmath.phase(away))
            wish += normal * urgency * (max(-(wish / normal).real, 0) + 0.1)
    return wish


def _clip(value: float, limit: float) -> float:
    return max(-limit, min(limit, value))
