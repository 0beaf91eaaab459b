"""People who come and go around a scanner."""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.recordings.frames import Frame
from hor_classifier.simulation.body import Body, random_body
from hor_classifier.simulation.movers import CLEARANCE, Mover, Space
from hor_classifier.simulation.rays import NOBODY, Rays
from hor_classifier.simulation.rooms import decoy, four_legs, vehicle, wheelchair
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import NOTHING, box, post

BY_A_WALL = 0.4  # the share of those standing who have their back to something
MIN_HITS = 2  # a person hit by fewer beams is hidden
LONGEST_STEP = 0.2  # s: steering overshoots in longer ones
NEWCOMERS_WAIT = 2.4  # s, after which someone who never came into view is replaced
TRIES = 5  # to find room, for each person
BRISK = 1.7  # m/s
THING = -2  # the owner of decoys, vehicles and luggage
_LUGGAGE = {
    "none": (0.95, NOTHING),
    "trolley": (0.015, box(0.8, 0.5, 0.85)),
    "trolley on legs": (0.015, four_legs(0.7, 0.5, post(0.02, 0.8))),
    "suitcase": (0.02, box(0.25, 0.35, -0.6 + 0.3j)),
}


class Population(NamedTuple):
    """Who is about, and what else. Numbers are shares unless they say otherwise."""

    standing: float = 0.25  # never move
    escorting: float = 0.12  # keep pace with the robot
    accompanying: float = 0.15  # walk abreast of a friend
    dark: float = 0.25  # wear cloth that returns no echo from afar
    wheelchairs: float = 0.0
    holding_on: float = 0.0  # of the escorts, who push or ride the robot
    body: Callable[[np.random.Generator, float], Body] = Body
    mean_rests: tuple[float, float, float] = (0.5, 3.0, 15.0)  # s: for most, for some, for a few
    far: float = 0.0  # of places, drawn so that range is no cue against a person
    wall_stops: float = 0.0  # of goals, beside a wall or a piece of furniture
    lost_after: float = 3.0  # s out of view, after which someone new takes a person's place
    uses_entrances: bool = False  # newcomers start where they can walk in from
    # Things that stand or glide where people might, so that neither is the mark of a person.
    decoys: float = 0.0  # the mean count
    bins: float = 0.0  # of decoys, round bins, which look just like hips
    vehicles: float = 0.0  # the mean count


# What models learn from: the hard cases, each often enough to count.
VARIED = Population(
    standing=0.3,
    escorting=0.12,
    holding_on=0.4,
    dark=0.15,
    wheelchairs=0.03,
    body=random_body,
    mean_rests=(1.0, 6.0, 30.0),
    far=0.35,
    wall_stops=0.3,
    lost_after=7.0,
    uses_entrances=True,
    decoys=6.0,
    bins=0.2,
    vehicles=0.4,
)


@dataclass(eq=False)
class Person:
    id: int
    mover: Mover
    body: Body | Points  # a wheelchair is rigid
    luggage: Points
    fades_at: float  # m: dark cloth returns no echo from further away
    friend: Mover | None = None  # or the robot
    place: complex = 0j  # kept beside the friend, in their frame
    holds_on: bool = False  # and so keeps that place exactly
    unseen: float = 0.0  # s
    was_seen: bool = False


