"""Labelled recordings of simulated people in simulated buildings."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.perception.pose import Pose
from hor_classifier.recordings.frames import Frame
from hor_classifier.simulation.body import random_body, random_height
from hor_classifier.simulation.crowd import VARIED, Crowd, Population
from hor_classifier.simulation.movers import Mover, Space
from hor_classifier.simulation.rays import Rays
from hor_classifier.simulation.rooms import column, four_legs, room
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import NOTHING, box, post

# Nobody leaves, and everybody walks at some time.
PASSERS_BY = Population(
    standing=0.0,
    escorting=0.0,
    accompanying=0.3,
    dark=0.0,
    body=random_body,
    mean_rests=(1.0, 4.0, 10.0),
    far=0.4,
    lost_after=math.inf,
)


@dataclass
class Scene:
    """A robot among `edges`, with `robot_parts` in its own view, scanning at `height` in metres."""

    edges: Points
    robot: Mover
    scanner: Scanner = field(default_factory=Scanner)
    height: float = 0.3
    robot_parts: Points = field(default_factory=NOTHING.copy)
    population: Population = field(default_factory=Population)
    wheel_error: float | None = None  # as a share of the motion; 0 is exact, None no odometry
    follows_at: float | None = None  # m behind one more person, who starts ahead of the robot

    def film(self, rng: np.random.Generator, people: int, scans: int) -> Iterator[Frame]:
        robot, scanner = self.robot, self.scanner
        turn_time = 1 / (scanner.rate * scanner.turns_per_scan)
        space, wheels = Space(robot, self.population.far), _Wheels(rng, self.wheel_error)
        self._look(space, _pose_of(robot))
        crowd, leader = Crowd(rng, self.height, space, self.population), None
        if self.follows_at is not None:
            ahead = robot.position + cmath.rect(self.follows_at, robot.heading)
            leader = crowd.add_leader(ahead, robot.heading, 0.85 * robot.cruise)
        crowd.add_people(people)
        for index in range(scans):
            # The robot steps first, as the sweep is skewed by the motion that follows its stamp.
            pose = _pose_of(robot)
            self._drive(turn_time, space, leader, rng)
            rays = self._look(space, pose)
            crowd.advance(1 / scanner.rate)
            if len(self.robot_parts):
                rays.block(scanner.cast(self.robot_parts)[0])
            ranges = crowd.measure(scanner, rays)
            scan = scanner.scan(ranges, index / scanner.rate, scanner.time_increment)
            yield crowd.label(scan, pose, rays, wheels.follow(pose))
            for _ in range(scanner.turns_per_scan - 1):
                self._drive(turn_time, space, leader, rng)

    def _look(self, space: Space, pose: Pose) -> Rays:
        rays = Rays(self.scanner, pose.position, pose.yaw, self.robot.velocity, self.robot.spin)
        rays.draw(self.edges)
        space.see(rays, self.scanner.range_max)
        return rays

    def _drive(
        self, dt: float, space: Space, leader: Mover | None, rng: np.random.Generator
    ) -> None:
        if leader is not None and self.follows_at and leader in space.movers:
            is_behind = abs(leader.position - self.robot.position) > self.follows_at
            self.robot.goal, self.robot.rest = leader.position if is_behind else None, 1.0
        self.robot.advance(dt, space, rng)


class _Wheels:
    """Odometry that misjudges distances and turns, by a steady share and by a random one."""

    def __init__(self, rng: np.random.Generator, error: float | None) -> None:
        self._rng, self._error = rng, error
        self._true = self._believed = Pose()
        self._bias = rng.normal(0, error, 3) if error else np.zeros(3)

    def follow(self, true: Pose) -> Pose | None:
        if not self._error:
            return None if self._error is None else true
        step = self._true.inverse().compose(true)
        stretch, slip, veer = self._rng.normal(self._bias, self._error).tolist()
        yaw = math.remainder(step.yaw, math.tau) * (1 + slip) + veer * abs(step.position)
        felt = Pose(step.x * (1 + stretch), step.y * (1 + stretch), yaw)
        self._true, self._believed = true, self._believed.compose(felt)
        return self._believed


def _pose_of(mover: Mover) -> Pose:
    return Pose(mover.position.real, mover.position.imag, mover.heading)


def simulate(seed: int, seconds: float = 30.0, people: int = 3) -> Iterator[Frame]:
    """People in a furnished room, seen below the knee from a slowly driving robot."""
    rng = np.random.default_rng(seed)
    robot = Mover(0j, 0.0, cruise=0.4, mean_rest=6.0, turn_rate=0.6, clearance=0.5)
    scene = Scene(room(rng, Scene.height), robot)
    return scene.film(rng, people, round(seconds * scene.scanner.rate))


def crowd_scene(
    seed: int, people: int = 15, driving: bool = False, seconds: float = 30.0
) -> Iterator[Frame]:
    """People who cross, pass close, walk abreast and stop, in a foyer of 14 by 11 m."""
    rng = np.random.default_rng(seed)
    pillars = [post(0.2, complex(x, y)) for x in (-3.5, 3.5) for y in (-2.5, 2.5)]
    robot = Mover(0j, 0.0, 0.6, 0.0 if driving else math.inf, turn_rate=0.8, clearance=0.5)
    scanner = Scanner(beams=1080, angle_min=-math.pi)
    scene = Scene(np.concatenate([box(14, 11), *pillars]), robot, scanner, population=PASSERS_BY)
    return scene.film(rng, people, round(seconds * scanner.rate))


def cafe_scene(seed: int = 0, seconds: float = 20.0) -> Iterator[Frame]:
    """Four people among the tables, chairs and bins of a café, seen from a parked robot."""
    chair = four_legs(0.42, 0.42, post(0.02))
    table = [four_legs(0.8, 1.2, box(0.06, 0.06)), chair + 0.8, chair - 0.8]
    furniture = [part + place for place in (1.6 + 4.6j, -1.2 - 4.5j) for part in table]
    furniture += [box(0.6, 3, 2.7 - 3j), post(0.18, -2.6 + 2j), post(0.15, 1.5 + 0.8j)]
    robot = Mover(0j, 0.0, cruise=0.0, rest=math.inf)
    scanner = Scanner(beams=720, angle_min=-math.pi, increment=math.radians(0.5), noise=0.005)
    walkers = PASSERS_BY._replace(accompanying=0.0)
    scene = Scene(np.concatenate([box(6, 12), *furniture]), robot, scanner, population=walkers)
    return scene.film(np.random.default_rng(seed), 4, round(seconds * scanner.rate))


def random_scene(seed: Sequence[int], scans: int, seconds: float = 0.0) -> Iterator[Frame]:
    """The building, scanner, robot and crowd are all drawn at random.

    It has `scans` scans, or more if it would otherwise last less than `seconds`.
    """
    rng = np.random.default_rng(seed)
    height, scanner = random_height(rng), Scanner.random(rng)
    kind = rng.choice(["room", "hall", "corridor", "yard", ""], p=[0.3, 0.25, 0.15, 0.1, 0.2])
    edges = [room(rng, height, kind) if kind else NOTHING]
    edges += [column(rng, 1.5, 8) for _ in range(rng.poisson(1))]
    if kind in ("yard", ""):  # In the open, too, not all that stands alone is a person.
        edges += [column(rng, 0.7, 3) for _ in range(rng.poisson(2))]
        places = rng.uniform(1, 7, 4) * np.exp(1j * rng.uniform(0, math.tau, 4))
        edges += [post(rng.uniform(0.03, 0.09), place) for place in places]
    heading = rng.uniform(0, math.tau)
    robot = Mover(
        0j,
        heading,
        cruise=rng.uniform(0.2, 1.1),
        rest=math.inf if rng.random() < 0.35 else 0.0,
        mean_rest=2.0,
        turn_rate=rng.uniform(0.3, 1.5) if rng.random() < 0.85 else rng.uniform(1.5, 3),
        acceleration=1.0,
        clearance=0.5,
    )
    scene = Scene(NOTHING, robot, scanner, height, population=VARIED)
    if rng.random() < 0.15:
        scene.follows_at, robot.cruise = rng.uniform(0.8, 2), rng.uniform(0.5, 1.3)
        robot.turn_rate = max(robot.turn_rate, 1.0)
    elif rng.random() < 0.25:
        edges.append(column(rng, 0.4, 1.5) * cmath.rect(1, heading))
    if rng.random() < 0.2:
        mast = post(rng.uniform(0.015, 0.06), complex(*rng.uniform([-0.5, 0.15], [0.5, 0.35])))
        scene.robot_parts = np.concatenate([mast, mast.conj()])
    if rng.random() < 0.4:
        scene.wheel_error = rng.uniform(0.005, 0.05)
    scene.edges = np.concatenate(edges)
    people = rng.choice([1, 2, 3, 5, 7]) * (3 if kind in ("hall", "yard") else 1) if kind else 1
    return scene.film(rng, people, max(scans, round(seconds * scanner.rate)))
