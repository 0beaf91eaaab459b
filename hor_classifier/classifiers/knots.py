"""Where to cut each feature's range, for splines and histograms."""

from __future__ import annotations

import math

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.classifiers.training_set import TrainingSet

_TAIL = 0.01  # The share of examples beyond each outer knot.
_ROWS = 40_000  # Plenty to find quantiles.
_MIN_GAP = 1e-9  # Relative; closer knots differ by rounding alone.


def place_knots(examples: TrainingSet, count: int) -> Floats:
    """`(d, count)` rising quantiles, the classes weighing the same so that a rare one counts.

    A feature that needs fewer knots, such as a boolean, repeats its last one.
    """
    few = examples.thinned(_ROWS).reweighted(np.ones(len(examples.classes)))
    return np.array([_feature_knots(column, few.weight, count) for column in few.X.T])


def rounded(knots: Floats) -> Floats:
    """The knots to three digits of each feature's smallest gap, for people to read."""
    rows = []
    for row in knots:
        gaps = np.diff(np.unique(row))
        decimals = 2 - math.floor(math.log10(gaps.min())) if len(gaps) else 3
        rows.append([round(knot, decimals) + 0.0 for knot in row.tolist()])
    return np.array(rows)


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
