"""The classic shape features of Arras, Mozos and Burgard (2007), for the textbook model."""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.perception.segmentation import Segments

CLASSIC_FEATURES = (
    "count",
    "spread",
    "linearity",
    "circularity",
    "radius",
    "curvature",
    "inscribed_angle",
)
TEXTBOOK_FEATURES = ("width", *CLASSIC_FEATURES)
MAX_RADIUS = 2.0  # m: a straight piece has no radius, and gets this


def classic_features(segments: Segments) -> list[Floats]:
    """One array for each name in CLASSIC_FEATURES."""
    points, starts, counts = segments.points, segments.starts, segments.counts
    offsets = points - segments.centre.repeat(counts)
    squares = abs(offsets) ** 2
    first, last = segments.ends.repeat(counts, axis=1)
    is_inner = (points != first) & (points != last)
    inscribed = abs(np.angle((first - points) * (last - points).conj())) * is_inner
    turning = np.zeros(len(points))
    steps = np.diff(points)
    turning[1:-1] = abs(np.angle(steps[1:] * steps[:-1].conj())) / (abs(steps[1:]) + 1e-3)

    terms = squares, offsets**2, offsets * squares, squares**2, inscribed, turning * is_inner
    means = np.add.reduceat(np.array(terms), starts, axis=1) / counts
    variance, elongation, skew = means[0].real, means[1], means[2]
    inner_share = np.maximum(counts - 2, 1) / counts

    # Kasa's circle fit, with the centre taken from the segment's mean.
    determinant = variance**2 - abs(elongation) ** 2
    is_straight = determinant < 1e-6 * variance**2 + 1e-18
    centre = (variance * skew - elongation * skew.conj()) / np.where(
        is_straight, np.inf, determinant
    )
    radius = np.sqrt(variance + abs(centre) ** 2)
    misfit = abs(means[3].real - variance**2 - 2 * (centre.conj() * skew).real)
    return [
        counts.astype(np.float64),
        np.sqrt(variance),
        np.sqrt(abs(variance - abs(elongation)) / 2),
        np.where(is_straight, 0.0, np.sqrt(misfit) / (2 * radius + 1e-9)),
        np.where(is_straight, MAX_RADIUS, np.minimum(radius, MAX_RADIUS)),
        means[5].real / inner_share,
        np.where(counts > 2, means[4].real / inner_share, np.pi),
    ]
