"""An additive model: for each feature, a piecewise-linear curve that is flat beyond its knots."""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import require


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
