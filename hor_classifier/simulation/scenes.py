"""Labelled recordings of simulated people in simulated buildings."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.recordings.frames import Frame
from hor_classifier.simulation.body import random_height
from hor_classifier.simulation.crowd import Crowd, Decoys
from hor_classifier.simulation.movers import Mover, Space
from hor_classifier.simulation.rooms import room
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import NOTHING, post


@dataclass
class Scene:
    """A robot among `edges`, with `fixtures` bolted to it, scanning at `height` in metres."""

    edges: Points
    robot: Mover
    scanner: Scanner = field(default_factory=Scanner)
    height: float = 0.3
    fixtures: Points = field(default_factory=NOTHING.copy)
    decoys: Decoys = field(default_factory=Decoys)

    def film(self, rng: np.random.Generator, people: int, scans: int) -> Iterator[Frame]:
        robot, scanner, crowd = self.robot, self.scanner, None
        dt = 1 / scanner.rate
        for index in range(scans):
            behind, _ = scanner.cast(robot.pose.inverse().apply(self.edges), spin=robot.spin)
            space = Space(robot.pose, scanner, behind)
            crowd = crowd or Crowd(rng, people, self.height, space, self.decoys)
            crowd.advance(dt, space)
            if len(self.fixtures):
                behind = np.minimum(behind, scanner.cast(self.fixtures)[0])
            ranges, hit = crowd.cast(scanner, robot.pose, behind, robot.spin)
            yield crowd.label(scanner.scan(ranges, index * dt), robot.pose, hit)
            robot.advance(dt, space, crowd.positions, rng)


def simulate(seed: int, seconds: float = 30.0, people: int = 3) -> Iterator[Frame]:
    """People in a furnished room, seen below the knee from a slowly driving robot."""
    rng = np.random.default_rng(seed)
    robot = Mover(0j, 0.0, cruise=0.4, mean_rest=6.0, turn_rate=0.6, clearance=0.5)
    scene = Scene(room(rng, Scene.height), robot)
    return scene.film(rng, people, round(seconds * scene.scanner.rate))


def random_scene(seed: Sequence[int], scans: int) -> Iterator[Frame]:
    """A recording in which the building, scanner, robot and crowd are all drawn at random."""
    rng = np.random.default_rng(seed)
    height = random_height(rng)
    kind = rng.choice(["room", "hall", "corridor", "yard"], p=[0.45, 0.2, 0.2, 0.15])
    robot = Mover(
        0j,
        rng.uniform(0, math.tau),
        cruise=rng.uniform(0.2, 1.1),
        rest=math.inf if rng.random() < 0.3 else 0.0,
        mean_rest=2.0,
        turn_rate=rng.uniform(0.3, 1.5),
        acceleration=1.0,
        clearance=0.5,
    )
    scene = Scene(
        room(rng, height, kind), robot, Scanner.random(rng), height, decoys=Decoys(3, 0.3)
    )
    if rng.random() < 0.2:
        mast = post(rng.uniform(0.015, 0.06), complex(*rng.uniform([-0.5, 0.15], [0.5, 0.35])))
        scene.fixtures = np.concatenate([mast, mast.conj()])
    return scene.film(rng, rng.choice([1, 2, 3, 5, 9]), scans)
