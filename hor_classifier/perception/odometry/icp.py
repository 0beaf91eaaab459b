"""Point-to-line scan matching (after Censi, 2008).

Points are paired by bearing rather than by a nearest-neighbour search, so a step costs a few
array operations. A placement takes a point p to `p * turn + shift`, with `turn` of length 1.
"""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.bearings import beam_of_bin, bin_of
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.sweep import Layout

MAX_STEPS = 8
TOLERANCE = 0.04  # m: residuals beyond this belong to things that moved
SETTLED = 0.015  # m: a step this short ends the search
DAMPING = 0.02  # m of surface: keeps the guess along directions that nothing constrains
# A grip that one walker could give is no grip: the guess is then held this firmly instead.
MIN_GRIP, HOLD = 0.15, 1.0
TANGENT_REACH = 0.15  # m to either side of a point, over which its tangent is taken
TRIAL_TURNS = np.exp(1j * np.linspace(-0.6, 0.6, 31))[:, None]


class Match(NamedTuple):
    """A placement of new points on an earlier scan, and how far to trust it."""

    turn: complex
    shift: complex
    support: float  # m of surface that fit
    grip: float  # the same along the least constrained direction: none in a bare corridor


class Surface:
    """What one scan saw at each bearing: a point, and which way the surface there faces."""

    def __init__(self, layout: Layout, segments: Segments) -> None:
        beams, points, starts, counts = segments[:4]
        third, first, stop = np.array((counts // 3, starts, starts + counts)).repeat(counts, 1)
        steps = TANGENT_REACH / abs(layout.angle_increment) / abs(points)
        reach = np.minimum(steps.astype(np.intp), third) + 1
        index = np.arange(len(points))
        ahead, behind = np.minimum(index + reach, stop - 1), np.maximum(index - reach, first)
        # Two points alone are often a mixed pixel and its neighbour, and may face any way.
        tangent = (points[ahead] - points[behind]) * (third > 0)
        by_beam = np.zeros((2, layout.beam_count + 1), np.complex128)
        by_beam[0][beams] = points
        by_beam[1][beams] = tangent.conj() * (1j / (abs(tangent) + 1e-9))
        # Multiplying by `across` turns a surface's normal onto the x axis. It is 0 where unknown.
        self._points, self._across = by_beam.take(beam_of_bin(layout), axis=1)

    def match(self, points: Points, length: float, turn: complex, shift: complex) -> Match:
        """Refine a guess by Gauss-Newton steps. Each point stands for `length` of surface."""
        tolerance = 2 * TOLERANCE
        for _ in range(MAX_STEPS):
            turned = points * turn
            placed = turned + shift
            bins = bin_of(placed)
            across = self._across[bins]
            residual = (across * (self._points[bins] - placed)).real
            rows = np.array((across.real, across.imag, (across * turned).imag, residual))
            # Geman-McClure weights, so that people walking by count for next to nothing.
            rows *= (math.sqrt(length) * tolerance**2) / (residual * residual + tolerance**2)
            step, angle, support, grip = _solve(rows.dot(rows.T))
            shift += step
            turn *= cmath.rect(1.0, angle)
            stride = math.hypot(abs(step), 2 * angle)
            if stride < SETTLED:
                break
            tolerance = TOLERANCE + min(stride, 0.2)
        return Match(turn, shift, support, grip)

    def best_turn(self, points: Points, turn: complex, shift: complex) -> complex:
        """Search widely round a guess, for a robot that began or ceased to turn."""
        placed = points * turn * TRIAL_TURNS + shift
        misfit = np.minimum(abs(self._points[bin_of(placed)] - placed), 0.4).sum(axis=1)
        return turn * complex(TRIAL_TURNS[misfit.argmin(), 0])


def _solve(moments: Floats) -> tuple[complex, float, float, float]:
    """The step, its angle, the support and the grip, from the normal equations.

    Eliminating the angle by hand is faster than LAPACK at this size, and yields the grip.
    """
    (xx, xy, xa, xr), (_, yy, ya, yr), (_, _, aa, ar), _ = moments.tolist()
    support = xx + yy
    aa += DAMPING
    xx, xy, yy = xx - xa * xa / aa, xy - xa * ya / aa, yy - ya * ya / aa
    xr, yr = xr - xa * ar / aa, yr - ya * ar / aa
    grip = (xx + yy) / 2 - math.hypot((xx - yy) / 2, xy)
    hold = DAMPING if grip > MIN_GRIP else HOLD
    xx, yy = xx + hold, yy + hold
    determinant = xx * yy - xy * xy
    x, y = (yy * xr - xy * yr) / determinant, (xx * yr - xy * xr) / determinant
    # The rows hold the derivatives by x, -y and -angle.
    return complex(x, -y), (xa * x + ya * y - ar) / aa, support, grip
