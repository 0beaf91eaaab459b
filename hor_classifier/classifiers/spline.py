"""An additive model: for each feature, a piecewise-linear curve that is flat beyond its knots.

Knots are `(d, m)`, rising along each row. A feature that needs fewer repeats its last one.
"""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import Examples, require

_TAIL = 0.01  # The share of examples beyond each outer knot.
_ROWS_PER_CLASS = 20_000  # Plenty to find quantiles.
_MIN_GAP = 1e-9  # Relative; closer knots differ by rounding alone.


def place_knots(examples: Examples, count: int) -> Floats:
    """Quantiles of each feature, with the classes weighing the same so that a rare one counts."""
    members = [np.flatnonzero(examples.target == k) for k in range(len(examples.classes))]
    few = examples.rows(np.concatenate([m[:: len(m) // _ROWS_PER_CLASS + 1] for m in members]))
    weight = few.weight / few.class_weights()[few.target]
    return np.array([_feature_knots(column, weight, count) for column in few.X.T])


def _feature_knots(column: Floats, weight: Floats, count: int) -> Floats:
    knots, index = np.unique(column, return_inverse=True)
    if len(knots) > count:
        mass = np.bincount(index, weight)
        # Shrink each much-repeated value until it claims about one knot.
        for _ in range(count):
            mass = np.minimum(mass, mass.sum() / (count - 1))
        levels = np.linspace(_TAIL, 1 - _TAIL, count) * (1 - 1e-9) * mass.sum()
        knots = knots[mass.cumsum().searchsorted(levels)]
    knots = knots[np.append(True, np.diff(knots) > _MIN_GAP * abs(knots).max() + 1e-100)]
    return np.pad(knots, (0, count - len(knots)), mode="edge")


def _inverse_gaps(knots: Floats) -> Floats:
    gaps = np.diff(knots)
    inverse: Floats = np.divide(1.0, gaps, out=np.zeros_like(gaps), where=gaps > 0)
    return inverse


class Ramps:
    """The basis for fitting: `d * (m - 1)` columns, each rising from 0 to 1 between two knots.

    A ramp's weight is the change in log-odds from one knot to the next, so that a penalty on the
    weights keeps neighbouring knots close, whatever the feature's unit.
    """

    def __init__(self, knots: Floats) -> None:
        self._start = knots[:, :-1, None]
        self._steepness = _inverse_gaps(knots)[:, :, None]

    def __call__(self, X: Floats) -> Floats:
        ramps = np.ascontiguousarray(X.T)[:, None, :] - self._start
        ramps *= self._steepness
        return ramps.clip(0.0, 1.0, out=ramps).reshape(-1, len(X)).T


class Spline:
    """Scores from `(d, scores, m)` effects at the knots, in as few numpy calls as can be.

    Each curve is a sum of hinges `max(x, knot)`, weighted by the change of slope at the knot.
    """

    def __init__(self, knots: Floats, effects: Floats, intercept: Floats) -> None:
        require(knots.shape[1] >= 2 and (np.diff(knots) >= 0).all(), "knots must rise")
        repeated = (np.diff(knots) == 0)[:, None, :]
        require(not (np.diff(effects) * repeated).any(), "effects must be equal at equal knots")
        slopes = np.diff(effects) * _inverse_gaps(knots)[:, None, :]
        bends = np.diff(slopes, prepend=0.0)
        self._last = knots[:, -1].copy()
        self._hinges = knots[:, :-1].T.copy()
        self._bends = bends.transpose(2, 0, 1).reshape(self._hinges.size, -1).copy()
        self._constant = intercept + effects[:, :, 0].sum(axis=0)
        self._constant -= self._hinges.ravel() @ self._bends

    def __call__(self, X: Floats) -> Floats:
        hinges = np.maximum(np.minimum(X, self._last)[:, None, :], self._hinges)
        scores: Floats = hinges.reshape(-1, len(self._bends)).dot(self._bends)
        scores += self._constant
        return scores
