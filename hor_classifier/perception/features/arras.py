"""The classic shape features of Arras, Mozos and Burgard (2007), for the textbook model."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.segmentation import Segment, Segments

CLASSIC_FEATURES = (
    *("count", "spread", "linearity", "circularity", "radius"),
    *("curvature", "inscribed_angle"),
)

MAX_RADIUS = 2.0  # m: a straight piece has no radius, and gets this
STRAIGHT = 1e-6  # about four times the ratio of a line's variances, across to along
SHORTEST_STEP = 1e-3  # m: keeps the curvature finite between returns that coincide
NO_SPREAD, LEAST_DIAMETER = 1e-18, 1e-9  # m⁴ and m: the same for a circle through them


def describe(segments: Segments, segment: Segment, row: FeatureTable) -> None:
    """Write CLASSIC_FEATURES."""
    row.add(segment.count)
    _describe_fits(segments, segment, row)
    _describe_angles(segments, segment, row)


def _describe_fits(segments: Segments, segment: Segment, row: FeatureTable) -> None:
    """The best line, and Kasa's circle, from moments about the mean."""
    share = 1.0 / segment.count
    variance = kurtosis = 0.0
    elongation = skew = 0j
    for index in range(segment.start, segment.stop):
        offset = segments.returns[index] - segment.centre
        square = offset.real * offset.real + offset.imag * offset.imag
        variance += square * share
        elongation += offset * offset * share
        skew += offset * (square * share)
        kurtosis += square * square * share
    row.add(math.sqrt(variance))
    row.add(math.sqrt(abs(variance - abs(elongation)) / 2))

    determinant = variance**2 - abs(elongation) ** 2
    if determinant < STRAIGHT * variance**2 + NO_SPREAD:
        row.add(0.0)
        row.add(MAX_RADIUS)
        return
    centre = (skew * variance - elongation * skew.conjugate()) * (1 / determinant)
    radius = math.sqrt(variance + abs(centre) ** 2)
    misfit = abs(kurtosis - variance**2 - 2 * (centre.conjugate() * skew).real)
    row.add(math.sqrt(misfit) / (2 * radius + LEAST_DIAMETER))
    row.add(min(radius, MAX_RADIUS))


def _describe_angles(segments: Segments, segment: Segment, row: FeatureTable) -> None:
    turning = inscribed = 0.0
    for index in range(segment.start + 1, segment.stop - 1):
        point = segments.returns[index]
        before, after = point - segments.returns[index - 1], segments.returns[index + 1] - point
        turning += abs(geometry.bearing(after * before.conjugate())) / (abs(after) + SHORTEST_STEP)
        inscribed += abs(
            geometry.bearing((segment.first - point) * (segment.last - point).conjugate())
        )
    inner = segment.count - 2
    row.add(turning / inner if inner > 0 else 0.0)
    row.add(inscribed / inner if inner > 0 else math.pi)
