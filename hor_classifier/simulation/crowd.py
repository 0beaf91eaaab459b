"""People who come and go around a scanner."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.simulation.body import Body
from hor_classifier.simulation.movers import Mover, Space
from hor_classifier.simulation.rooms import four_legs
from hor_classifier.simulation.shapes import NOTHING, box, post

STANDING = 0.25  # share of people who stand throughout
LOST_AFTER = 3.0  # s out of view, after which a person is replaced


@dataclass
class Person:
    mover: Mover
    body: Body
    luggage: Points
    companion: Person | None = None
    escorts_robot: bool = False
    place: complex = 0j  # beside the companion or the robot, in their frame
    unseen: float = 0.0


class Crowd:
    """Keeps about `size` people near the scanner: standing, walking alone, or keeping company."""

    def __init__(self, rng: np.random.Generator, size: int, height: float, space: Space) -> None:
        self._rng, self._height = rng, height
        self.people: list[Person] = []
        for _ in range(size):
            if (place := space.free_place(rng)) is not None:
                self._add(place, space)

    def advance(self, dt: float, space: Space) -> None:
        for person in list(self.people):
            mover = person.mover
            if person.unseen > LOST_AFTER:
                self.people.remove(person)
                self._add(space.hidden_place(self._rng), None)
                continue
            if person.companion or person.escorts_robot:
                leader = person.companion.mover.pose if person.companion else space.pose
                if abs(leader.apply(person.place) - mover.position) > 0.4:
                    mover.goal = leader.apply(person.place)
            elif abs(mover.position - space.pose.position) < 0.3:
                mover.rest = 0.0
            others = [other.mover.position for other in self.people if other is not person]
            mover.advance(dt, space, np.array([*others, space.pose.position]), self._rng)
            person.body.step(mover.speed + 0.1 * abs(mover.spin), dt)
            person.unseen += dt

    def _add(self, place: complex, space: Space | None) -> None:
        rng = self._rng
        mover = Mover(place, rng.uniform(0, math.tau), rng.uniform(0.4, 1.6))
        mover.mean_rest = rng.choice([0.5, 3.0, 15.0], p=[0.55, 0.3, 0.15])
        person = Person(mover, Body(rng, self._height), self._luggage())
        role = rng.random()
        if role < STANDING:
            mover.rest = math.inf
        elif role < STANDING + 0.12:
            person.escorts_robot = True
            person.place = cmath.rect(rng.uniform(0.7, 2.5), rng.normal(0, 0.9))
        elif role < STANDING + 0.27 and self.people and space:
            friend, side = self.people[-1], 1j * rng.uniform(0.6, 0.9)
            if space.is_clear(beside := friend.mover.pose.apply(side)):
                person.companion, person.place, mover.position = friend, side + 0.4, beside
                mover.rest, mover.cruise = math.inf, friend.mover.cruise * 1.1
        if all(abs(other.mover.position - mover.position) > 0.5 for other in self.people) or not space:
            self.people.append(person)

    def _luggage(self) -> Points:
        kind = self._rng.random()
        if kind < 0.03:
            return box(0.8, 0.5, 0.85)  # a trolley
        if kind < 0.05:
            return four_legs(0.7, 0.5, post(0.02)) + 0.8
        if kind < 0.08:
            return box(0.25, 0.35, -0.6 + 0.3j)  # a suitcase
        return NOTHING
