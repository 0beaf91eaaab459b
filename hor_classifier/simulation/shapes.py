"""Outlines as a laser sees them. Everything is a set of edges: shape `(n, 2)`, start and end."""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats, Points

RING = np.exp(2j * np.pi * np.arange(16) / 16)
_SIDES = np.column_stack((np.arange(16), np.roll(np.arange(16), -1)))
NOTHING = np.zeros((0, 2), np.complex128)


def line(*corners: complex) -> Points:
    return np.column_stack((corners[:-1], corners[1:])).astype(np.complex128)


def box(length: float, width: float, centre: complex = 0j) -> Points:
    corner = complex(length, width) / 2
    return line(corner, -corner.conjugate(), -corner, corner.conjugate(), corner) + centre


def oval(along: float, across: float, centre: complex = 0j, folds: Floats | float = 1.0) -> Points:
    """An ellipse with these half-axes; `folds` scales the radius at each point of RING."""
    corners: Points = (RING.real * along + 1j * across * RING.imag) * folds + centre
    return corners[_SIDES]


def post(radius: float, centre: complex = 0j) -> Points:
    return oval(radius, radius, centre)


def random_folds(rng: np.random.Generator, depth: float) -> Floats:
    """The unevenness of cloth or of a heap, as a share of the radius."""
    waves = np.arange(2, 7)
    amplitudes = rng.normal(0, depth, (len(waves), 2)) @ [1, 1j] / np.sqrt(waves)
    folds: Floats = 1 + (RING[:, None] ** waves @ amplitudes).real
    return folds
