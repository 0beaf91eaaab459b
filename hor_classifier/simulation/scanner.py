"""A ray-cast laser scanner, with the faults of real ones."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import minimum_filter1d

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.perception.scan import Scan

NOBODY = -1
MIXING_DEPTH = 1.5  # m: echoes from surfaces closer together than this can blend into one range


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

    @classmethod
    def random(cls, rng: np.random.Generator) -> Scanner:
        view = rng.choice([180, 240, 270, 360])
        step = rng.choice(
            [0.1, 0.17, 0.25, 1 / 3, 0.36, 0.5, 1], p=np.array([1, 1, 3, 3, 3, 5, 4]) / 20
        )
        return cls(
            beams=round(view / step),
            angle_min=math.radians(-view / 2),
            increment=math.radians(step),
            range_max=rng.choice([5.6, 8, 12, 20, 30]),
            rate=rng.choice([5, 7.5, 10, 15, 25, 40], p=[0.2, 0.25, 0.25, 0.2, 0.05, 0.05]),
            noise=math.exp(rng.uniform(math.log(0.002), math.log(0.02))),
            dropouts=rng.choice([0, 0.005, 0.03, 0.1], p=[0.4, 0.3, 0.2, 0.1]),
            mixing=rng.choice([0, 0.1, 0.3, 0.8]),
            footprint=rng.choice([0, 0.005, 0.01, 0.018]),
            narrowing=rng.choice([0, 0, 0.2, 0.7]),
        )

    def scan(self, ranges: Floats, time: float) -> Scan:
        stamp_ns = round((1000 + time) * 1e9)
        return Scan(
            ranges.astype(np.float32), self.angle_min, self.increment, 0.05, self.range_max,
            stamp_ns, "laser",
        )  # fmt: skip

    def cast(
        self, edges: Points, owners: Ints | None = None, spin: float = 0.0
    ) -> tuple[Floats, Ints]:
        """Each beam's true range (inf if it hits nothing) and the owner of the edge it hits.

        Each edge is tested only against the beams it spans. `spin`, in rad/s, skews the sweep.
        """
        increment = self.increment * (1 + spin / (math.tau * self.rate))
        edges = edges * np.exp(-1j * self.angle_min)
        if increment < 0:
            edges, increment = edges.conj(), -increment
        start, end = edges.T
        sweep = np.angle(end * start.conj())
        lowest = (np.angle(start) + np.minimum(sweep, 0)) % math.tau
        # An edge across the first beam's bearing is met again a full turn earlier.
        wraps = np.flatnonzero(lowest + np.abs(sweep) > math.tau)
        edge = np.concatenate((np.arange(len(edges)), wraps))
        lowest = np.concatenate((lowest, lowest[wraps] - math.tau))
        limits = np.ceil(np.array([lowest, lowest + np.abs(sweep[edge])]) / increment)
        first, stop = limits.clip(0, self.beams).astype(np.intp)
        counts = stop - first
        edge = edge.repeat(counts)
        beam = np.arange(len(edge)) + (stop - counts.cumsum()).repeat(counts)
        along = (end - start).conj()
        directions = np.exp(1j * increment * np.arange(self.beams))
        distance = (start * along).imag[edge] / ((directions[beam] * along[edge]).imag + 1e-15)
        ranges = np.full(self.beams, np.inf)
        np.minimum.at(ranges, beam, distance)
        hit = np.full(self.beams, NOBODY)
        if owners is not None:
            is_nearest = distance == ranges[beam]
            hit[beam[is_nearest]] = owners[edge[is_nearest]]
        return ranges, hit

    def measure(
        self, ranges: Floats, rng: np.random.Generator, fades_at: Floats | float = math.inf
    ) -> Floats:
        """Add mixed pixels, noise and dropouts. Dark surfaces vanish near the range `fades_at`."""
        ranges = self._flatten(np.minimum(ranges, 1e3))
        beside = np.roll(ranges, 1), np.roll(ranges, -1)
        nearer = np.minimum(*beside)
        step = ranges - nearer
        chance, blend, loss = rng.random((3, len(ranges)))
        is_mixed = (step > 0.1) & (chance < self.mixing)
        # A beam that grazes an object reads as the object, or as somewhere behind it.
        depth = np.where(step < MIXING_DEPTH, step * blend**2, 0.04 * blend)
        ranges = np.where(is_mixed, nearer + depth, ranges)
        ranges += rng.normal(0, self.noise, len(ranges)) * (1 + ranges / 15)
        # Weak echoes come from far away and from surfaces seen at a grazing angle.
        slope = np.minimum(np.abs(beside[0] - ranges), np.abs(beside[1] - ranges))
        is_grazing = slope > 4 * ranges * abs(self.increment) + 4 * self.noise
        weakness = 1 + 4 * is_grazing + 8 * (ranges / self.range_max) ** 4
        # How well cloth reflects drifts along a leg, and differs from one leg to the other.
        drift = rng.normal(0, np.where(abs(ranges - beside[0]) > 0.05, 3, 0.2)).cumsum()
        is_faded = ranges * (1.1 + 0.4 * np.sin(drift)) > fades_at
        is_rim = (np.maximum(*beside) - ranges > 0.1) & (step < 0.1)
        is_faded |= is_rim & (blend < self.narrowing)
        ranges[is_faded | (loss < self.dropouts * weakness) | (ranges >= self.range_max)] = np.inf
        return ranges

    def _flatten(self, ranges: Floats) -> Floats:
        """A beam reports the nearest part of the spot it lights, so round things look flatter."""
        reach = self.footprint / abs(self.increment)
        beams = math.ceil(reach) or 1
        excess = ranges - minimum_filter1d(ranges, 2 * beams + 1)
        flattened: Floats = ranges - excess * (excess < 0.08) * reach / beams
        return flattened
