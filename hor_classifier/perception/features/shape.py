"""The outline of one segment, and how its ends stand against what lies beside them.

The features are lengths in metres, or ratios of lengths, so that they carry over between scanners.
A few are products of others, because an additive model cannot form those for itself.
"""

import math

from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.segmentation import Segment, Segments

SHAPE_FEATURES = (
    *("range", "spacing", "width", "breadth", "thickness", "stoutness", "bulge", "body_bulge"),
    *("depth", "jump_min", "jump_max", "front_breadth"),
)

NARROWEST_BODY, WIDEST_BODY = 0.24, 0.65  # m
OPEN = 10.0  # m: the jump to nothing at all
WIDEST_GAP = 0.1  # m, beyond two spacings: an end faces nothing across a wider stretch of silence
ROUNDING = 1e-9  # m²: a straight piece must be exactly thin, or a spline learns the noise


def measure(segments: Segments) -> None:
    """Give each segment the values that its neighbours' features depend on."""
    for index in range(len(segments.items)):
        segment = segments.items[index]
        _measure_outline(segments, segment)
        before = after = OPEN
        if len(segments.items) > 1:
            before = _jump(segment.first, segments.beside(index, -1).last, segment.spacing)
            after = _jump(segment.last, segments.beside(index, 1).first, segment.spacing)
        segment.jump_min, segment.jump_max = min(before, after), max(before, after)


def describe(segment: Segment, row: FeatureTable) -> None:
    """Write SHAPE_FEATURES."""
    is_torso_sized = segment.breadth > NARROWEST_BODY and segment.width < WIDEST_BODY
    row.add(segment.distance)
    row.add(segment.spacing)
    row.add(segment.width)
    row.add(segment.breadth)
    row.add(segment.thickness)
    row.add(segment.thickness / segment.width)
    row.add(segment.bulge)
    row.add(segment.bulge if is_torso_sized else 0.0)
    row.add(abs(abs(segment.last) - abs(segment.first)))
    row.add(segment.jump_min)
    row.add(segment.jump_max)
    row.add(segment.breadth if segment.jump_min > 0 else 0.0)


def _measure_outline(segments: Segments, segment: Segment) -> None:
    """The mean and the spread of the returns' heights above the chord."""
    chord = segment.last - segment.first
    segment.level = chord.conjugate() * (1 / (abs(chord) + 1e-12))
    squares = 0.0
    for index in range(segment.start, segment.stop):
        height = ((segments.returns[index] - segment.centre) * segment.level).imag
        squares += height * height
    segment.thickness = math.sqrt(max(squares / segment.count - ROUNDING, 0.0))
    segment.bulge = ((segment.centre - segment.first) * segment.level).imag


def _jump(end: complex, facing: complex, spacing: float) -> float:
    """How far behind an end the next segment begins. It is negative where a shadow cuts it off."""
    near, far = abs(end), abs(facing)
    silence = abs(facing * (near / far) - end)
    return OPEN if silence > 2 * spacing + WIDEST_GAP else far - near
