"""The scanner's own motion, by point-to-line scan matching (after Censi, 2008).

Points are paired by bearing rather than by a nearest-neighbour search, so a step costs a few
array operations. A placement is a `turn` (a unit complex number) and a `shift`: p * turn + shift.
"""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points

BINS = 1440  # of bearing, round the full circle
BINS_PER_RADIAN = BINS / math.tau
MAX_STEPS = 10
TOLERANCE = 0.04  # m: residuals beyond this belong to things that moved
SETTLED = 0.01  # m: a step this short ends the search
DAMPING = np.diag([0.3, 0.3, 0.5])  # keeps the guess along directions that nothing constrains


class Match(NamedTuple):
    """A placement of new points on an earlier scan, and how far to trust it."""

    turn: complex
    shift: complex
    support: float  # weight of the points that fit
    grip: float  # the same along the least constrained direction: 0 in a bare corridor


def bin_of(points: Points) -> Ints:
    """Bearing bins from 0 to BINS inclusive; the two ends both point backwards."""
    bearing = np.arctan2(points.imag, points.real)
    return (bearing * BINS_PER_RADIAN + (BINS / 2 + 0.5)).astype(np.intp)


class Surface:
    """What an earlier scan saw at each bearing: a point, and the normal there (0 if unknown)."""

    def __init__(self, points: Points, normals: Points) -> None:
        self._points = points
        self._across = normals.conj()

    def match(self, points: Points, weights: Floats, turn: complex, shift: complex) -> Match:
        """Refine a guess by Gauss-Newton steps, narrowing the tolerance as they shorten."""
        tolerance = 2 * TOLERANCE
        rows = np.empty((4, len(points)))
        for _ in range(MAX_STEPS):
            turned = points * turn
            placed = turned + shift
            bins = bin_of(placed)
            across = self._across[bins]
            rows[0], rows[1], rows[2] = across.real, across.imag, (across * turned).imag
            rows[3] = residual = (across * (self._points[bins] - placed)).real
            fit = tolerance**2 / (residual * residual + tolerance**2)
            moments = (rows * (weights * fit * fit)) @ rows.T
            dx, minus_dy, minus_angle, grip = _solve(moments)
            shift += complex(dx, -minus_dy)
            turn *= cmath.rect(1.0, -minus_angle)
            step = math.hypot(dx, minus_dy, 2 * minus_angle)
            if step < SETTLED:
                break
            tolerance = TOLERANCE + min(step, 0.2)
        return Match(turn, shift, float(moments[0, 0] + moments[1, 1]), grip)


def _solve(moments: Floats) -> tuple[float, float, float, float]:
    """Solve the damped 3x3 normal equations; also give the weakest grip on position.

    Eliminating the angle by hand is several times faster than LAPACK at this size.
    """
    (xx, xy, xa, xr), (_, yy, ya, yr), (_, _, aa, ar), _ = moments.tolist()
    aa += 0.5
    xx, xy, yy = xx - xa * xa / aa, xy - xa * ya / aa, yy - ya * ya / aa
    xr, yr = xr - xa * ar / aa, yr - ya * ar / aa
    grip = (xx + yy) / 2 - math.hypot((xx - yy) / 2, xy)
    xx, yy = xx + 0.3, yy + 0.3
    determinant = xx * yy - xy * xy
    x, y = (yy * xr - xy * yr) / determinant, (xx * yr - xy * xr) / determinant
    return x, y, (ar - xa * x - ya * y) / aa, grip
