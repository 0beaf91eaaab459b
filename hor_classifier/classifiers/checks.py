"""Checks of what callers hand to a built-in classifier."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from hor_classifier.arrays import Floats
from hor_classifier.errors import InputError

# Beyond any measurement, yet products of a few such numbers do not overflow.
MAX_MAGNITUDE = 1e50


def require(condition: object, message: str) -> None:
    if not condition:
        raise InputError(message)


def checked_features(X: ArrayLike) -> Floats:
    try:
        features = np.asarray(X, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError(f"features must be a table of numbers: {error}") from None
    if features.ndim != 2:
        raise InputError(f"features must have the shape (rows, features), not {features.shape}")
    # One fast pass finds NaN, infinity and overflow alike.
    if not np.vdot(features, features) < MAX_MAGNITUDE**2:
        row, column = np.unravel_index(abs(features).argmax(), features.shape)
        raise InputError(
            f"features must be finite and well below {MAX_MAGNITUDE:g}, "
            f"but row {row}, column {column} is {features[row, column]}"
        )
    return features
