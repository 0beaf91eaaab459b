"""A person's outline at the height of the scan plane."""

import math

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.perception import geometry
from hor_classifier.simulation.shapes import RING, random_folds

ANKLE, SHIN, KNEE, HIP = 0.07, 0.15, 0.45, 0.95  # m above the floor


def random_height(rng: np.random.Generator) -> float:
    """The height of a scan plane. Most scanners sit below the knee."""
    bounds, band = (ANKLE, SHIN, KNEE, HIP + 0.15), rng.choice(3, p=[0.15, 0.55, 0.3])
    return float(rng.uniform(bounds[band], bounds[band + 1]))


class Body:
    """Legs, or a skirt, coat or hips, moved by a gait. The x axis points forward."""

    def __init__(self, rng: np.random.Generator, height: float = 0.3, skirts: float = 0.12) -> None:
        self.rng, self.ring = rng, RING
        size = rng.uniform(0.88, 1.12)
        level = min(height / (HIP * size), 1.0)
        is_hips = level > 0.8
        self.is_whole = is_hips or rng.random() < skirts * (0.3 + 3 * level)
        # Lengths are in metres. `along` and `across` are the half-axes of a leg, or of the whole.
        self.hand, self.hand_gap = 0.035 if is_hips and rng.random() < 0.5 else 0.0, 0.04
        looseness = rng.uniform(0, 1)
        if self.is_whole:
            self.across = size * rng.uniform(0.16, 0.24)
            self.along = self.across * rng.uniform(0.6, 0.85)
        else:
            self.across = size * (0.036 + 0.045 * level + 0.028 * looseness)
            self.along = self.across * rng.uniform(0.95, 1.3)
        self.folds = random_folds(rng, (0.05 if self.is_whole else 0.11) * looseness, 7)
        self.track = max(self.across * 0.9, size * rng.uniform(0.06, 0.11))  # from the midline
        self.swing = size * (1 - 0.85 * level)  # the share of the feet's swing at this height
        self.step_scale = self.sway = 1.0
        self.foot = 0.0  # how much longer a leg looks while it is lifted
        self.restlessness = 0.0  # shifts of stance a second, while standing
        self.phase, self.clock = rng.uniform(0, 2 * math.pi), rng.uniform(0, 100)
        self.pace = self.speed = 0.0
        self.stance = self.next_stance = self._random_stance()

    def _random_stance(self) -> complex:
        spread = self.rng.uniform(-0.01, 0.11)
        return complex(self.rng.normal(0, 0.05), spread)

    def step(self, speed: float, dt: float) -> None:
        pace = min(speed / 0.3, 1.0)
        if pace == 1 and self.pace < 1:
            self.stance = self.next_stance = self._random_stance()
        elif self.restlessness > 0 and self.rng.random() < self.restlessness * dt:
            self.next_stance = self._random_stance()
        self.stance += (self.next_stance - self.stance) * min(3 * dt, 1.0)
        self.pace, self.speed = pace, speed
        self.clock += dt
        self.phase += math.pi * dt * speed / self._step_length()

    def _step_length(self) -> float:
        return (0.28 + 0.33 * self.speed) * self.step_scale

    def outline(self) -> Points:
        stride = math.sin(self.phase) * self._step_length() / 2 * self.pace * self.swing
        lift = math.cos(self.phase) * self.pace
        centre = (0.008 * geometry.unit(1.3 * self.clock) + 0.02j * lift) * self.sway
        sides = self.ring.shape[0]
        outline = np.empty((sides * (3 if self.hand else 1 if self.is_whole else 2), 2), complex)
        edges = outline
        if not self.is_whole:
            leg = stride + 1j * self.track + self.stance * (self.swing * (1 - self.pace))
            left, right = self.foot * max(lift, 0.0), self.foot * max(-lift, 0.0)
            self._oval(edges, 0, self.along + left, self.across, centre + leg, self.phase)
            self._oval(edges, 1, self.along + right, self.across, centre - leg, self.phase + 3)
            return outline
        self._oval(edges, 0, self.along + 0.6 * abs(stride), self.across, centre, self.phase)
        if self.hand:
            hand = -3 * stride + 1j * (self.across + self.hand_gap)
            self._oval(edges, 1, self.hand, self.hand, hand, self.phase + 3)
            self._oval(edges, 2, self.hand, self.hand, -hand, self.phase + 5)
        return outline

    def _oval(
        self, edges: Points, part: int, along: float, across: float, centre: complex, phase: float
    ) -> None:
        """Cloth falls into new folds as the `phase` of the gait goes on."""
        sides, folds = self.ring.shape[0], self.folds.shape[0]
        fold = int(geometry.clip(math.fmod(phase, folds), 0, folds - 1))
        for side in range(sides):
            spoke = self.ring[side].real * along + 1j * self.ring[side].imag * across
            corner = spoke * self.folds[fold, side] + centre
            edges[part * sides + side, 0] = corner
            edges[part * sides + (side + sides - 1) % sides, 1] = corner


def random_body(rng: np.random.Generator, height: float) -> Body:
    """Anyone from a child to someone in baggy trousers, or a figure from a robot simulator."""
    body = Body(rng, height, skirts=0.08)
    if not body.is_whole and rng.random() < 0.12:
        body.along = body.across = rng.uniform(0.04, 0.085)
        body.track = body.across + rng.uniform(0.015, 0.08)
        body.folds, body.sway = np.ones((1, len(RING))), 0.0
        body.swing *= rng.random() < 0.5  # The others glide.
        return body
    girth = rng.uniform(0.8, 1.1 if body.is_whole else 1.35)
    if not body.is_whole and rng.random() < 0.25:  # Bare legs, or dark ones with silent rims.
        girth, body.track = rng.uniform(0.45, 0.8), body.track * rng.uniform(0.6, 1)
    body.across *= girth
    body.along *= girth * rng.uniform(1, 1 if body.is_whole else 1.2)
    if body.is_whole:  # No one is as round and smooth as a bin.
        body.along = body.across * rng.uniform(0.55, 0.75)
        body.folds = random_folds(rng, rng.uniform(0.03, 0.065), 7)
    body.track = max(body.track, 0.9 * body.across)
    body.step_scale = rng.uniform(0.8, 1.35)
    body.sway, body.restlessness = rng.uniform(0.1, 1.2), rng.choice([0, 0.05, 0.3])
    body.foot = rng.uniform(0.5, 1) * np.interp(height, [ANKLE, 2 * SHIN, KNEE], [0.08, 0.03, 0])
    if body.hand:
        body.hand, body.hand_gap = rng.uniform(0.03, 0.05), rng.uniform(0.02, 0.12)
    return body
