"""A ray-cast laser scanner, with the faults of real ones."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.perception.scan import Scan
from hor_classifier.simulation.rays import Rays, measure

SLOWEST_MIRROR = 5.0  # Hz: a lower rate comes from publishing only some of the turns


@dataclass(frozen=True)
class Scanner:
    """Angles in radians, lengths in metres. The default is a common 270° scanner."""

    beams: int = 811
    angle_min: float = math.radians(-135)
    increment: float = math.radians(1 / 3)
    range_max: float = 20.0
    rate: float = 10.0  # Hz
    noise: float = 0.008  # standard deviation of a range
    dropouts: float = 0.005  # share of beams lost
    mixing: float = 0.2  # chance of a mixed pixel at an edge
    footprint: float = 0.005  # half the angle that one beam lights
    narrowing: float = 0.1  # chance that the outermost beam on an object is lost
    noise_doubles_at: float = 15.0  # range
    turn_time: float | None = None  # s for a full turn of the beam; by default, as `rate` implies

    @classmethod
    def random(cls, rng: np.random.Generator) -> Scanner:
        """A time-of-flight scanner, a cheap triangulating one, or a robot simulator's."""
        kind, view = rng.random(), float(rng.choice([180, 240, 270, 360]))
        noise = math.exp(rng.uniform(math.log(0.002), math.log(0.02)))
        step = _pick(rng, {0.1: 1, 0.17: 1, 0.25: 4, 1 / 3: 4, 0.36: 4, 0.5: 7, 1: 4})
        scanner = cls(
            range_max=_pick(rng, {5.6: 2, 8: 2, 12: 3, 20: 4, 30: 4}),
            rate=_pick(rng, {2: 1, 3: 1, 5: 4, 7.5: 6, 10: 8, 15: 6, 25: 2, 40: 2}),
            noise=noise,
            dropouts=_pick(rng, {0: 4, 0.005: 3, 0.03: 2, 0.1: 1}),
            mixing=_pick(rng, {0: 1, 0.1: 1, 0.3: 1, 0.8: 1}),
            footprint=_pick(rng, {0: 1, 0.005: 1, 0.01: 1, 0.018: 1}),
            narrowing=_pick(rng, {0: 2, 0.2: 1, 0.7: 1}),
        )
        if kind < 0.2:
            view, step = 360, _pick(rng, {0.5: 1, 0.8: 1, 1: 4})
            scanner = replace(
                scanner,
                range_max=_pick(rng, {3.5: 1, 5: 2, 8: 1, 12: 2}),
                rate=_pick(rng, {5: 3, 7: 2, 10: 1}),
                noise=rng.uniform(0.001, 0.005),
                noise_doubles_at=1.0,
                mixing=_pick(rng, {0: 3, 0.1: 1}),
                footprint=0.0,
            )
        elif kind < 0.3:
            scanner = replace(scanner, dropouts=0, mixing=0, footprint=0, narrowing=0, turn_time=0)
        first, increment = math.radians(-view / 2), math.radians(step)
        return replace(scanner, beams=round(view / step), angle_min=first, increment=increment)

    @property
    def turns_per_scan(self) -> int:
        return math.ceil(SLOWEST_MIRROR / self.rate)

    @property
    def time_increment(self) -> float:
        turn_time = self.turn_time
        if turn_time is None:
            turn_time = 1 / (self.rate * self.turns_per_scan)
        return turn_time * abs(self.increment) / math.tau

    def scan(self, ranges: Floats, time: float, time_increment: float = 0.0) -> Scan:
        """Pass the scanner's `time_increment` if the ranges were cast with its motion."""
        stamp_ns = round((1000 + time) * 1e9)
        return Scan(
            ranges.astype(np.float32), self.angle_min, self.increment, 0.05, self.range_max,
            stamp_ns, "laser", time_increment,
        )  # fmt: skip

    def cast(
        self, edges: Points, owners: Ints | None = None, spin: float = 0.0, velocity: complex = 0j
    ) -> tuple[Floats, Ints]:
        """Each beam's true range (inf if it hits nothing) and the owner of the edge it hits.

        `spin` and `velocity` skew the sweep. Edges and velocity are in the first beam's frame.
        """
        rays, edges = Rays(self, 0j, 0.0, velocity, spin), np.asarray(edges, np.complex128)
        if owners is None:
            rays.draw(edges)
        else:
            for owner in np.unique(owners):
                rays.draw(edges[owners == owner], owner)
        return np.asarray(rays.ranges), np.asarray(rays.owners)

    def measure(
        self, ranges: Floats, rng: np.random.Generator, fades_at: Floats | float = math.inf
    ) -> Floats:
        """Add mixed pixels, noise and dropouts. Dark surfaces vanish near the range `fades_at`."""
        return measure(self, np.asarray(ranges, float), np.full(len(ranges), fades_at, float), rng)


def _pick(rng: np.random.Generator, weights: dict[float, int]) -> float:
    return float(rng.choice(np.repeat(list(weights), list(weights.values()))))
