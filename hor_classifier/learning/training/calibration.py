"""Platt scaling: make log-odds mean what they say (Platt, 1999)."""

from __future__ import annotations

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from hor_classifier.arrays import Floats, Mask

# The share of examples taken to have nothing to do with their log-odds. Without it, one person
# given -10,000 by a Gaussian's tail would flatten the scale until nobody is ever reported.
OUTLIERS = 0.005


def fit_calibration(log_odds: Floats, truth: Mask, weights: Floats) -> tuple[float, float]:
    """The scale and offset that best turn out-of-fold `log_odds` into those of `truth`.

    The scale stays positive, so the ranking never changes.
    """
    positive, negative = weights[truth].sum(), weights[~truth].sum()
    # Targets just short of 0 and 1 keep the scale finite where the classes never overlap.
    target = np.where(truth, (positive + 1) / (positive + 2), 1 / (negative + 2))
    share = weights / weights.sum()
    base_rate = share @ target
    unit = max(1.0, float(np.median(np.abs(log_odds))))  # Naive Bayes says thousands.
    design = np.column_stack([log_odds / unit, np.ones(len(log_odds))])

    def loss_and_gradient(parameters: Floats) -> tuple[float, Floats]:
        fitted = expit(design @ parameters)
        chance = (1 - OUTLIERS) * fitted + OUTLIERS * base_rate
        loss = -share @ (target * np.log(chance) + (1 - target) * np.log1p(-chance))
        slope = (1 - OUTLIERS) * fitted * (1 - fitted) / (chance * (1 - chance))
        return float(loss), (share * (chance - target) * slope) @ design

    bounds = [(1e-6, 1e3), (None, None)]
    scale, offset = minimize(loss_and_gradient, [1.0, 0.0], jac=True, bounds=bounds, tol=1e-12).x
    return float(scale / unit), float(offset)
