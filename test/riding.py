"""Rides past plain circles and lines, with each beam cast from where the scanner then is."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from hor_classifier import Pose, Scan


def outline(*corners):
    return np.column_stack((corners[:-1], corners[1:])).astype(complex)


def rectangle(length, width, centre=0j):
    corner = complex(length, width) / 2
    return outline(corner, -corner.conjugate(), -corner, corner.conjugate(), corner) + centre


NOTHING = np.zeros((0, 2), complex)
CORRIDOR = np.concatenate([outline(-200 + 1.2j, 200 + 1.2j), outline(-200 - 1.2j, 200 - 1.2j)])


def furnished_room(rng):
    """About 12 m by 9 m, with cupboards by the walls and the middle clear."""
    ring = np.exp(2j * np.pi * (np.arange(7) + rng.uniform(0, 0.6, 7)) / 7)
    places = 5 * ring.real + 3.8j * ring.imag
    cupboards = [rectangle(*rng.uniform(0.4, 1.4, 2), place) for place in places]
    return np.concatenate([rectangle(12, 9, complex(*rng.uniform(-0.3, 0.3, 2))), *cupboards])


def driving(speed, spin=0.0, start=0j, after=-math.inf):
    """A path: from times to positions and headings. It stands still until `after`."""

    def path(time):
        time = time if after == -math.inf else np.maximum(time - after, 0)
        yaw = spin * time
        return start + speed * time * np.sinc(yaw / math.tau) * np.exp(0.5j * yaw), yaw

    return path


def person(start, velocity=0j, phase=0.0):
    """Shins 12 cm across and 20 cm apart, as (centre, radius). A walker's swing in turn."""
    heading = (velocity or -start) / abs(velocity or start)

    def shins(time):
        swing = 0.17 * abs(velocity) * math.sin(5.6 * time + phase)
        centre, apart = start + velocity * time, heading * complex(swing, 0.1)
        return [(centre + apart, 0.06), (centre - apart, 0.06)]

    return shins


def post(centre, radius=0.06):
    return lambda _: [(centre, radius)]


@dataclass
class Ride:
    path: object
    walls: np.ndarray
    things: list = field(default_factory=list)  # each gives its circles at a time
    bolted_on: list = field(default_factory=list)  # circles in the scanner's frame
    rate: float = 10.0
    step: float = 0.5  # degrees between beams; negative for a scanner that turns clockwise
    view: float = 270.0
    noise: float = 0.01
    is_skewed: bool = False

    def pose(self, time):
        position, yaw = self.path(time)
        return Pose(position.real, position.imag, float(yaw))

    def scans(self, seconds, seed):
        """Each scan, with its time."""
        rng, increment = np.random.default_rng(seed), math.radians(self.step)
        beams = np.arange(round(self.view / abs(self.step)))
        bearings = increment * (beams - len(beams) // 2)
        pace = self.is_skewed * abs(increment) / math.tau / self.rate
        for time in np.arange(0, seconds, 1 / self.rate).tolist():
            origins, yaws = self.path(time + pace * beams)
            rays = np.exp(1j * (yaws + bearings))
            circles = [circle for thing in self.things for circle in thing(time)]
            ranges = np.minimum.reduce(
                [
                    _to_walls(self.walls, origins, rays),
                    _to_circles(circles, origins, rays),
                    _to_circles(self.bolted_on, 0, np.exp(1j * bearings)),
                ]
            ) + rng.normal(0, self.noise, len(beams))
            scan = Scan(ranges, bearings[0], increment, 0.05, 15.0, round((1000 + time) * 1e9))
            yield time, replace(scan, time_increment=pace)


def _to_walls(walls, origins, rays):
    start, end = ((walls[:, side, None] - origins) / rays for side in (0, 1))
    crosses = (start.imag > 0) != (end.imag > 0)
    share = start.imag / np.where(crosses, start.imag - end.imag, 1)
    distance = start.real + share * (end.real - start.real)
    return distance.min(axis=0, where=crosses & (distance > 0), initial=np.inf)


def _to_circles(circles, origins, rays):
    centres, radii = np.reshape(circles, (-1, 2)).T[:, :, None]
    seen = (centres - origins) / rays
    square = radii.real**2 - seen.imag**2
    distance = seen.real - np.sqrt(abs(square))
    return distance.min(axis=0, where=(square > 0) & (distance > 0), initial=np.inf)
