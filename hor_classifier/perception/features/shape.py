"""The outline of one segment, and how its ends stand against what lies beside them.

The features are lengths in metres, or ratios of lengths, so that they carry over between scanners.
A few are products of others, because an additive model cannot form those for itself.
"""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.segmentation import Segment, Segments

SHAPE_FEATURES = (
    *("range", "spacing", "width", "breadth", "thickness", "stoutness", "bulge", "body_bulge"),
    *("depth", "jump_min", "jump_max", "front_breadth", "inner_breadth", "cylinder"),
)

NARROWEST_BODY, WIDEST_BODY = 0.24, 0.65  # m
OPEN = 10.0  # m: the jump to nothing at all
WIDEST_GAP = 0.1  # m, beyond two spacings: an end faces nothing across a wider stretch of silence
ROUNDING = 1e-9  # m²: a straight piece must be exactly thin, or a spline learns the noise
THINNEST_DRUM, WIDEST_DRUM = 0.2, 1.2  # m: a leg may be round too, and nobody is wider
FEW_RETURNS, ENOUGH_RETURNS = 8, 16  # to tell a circle from an oval
ROUND, NOT_ROUND = 0.025, 0.07  # departures from a circle, as shares of its radius
WIDEST_HALF_ANGLE = 1.2  # rad: beyond this, the series for a circle's mean range fails
TINY = 1e-12  # keeps a direction finite where two points coincide


def measure(segments: Segments) -> None:
    """Give each segment the values that its neighbours' features depend on."""
    count = len(segments.items)
    for index in range(count):
        segment = segments.items[index]
        _measure_outline(segments, segment)
        segment.jump_before = segment.jump_after = OPEN
    for index in range(count if count > 1 else 0):
        segment, after = segments.items[index], segments.beside(index, 1)
        end, start = geometry.length(segment.last), geometry.length(after.first)
        segment.jump_after = _jump(segment.last, end, after.first, start, segment.spacing)
        after.jump_before = _jump(after.first, start, segment.last, end, after.spacing)
    for index in range(count):
        segment = segments.items[index]
        segment.jump_min = min(segment.jump_before, segment.jump_after)
        segment.jump_max = max(segment.jump_before, segment.jump_after)


def describe(segments: Segments, segment: Segment, row: FeatureTable) -> None:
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
    row.add(abs(geometry.length(segment.last) - geometry.length(segment.first)))
    row.add(segment.jump_min)
    row.add(segment.jump_max)
    row.add(segment.breadth if segment.jump_min > 0 else 0.0)
    row.add(segment.breadth - segment.spacing)
    row.add(_cylinder_likeness(segments, segment))


def _measure_outline(segments: Segments, segment: Segment) -> None:
    """The mean and the spread of the returns' heights above the chord."""
    chord = segment.last - segment.first
    segment.level = chord.conjugate() * (1 / (geometry.length(chord) + TINY))
    squares = 0.0
    for index in range(segment.start, segment.stop):
        height = ((segments.returns[index] - segment.centre) * segment.level).imag
        squares += height * height
    segment.thickness = math.sqrt(max(squares / segment.count - ROUNDING, 0.0))
    segment.bulge = ((segment.centre - segment.first) * segment.level).imag


def _cylinder_likeness(segments: Segments, segment: Segment) -> float:
    """How well the returns lie on the one circle that fills the same angle at the same range.

    Bins and pillars do. Hips, which are as broad, are oval and uneven.
    """
    if not THINNEST_DRUM < segment.breadth < WIDEST_DRUM or segment.count <= FEW_RETURNS:
        return 0.0
    if segment.jump_min <= 0 or segment.bulge <= 0:
        return 0.0
    half_angle = min(segment.breadth / segment.distance / 2, WIDEST_HALF_ANGLE)
    # To second order in that angle, the mean range to a circle is this share of its centre's.
    share = 1 - math.pi / 4 * math.sin(half_angle) - half_angle * half_angle / 6
    axis = segment.first * (1 / geometry.length(segment.first)) + segment.last * (
        1 / geometry.length(segment.last)
    )
    centre = axis * (segment.distance / share / (geometry.length(axis) + TINY))
    curvature = share / (segment.distance * math.sin(half_angle))

    errors = squares = steps = last_error = 0.0
    harmonics = weighted = 0j
    for index in range(segment.start, segment.stop):
        spoke = (segments.returns[index] - centre) * curvature
        square = spoke.real * spoke.real + spoke.imag * spoke.imag + TINY
        error, harmonic = math.sqrt(square) - 1, spoke * spoke * (1 / square)
        errors += error
        squares += error * error
        harmonics += harmonic
        weighted += harmonic * error
        if index > segment.start:
            steps += (error - last_error) * (error - last_error)
        last_error = error
    mean = errors / segment.count
    ovality = 2 * geometry.length(weighted - harmonics * mean) / segment.count
    # Noise differs from each return to the next, and a wrong shape does not (von Neumann, 1941).
    unevenness = squares / segment.count - mean * mean - steps / (2 * (segment.count - 1))
    departure = math.sqrt(ovality * ovality + max(unevenness, 0.0))
    evidence = geometry.ramp(segment.count, FEW_RETURNS, ENOUGH_RETURNS)
    return evidence * geometry.ramp(departure, NOT_ROUND, ROUND)


def _jump(end: complex, near: float, facing: complex, far: float, spacing: float) -> float:
    """How far behind an end the next segment begins. It is negative where a shadow cuts it off."""
    silence, widest = facing * (near / far) - end, 2 * spacing + WIDEST_GAP
    is_open = silence.real * silence.real + silence.imag * silence.imag > widest * widest
    return OPEN if is_open else far - near
