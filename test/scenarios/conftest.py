"""A stage on which a test scripts the people and the robot, and watches the shipped model."""

import cmath
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pytest

from hor_classifier import Detector, Model, Pose
from hor_classifier.simulation.body import Body
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import NOTHING, box

ROOM = box(10, 8, 2 + 0.5j)


@dataclass
class Shot:
    time: float
    truth: list  # each actor's position in the scanner's frame, or None while off stage
    result: object

    def reported(self):
        return np.flatnonzero(self.result.people.probability > 0.5)

    def match(self, actor=0):
        """The index of the likeliest reported person within 0.5 m of an actor, or None."""
        people = self.result.people
        near = [i for i in self.reported() if abs(people.position[i] - self.truth[actor]) < 0.5]
        return max(near, key=people.log_odds.__getitem__, default=None)

    def phantoms(self):
        present = [place for place in self.truth if place is not None]
        found = self.result.people.position[self.reported()]
        return sum(all(abs(each - place) > 0.6 for place in present) for each in found)


@dataclass
class Stage:
    """Actors are functions from time to position; the robot's gives a Pose, `moving` edges."""

    seed: int
    model: Model
    scanner: Scanner = field(default_factory=Scanner)
    height: float = 0.3
    body: object = field(default_factory=lambda: partial(Body, skirts=0))

    def scans(
        self,
        seconds,
        actors=(),
        edges=ROOM,
        robot=None,
        mounted=NOTHING,
        pushed=NOTHING,
        moving=None,
    ):
        rng = np.random.default_rng(self.seed)
        bodies = [self.body(rng, self.height) for _ in actors]
        # Someone who never moves faces the scanner, so that both legs are in view.
        headings = [cmath.phase(-(actor(0) or 1)) for actor in actors]
        robot, dt = robot or (lambda _: Pose()), 1 / self.scanner.rate
        for time in np.arange(0, seconds, dt).tolist():
            parts = [edges, moving(time) if moving else NOTHING]
            places = [actor(time) for actor in actors]
            for index, (actor, body, place) in enumerate(zip(actors, bodies, places, strict=True)):
                if place is not None:
                    step = (actor(time + dt) or place) - place
                    headings[index] = cmath.phase(step) if step else headings[index]
                    body.step(abs(step) / dt, dt)
                    pose = Pose(place.real, place.imag, headings[index])
                    parts += [pose.apply(body.outline()), pose.apply(pushed)]
            back, spin = robot(time).inverse(), (robot(time + dt).yaw - robot(time).yaw) / dt
            seen = np.concatenate([back.apply(np.concatenate(parts)), mounted])
            ranges = self.scanner.measure(self.scanner.cast(seen, spin=spin)[0], rng)
            truth = [None if place is None else back.apply(complex(place)) for place in places]
            yield time, truth, self.scanner.scan(ranges, time)

    def play(self, *arguments, **scenery):
        detector = Detector(self.model)
        scans = self.scans(*arguments, **scenery)
        return [Shot(time, truth, detector.detect(scan)) for time, truth, scan in scans]

    @staticmethod
    def walk(*waypoints, speed=1.0, start=0.0):
        """An actor who walks through the waypoints and then stands at the last."""
        times = start + np.cumsum([0, *abs(np.diff(waypoints))]) / speed
        return lambda time: complex(np.interp(time, times, np.array(waypoints, complex)))

    @staticmethod
    def circling(speed, spin):
        def pose(time):
            place = speed / spin * 1j * (1 - cmath.rect(1, spin * time))
            return Pose(place.real, place.imag, spin * time)

        return pose

    @staticmethod
    def recall(shots, actors=(0,), after=0.0):
        late = [shot for shot in shots if shot.time >= after]
        return np.mean([shot.match(actor) is not None for shot in late for actor in actors])

    @staticmethod
    def ids(shots, actor=0):
        matches = ((shot, shot.match(actor)) for shot in shots)
        return {shot.result.people.id[index] for shot, index in matches if index is not None}

    @staticmethod
    def false_alarms(shots):
        return np.mean([shot.phantoms() for shot in shots])


@pytest.fixture(scope="session")
def default_model():
    return Model.load()


@pytest.fixture(params=range(3))
def stage(request, default_model):
    return Stage(request.param, default_model)


@pytest.fixture
def many_stages(default_model):
    """Thirty bodies and stances, for what holds of most people but not of all."""
    return [Stage(seed, default_model) for seed in range(30)]
