"""Platt scaling: make log-odds mean what they say (Platt, 1999)."""

from __future__ import annotations

import numpy as np
from scipy.special import expit, logit

from hor_classifier.arrays import Floats, Mask
from hor_classifier.classifiers.newton import fit_weights
from hor_classifier.classifiers.training_set import binary_training_set

# The share of examples taken to have nothing to do with their log-odds. Without it, one person
# given -10,000 by a Gaussian's tail would flatten the scale until nobody is ever reported.
OUTLIERS = 0.005
_MAX_ROUNDS = 50
_MIN_SCALE = 1e-6
_PENALTY = np.array([1e-6])  # only keeps the scale of constant log-odds defined


def fit_calibration(log_odds: Floats, truth: Mask, weights: Floats) -> tuple[float, float]:
    """The scale and offset that best turn out-of-fold `log_odds` into those of `truth`.

    The scale stays positive, so the ranking never changes.
    """
    positive, negative = weights[truth].sum(), weights[~truth].sum()
    # Targets just short of 0 and 1 keep the scale finite where the classes never overlap.
    target = np.where(truth, (positive + 1) / (positive + 2), 1 / (negative + 2))
    base_rate = np.average(target, weights=weights)
    unit = max(1.0, float(np.median(np.abs(log_odds))))  # Naive Bayes says thousands.
    x, scale, offset = log_odds / unit, 1.0, 0.0

    def inlying(chance: Floats, chance_by_luck: float) -> Floats:
        return (1 - OUTLIERS) * chance / ((1 - OUTLIERS) * chance + OUTLIERS * chance_by_luck)

    # Expectation maximisation: weigh each row by the chance that it is no outlier, and refit.
    for _ in range(_MAX_ROUNDS):
        chance, before = expit(scale * x + offset), (scale, offset)
        rows = binary_training_set(
            x[:, None],
            weights * target * inlying(chance, base_rate),
            weights * (1 - target) * inlying(1 - chance, 1 - base_rate),
        )
        offset, scale = (each.item() for each in fit_weights(rows, np.asarray, _PENALTY))
        if np.allclose((scale, offset), before, rtol=1e-3, atol=1e-3):
            break
    if scale < _MIN_SCALE:
        scale, offset = _MIN_SCALE, float(logit(base_rate))
    return scale / unit, offset
