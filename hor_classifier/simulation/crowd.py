"""People who come and go around a scanner."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.recordings.frames import Frame
from hor_classifier.simulation.body import Body
from hor_classifier.simulation.movers import Mover, Space
from hor_classifier.simulation.rooms import decoy, four_legs
from hor_classifier.simulation.scanner import NOBODY, Scanner
from hor_classifier.simulation.shapes import NOTHING, box, post

# Shares of people who never move, keep pace with the robot, keep a friend company, wear black.
STANDING, ESCORTING, ACCOMPANYING, DARK = 0.25, 0.12, 0.15, 0.25
BY_A_WALL = 0.4  # the share of those standing who have their back to something
MIN_HITS = 2  # a person hit by fewer beams is out of view
STILL_THERE = 0.6  # s for which a person out of view keeps their label
LOST_AFTER = 3.0  # s out of view, after which a person is replaced
THING = -2  # the owner of decoys and luggage
_LUGGAGE = {
    "none": (0.95, NOTHING),
    "trolley": (0.015, box(0.8, 0.5, 0.85)),
    "trolley on legs": (0.015, four_legs(0.7, 0.5, post(0.02, 0.8))),
    "suitcase": (0.02, box(0.25, 0.35, -0.6 + 0.3j)),
}


class Decoys(NamedTuple):
    """Things that stand where people might, so that standing clear is no mark of a person."""

    mean_count: float = 0.0
    bins: float = 0.0  # the share that are round bins, which look just like hips


@dataclass(eq=False)
class Person:
    mover: Mover
    body: Body
    luggage: Points
    fades_at: float  # m: dark cloth returns no echo from further away
    friend: Person | None = None
    place: complex | None = None  # kept beside the friend, or else the robot, in their frame
    unseen: float = STILL_THERE  # s


class Crowd:
    """Keeps about `size` people near the scanner: standing, walking alone, or keeping company."""

    def __init__(
        self, rng: np.random.Generator, size: int, height: float, space: Space, decoys: Decoys
    ) -> None:
        self._rng, self._height = rng, height
        self._people: list[Person] = []
        places = (space.free_place(rng, 0.6) for _ in range(rng.poisson(decoys.mean_count)))
        things = (decoy(rng, height, decoys.bins) + place for place in places if place is not None)
        self._decoys = np.concatenate([NOTHING, *things])
        space.add_obstacles(self._decoys)
        for place in (space.free_place(rng) for _ in range(size)):
            if place is not None:
                person = self._newcomer(place)
                if person.mover.rest and rng.random() < BY_A_WALL:
                    person.mover.position = space.beside_obstacle(place, rng.uniform(0.18, 0.35))
                if self._people and rng.random() < ACCOMPANYING:
                    self._befriend(person, self._people[-1], space)
                if (abs(self.positions - person.mover.position) > 0.5).all():
                    self._people.append(person)

    @property
    def positions(self) -> Points:
        return np.array([person.mover.position for person in self._people], np.complex128)

    def advance(self, dt: float, space: Space) -> None:
        space.add_obstacles(self._decoys)
        for index, person in enumerate(self._people):
            mover = person.mover
            if person.unseen > LOST_AFTER:
                self._people[index] = self._newcomer(space.hidden_place(self._rng))
                continue
            if person.place is not None:
                goal = (person.friend.mover.pose if person.friend else space.pose).apply(
                    person.place
                )
                if abs(goal - mover.position) > 0.4:
                    mover.goal = goal
            others = self.positions
            others[index] = space.pose.position
            mover.advance(dt, space, others, self._rng)
            person.body.step(mover.speed + 0.1 * abs(mover.spin), dt)
            person.unseen += dt

    def cast(
        self, scanner: Scanner, pose: Pose, behind: Floats, spin: float = 0.0
    ) -> tuple[Floats, Ints]:
        """Measured ranges with the people in front of `behind`, and whom each beam hit."""
        to_scanner = pose.inverse()
        parts, owners = [to_scanner.apply(self._decoys)], [THING]
        for index, person in enumerate(self._people):
            placed = to_scanner.compose(person.mover.pose)
            parts += [placed.apply(person.body.outline()), placed.apply(person.luggage)]
            owners += [index, THING]
        owner_of_edge = np.repeat(owners, [len(part) for part in parts])
        true, hit = scanner.cast(np.concatenate(parts), owner_of_edge, spin)
        hit[behind < true] = NOBODY
        fades_at = np.array([*(person.fades_at for person in self._people), np.inf, np.inf])[hit]
        ranges = scanner.measure(np.minimum(true, behind), self._rng, fades_at)
        return ranges, hit

    def label(self, scan: Scan, pose: Pose, hit: Ints) -> Frame:
        """Label each person at the mean of their points, as a person marking the scan would."""
        ranges = np.asarray(scan.ranges)
        beams = np.flatnonzero((hit >= 0) & np.isfinite(ranges))
        points = ranges[beams] * np.exp(1j * (scan.angle_min + scan.angle_increment * beams))
        labels, person_beams = list[complex](), np.full(len(hit), NOBODY)
        for index, person in enumerate(self._people):
            is_theirs = hit[beams] == index
            if is_theirs.sum() >= MIN_HITS:
                person.unseen = 0.0
                person_beams[beams[is_theirs]] = len(labels)
                labels.append(points[is_theirs].mean())
            elif person.unseen < STILL_THERE:
                labels.append(pose.inverse().apply(person.mover.position))
        return Frame(scan, np.array(labels, np.complex128), person_beams=person_beams)

    def _newcomer(self, place: complex) -> Person:
        rng = self._rng
        mover = Mover(place, rng.uniform(0, math.tau), cruise=rng.uniform(0.4, 1.7))
        mover.mean_rest = rng.choice([0.5, 3.0, 15.0], p=[0.65, 0.2, 0.15])
        shares, outlines = zip(*_LUGGAGE.values(), strict=True)
        luggage = outlines[rng.choice(len(outlines), p=shares)]
        fades_at = rng.uniform(2.5, 8) if rng.random() < DARK else math.inf
        person = Person(mover, Body(rng, self._height), luggage, fades_at)
        role = rng.random()
        if role < STANDING:
            mover.rest = math.inf
        elif role < STANDING + ESCORTING:
            person.place = cmath.rect(rng.uniform(0.7, 2.5), rng.normal(0, 0.9))
        return person

    def _befriend(self, person: Person, friend: Person, space: Space) -> None:
        side = 1j * self._rng.uniform(0.6, 0.9)
        if space.is_clear(beside := friend.mover.pose.apply(side)):
            person.friend, person.place = friend, side + 0.4
            person.mover = Mover(beside, friend.mover.heading, friend.mover.cruise * 1.1, math.inf)