class Crowd:
    """Keeps people near the scanner: standing, walking alone, or keeping company."""

    def __init__(
        self, rng: np.random.Generator, height: float, space: Space, population: Population
    ) -> None:
        self._rng, self._height, self._space, self._population = rng, height, space, population
        self._ids = count()
        self._people: list[Person] = []
        places = (space.free_place(rng, 0.6) for _ in range(rng.poisson(population.decoys)))
        things = (decoy(rng, height, population.bins) + at for at in places if at is not None)
        self._decoys = np.concatenate([NOTHING, *things])
        space.corners = self._decoys[:, 0].copy()
        self._vehicles: list[tuple[Mover, Points]] = []
        for _ in range(rng.poisson(population.vehicles)):
            self._add_vehicle()

    def add_people(self, number: int) -> None:
        """In view, and as many as there is room for."""
        rng, space, wanted = self._rng, self._space, len(self._people) + number
        for _ in range(TRIES * number):
            if len(self._people) == wanted or (place := space.free_place(rng, CLEARANCE)) is None:
                return
            person = self._newcomer(place)
            if person.mover.rest and rng.random() < BY_A_WALL:
                person.mover.position = space.beside_obstacle(place, rng.uniform(0.18, 0.35))
            if self._people and rng.random() < self._population.accompanying:
                self._befriend(person, self._people[-1].mover)
            self._admit(person)

    def add_leader(self, place: complex, heading: float, cruise: float) -> Mover:
        """Someone for the robot to follow."""
        person = self._newcomer(place)
        person.friend, person.mover = None, Mover(place, heading, cruise, mean_rest=4.0)
        self._admit(person)
        return person.mover

    def advance(self, dt: float) -> None:
        steps = math.ceil(dt / LONGEST_STEP - 1e-6)
        for _ in range(steps):
            self._step(dt / steps)

    def measure(self, scanner: Scanner, rays: Rays) -> Floats:
        """Draw everyone into `rays`, and give the ranges that the scanner reports."""
        rays.draw(self._decoys, THING)
        for mover, outline in self._vehicles:
            rays.draw(outline, THING, mover.position, mover.heading)
        for index, person in enumerate(self._people):
            mover, body = person.mover, person.body
            outline = body.outline() if isinstance(body, Body) else body
            rays.draw(outline, index, mover.position, mover.heading)
            if len(person.luggage):
                rays.draw(person.luggage, THING, mover.position, mover.heading)
        fades_at = np.array([*(person.fades_at for person in self._people), np.inf, np.inf])
        return scanner.measure(rays.ranges, self._rng, fades_at[np.asarray(rays.owners)])

    def label(self, scan: Scan, pose: Pose, rays: Rays, odometry: Pose | None) -> Frame:
        """Label each person at the mean of their points, as at the stamp.

        Someone who has been seen keeps a label while hidden, at their true place.
        """
        ranges = np.asarray(scan.ranges, float)
        counts, sums = rays.echoes(ranges, len(self._people))
        label_of = [NOBODY] * (len(self._people) + 2)  # the last two are for THING and NOBODY
        labelled, places, hidden = list[Person](), [], []
        for index, (person, hits) in enumerate(zip(self._people, counts.tolist(), strict=True)):
            if hits >= MIN_HITS:
                person.unseen, person.was_seen, label_of[index] = 0.0, True, len(labelled)
            if person.was_seen:
                labelled.append(person)
                hidden.append(hits < MIN_HITS)
                places.append(person.mover.position if hits < MIN_HITS else sums[index] / hits)
        person_beams = np.array(label_of)[np.asarray(rays.owners)]
        person_beams[ranges == np.inf] = NOBODY
        to_scanner = pose.inverse()
        return Frame(
            scan,
            to_scanner.apply(np.array(places, complex)),
            person_beams=person_beams,
            ids=np.array([person.id for person in labelled], np.intp),
            hidden=np.array(hidden, bool),
            velocities=to_scanner.rotate(np.array([p.mover.velocity for p in labelled], complex)),
            odometry=odometry,
        )

    def _step(self, dt: float) -> None:
        rng, space = self._rng, self._space
        for mover, _ in self._vehicles:
            mover.advance(dt, space, rng)
        for index, person in enumerate(self._people):
            mover, friend = person.mover, person.friend
            wait = self._population.lost_after
            if person.unseen > (wait if person.was_seen or wait == math.inf else NEWCOMERS_WAIT):
                self._replace(index)
                continue
            if friend is not None:
                goal = friend.position + person.place * cmath.rect(1, friend.heading)
                if abs(goal - mover.position) > 0.4:
                    mover.goal = goal
            if friend is not None and person.holds_on and abs(goal - mover.position) < 1:
                step = goal - mover.position
                step *= min(1, BRISK * dt / (abs(step) + 1e-9))
                mover.position += step
                mover.velocity, mover.speed = step / dt, abs(step) / dt
                mover.heading = friend.heading
            else:
                mover.advance(dt, space, rng)
            if isinstance(person.body, Body):
                person.body.step(mover.speed + 0.1 * abs(mover.spin), dt)
            person.unseen += dt

    def _replace(self, index: int) -> None:
        rng, space = self._rng, self._space
        uses_entrance = self._population.uses_entrances
        place, goal = space.entrance(rng) if uses_entrance else (space.hidden_place(rng), None)
        person = self._newcomer(place)
        if goal is not None:
            person.mover.goal, person.mover.heading = goal, cmath.phase(goal - place)
        space.movers[space.movers.index(self._people[index].mover)] = person.mover
        self._people[index] = person

    def _newcomer(self, place: complex) -> Person:
        rng, population = self._rng, self._population
        mover = Mover(place, rng.uniform(0, math.tau), cruise=rng.uniform(0.4, 1.7))
        mover.mean_rest = rng.choice(population.mean_rests, p=[0.65, 0.2, 0.15])
        mover.wall_share = population.wall_stops
        shares, outlines = zip(*_LUGGAGE.values(), strict=True)
        luggage = outlines[rng.choice(len(outlines), p=shares)]
        fades_at = rng.uniform(2.5, 8) if rng.random() < population.dark else math.inf
        body = population.body(rng, self._height)
        person = Person(next(self._ids), mover, body, luggage, fades_at)
        role = rng.random()
        if role < population.standing:
            mover.rest = math.inf
        elif role < population.standing + population.escorting:
            person.friend = self._space.movers[0]
            person.place = cmath.rect(rng.uniform(0.7, 2.5), rng.normal(0, 0.9))
            if population.holding_on and rng.random() < population.holding_on:
                person.holds_on = True
                person.place = cmath.rect(rng.uniform(0.5, 1.2), rng.uniform(0, math.tau))
        elif role > 1 - population.wheelchairs:
            person.body, person.luggage = wheelchair(rng, self._height), NOTHING
            mover.radius, mover.clearance, mover.turn_rate = 0.4, 0.5, 1.5
        return person

    def _befriend(self, person: Person, friend: Mover) -> None:
        side = 1j * self._rng.uniform(0.6, 0.9)
        beside = friend.position + side * cmath.rect(1, friend.heading)
        if self._space.is_clear(beside, CLEARANCE):
            person.friend, person.place = friend, side + 0.4
            person.mover = Mover(beside, friend.heading, friend.cruise * 1.1, math.inf)

    def _admit(self, person: Person) -> None:
        if self._space.is_vacant(person.mover.position, person.mover.radius):
            self._people.append(person)
            self._space.movers.append(person.mover)

    def _add_vehicle(self) -> None:
        rng, space = self._rng, self._space
        outline = vehicle(rng, self._height)
        radius = float(abs(outline).max())
        place = space.free_place(rng, radius + 0.1)
        if place is not None and space.is_vacant(place, radius):
            mover = Mover(place, rng.uniform(0, math.tau), cruise=rng.uniform(0.15, 1.2))
            mover.mean_rest, mover.turn_rate, mover.acceleration = 15.0, rng.uniform(0.5, 1.5), 1.0
            mover.radius, mover.clearance = radius, radius + 0.2
            self._vehicles.append((mover, outline))
            space.movers.append(mover)
