"""A person's outline at the height of the scan plane."""

from __future__ import annotations

import cmath
import math

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.simulation.shapes import oval, post, random_folds

SHIN, KNEE, HIP = 0.15, 0.45, 0.95  # m above the floor


def random_height(rng: np.random.Generator) -> float:
    """The height of a scan plane. Most scanners sit below the knee."""
    return float(rng.uniform(SHIN, KNEE) if rng.random() < 0.6 else rng.uniform(KNEE, HIP + 0.15))


class Body:
    """Legs, or a skirt, coat or hips, moved by a gait. The x axis points forward."""

    def __init__(self, rng: np.random.Generator, height: float = 0.3, skirts: float = 0.12) -> None:
        self._rng = rng
        size = rng.uniform(0.88, 1.12)
        level = min(height / (HIP * size), 1.0)
        self._swing = size * (1 - 0.85 * level)
        self._is_hips = level > 0.8
        self._is_whole = self._is_hips or rng.random() < skirts * (0.3 + 3 * level)
        self._has_hands = self._is_hips and rng.random() < 0.5
        looseness = rng.uniform(0, 1)
        if self._is_whole:
            self._across = size * rng.uniform(0.16, 0.24)
            self._along = self._across * rng.uniform(0.6, 0.85)
            self._fold_depth = 0.05 * looseness
        else:
            self._across = size * (0.036 + 0.045 * level + 0.028 * looseness)
            self._along = self._across * rng.uniform(0.95, 1.3)
            self._fold_depth = 0.11 * looseness
        self._folds = [random_folds(rng, self._fold_depth) for _ in range(7)]
        self._track = max(self._across * 0.9, size * rng.uniform(0.06, 0.11))
        self._phase = rng.uniform(0, math.tau)
        self._sway = rng.uniform(0, 100)
        self._pace = self._speed = 0.0
        self._shift_stance()

    def _shift_stance(self) -> None:
        spread = self._rng.uniform(-0.01, 0.11) * self._swing
        self._stance = complex(self._rng.normal(0, 0.05) * self._swing, spread)

    def step(self, speed: float, dt: float) -> None:
        pace = min(speed / 0.3, 1.0)
        if pace == 1 > self._pace:
            self._shift_stance()
        self._pace = pace
        self._speed = speed
        self._sway += dt
        self._phase += math.pi * dt * speed / self._step_length

    @property
    def _step_length(self) -> float:
        return 0.28 + 0.33 * self._speed

    def outline(self) -> Points:
        stride = math.sin(self._phase) * self._step_length / 2 * self._pace * self._swing
        sway = 0.008 * cmath.exp(1.3j * self._sway) + 0.02j * self._pace * math.cos(self._phase)
        # Cloth falls into new folds as the legs move.
        first, second = (self._folds[int(self._phase + side) % len(self._folds)] for side in (0, 3))
        if not self._is_whole:
            leg = stride + 1j * self._track + self._stance * (1 - self._pace)
            sizes = self._along, self._across
            return np.concatenate(
                (oval(*sizes, sway + leg, first), oval(*sizes, sway - leg, second))
            )
        parts = [oval(self._along + 0.6 * abs(stride), self._across, sway, first)]
        if self._has_hands:
            hand = -3 * stride + 1j * (self._across + 0.04)
            parts += [post(0.035, hand), post(0.035, -hand)]
        return np.concatenate(parts)
