"""An additive model: for each feature, a piecewise-linear curve that is flat beyond its knots."""

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.checks import require
from hor_classifier.compiled import picklable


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
    """Scores `(n, scores)` from `(d, scores, m)` effects at `(d, m)` knots."""

    def __init__(self, knots: Floats, effects: Floats, intercept: Floats) -> None:
        require(knots.shape[1] >= 2 and (np.diff(knots) >= 0).all(), "knots must rise")
        repeated = (np.diff(knots) == 0)[:, None, :]
        require(not (np.diff(effects) * repeated).any(), "effects must be equal at equal knots")
        require(effects.shape == (len(knots), len(intercept), knots.shape[1]), "shapes must agree")
        self._knots = np.array(knots, float, order="C")
        self._effects = np.array(effects, float, order="C")
        self._slopes = np.ascontiguousarray(np.diff(effects) * _inverse_gaps(knots)[:, None, :])
        self._intercept = np.array(intercept, float)

    def __call__(self, X: Floats) -> Floats:
        return self._scores(np.asarray(X, float))

    def _scores(self, X: Floats) -> Floats:
        if X.shape[1] != len(self._knots):
            require(False, f"the spline takes {len(self._knots)} features, not {X.shape[1]}")
        array = scores = np.empty((len(X), len(self._intercept)))
        last = self._knots.shape[1] - 1
        for row in range(len(X)):
            for score in range(len(self._intercept)):
                total = self._intercept[score]
                for feature in range(len(self._knots)):
                    value = max(X[row, feature], self._knots[feature, 0])
                    value = min(value, self._knots[feature, last])
                    # Counting, unlike a search, has no branch for the processor to mispredict.
                    knot = 0
                    for inner in range(1, last):
                        knot += self._knots[feature, inner] < value
                    rise = self._slopes[feature, score, knot] * (value - self._knots[feature, knot])
                    total += self._effects[feature, score, knot] + rise
                scores[row, score] = total
        return array


picklable(Spline)
