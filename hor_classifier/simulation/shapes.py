"""Outlines as a laser sees them. Everything is a set of edges: shape `(n, 2)`, start and end."""

from __future__ import annotations

from itertools import pairwise

import numpy as np

from hor_classifier.arrays import Floats, Points

RING = np.exp(2j * np.pi * np.arange(16) / 16)
_SIDES = np.column_stack((np.arange(16), np.roll(np.arange(16), -1)))
_CIRCLE: Points = RING[_SIDES]
_WAVES = np.array([RING**order / np.sqrt(order) for order in range(2, 7)])
NOTHING = np.zeros((0, 2), np.complex128)


def line(*corners: complex) -> Points:
    return np.array(list(pairwise(corners)), np.complex128)


def box(length: float, width: float, centre: complex = 0j) -> Points:
    corner = complex(length, width) / 2
    return line(corner, -corner.conjugate(), -corner, corner.conjugate(), corner) + centre


def oval(along: float, across: float, centre: complex = 0j, folds: Floats | float = 1.0) -> Points:
    """An ellipse with these half-axes; `folds` scales the radius at each point of RING."""
    corners: Points = (RING.real * along + 1j * across * RING.imag) * folds + centre
    return corners[_SIDES]


def post(radius: float, centre: complex = 0j) -> Points:
    return _CIRCLE * radius + centre


def drum(radius: float) -> Points:
    """A circle too large for the few sides of a `post`."""
    return line(*radius * np.exp(2j * np.pi * (np.arange(65) % 64) / 64))


def random_folds(rng: np.random.Generator, depth: float, count: int = 1) -> Floats:
    """The unevenness of cloth or of a heap, as a share of the radius: `count` rows of it."""
    amplitudes = rng.normal(0, depth, (count, len(_WAVES), 2)).view(np.complex128)[..., 0]
    folds: Floats = 1 + (amplitudes @ _WAVES).real
    return folds
