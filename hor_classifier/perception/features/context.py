"""A segment's company: is there one other leg nearby, or many, or a wall that it lines up with?"""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.features import shape
from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.segmentation import Segment, Segments

CONTEXT_FEATURES = (
    *("partner_distance", "pair_breadth", "partner_bulge", "legs_near", "clearance"),
    *("stance", "open_stance", "lone_leg", "wall_offset"),
    *("standoff", "open_pair", "open_body", "abreast", "partner_slant", "line_offset"),
)

NEIGHBOURS = 8  # segments, half to either side: a fixed window keeps the cost linear
# All in metres.
LEG, LEG_SPREAD = 0.125, 0.1  # the breadth of a typical leg
NARROWEST_LEG, WIDEST_LEGS = 0.045, 0.325  # one leg, to two that touch
STANCE, STANCE_SPREAD = 0.3, 0.35  # from one leg to the other
STRIDE = 0.75
NEAR = 1.0
NO_PARTNER = 10.0
MAX_CLEARANCE = 1.2
NARROWEST_WALL, WALL_REACH, MAX_WALL_OFFSET = 0.45, 1.5, 1.0
THIN, SLIM, STOUT, THICK = 0.03, 0.07, 0.17, 0.25  # a leg is most likely from slim to stout
LONG_STANCE = 0.35
WIDEST_LEG, WIDEST_BODY = 0.2, 0.7
MAX_STANDOFF, MAX_LINE_OFFSET = 1.0, 0.5
UNPAIRED = -0.1  # apart from the values of pairs, so that the spline can treat it differently


def describe(segments: Segments, index: int, row: FeatureTable) -> None:
    """Write CONTEXT_FEATURES."""
    segment = partner = segments.items[index]
    partner_distance, wall_offset, legs_near = NO_PARTNER, MAX_WALL_OFFSET, 0
    partner_steps = 0
    nearest = second_nearest = MAX_CLEARANCE
    for rank in range(min(NEIGHBOURS, len(segments.items) - 1)):
        other = segments.beside(index, _steps(rank))
        offset = other.centre - segment.centre
        apart = geometry.length(offset)
        if other.width > NARROWEST_WALL and apart < WALL_REACH + other.width / 2:
            wall_offset = min(wall_offset, abs((offset * other.level).imag))
        # What is seen only between nearer things is background: neither a leg nor clutter.
        if other.jump_max <= 0:
            continue
        second_nearest = min(second_nearest, max(nearest, apart))
        nearest = min(nearest, apart)
        if NARROWEST_LEG < other.breadth < WIDEST_LEGS:
            legs_near += 1 if apart < NEAR else 0
            if apart < partner_distance:
                partner, partner_distance, partner_steps = other, apart, _steps(rank)

    is_paired = partner_distance < STRIDE
    clearance = second_nearest if is_paired and partner_distance == nearest else nearest
    likeness = _leg_likeness(segment)
    pair_likeness = likeness * _leg_likeness(partner) if is_paired else 0.0
    row.add(partner_distance)
    row.add(segment.breadth + (partner.breadth if is_paired else 0.0))
    row.add(partner.bulge if is_paired else 0.0)
    row.add(legs_near)
    row.add(clearance)
    row.add(pair_likeness * _peak(partner_distance, STANCE, STANCE_SPREAD))
    row.add(pair_likeness * clearance)
    row.add(0.0 if is_paired else likeness)
    row.add(wall_offset)
    is_leg = segment.breadth < WIDEST_LEGS and segment.jump_max > 0
    _describe_figure(segments, index, partner_steps if is_paired and is_leg else 0, row)
    row.add(_line_offset(segments, index))


def _describe_figure(segments: Segments, index: int, steps: int, row: FeatureTable) -> None:
    """The segment and the other leg, `steps` from it, taken as one. With 0 steps it is alone."""
    segment, partner = segments.items[index], segments.beside(index, steps)
    standoff = segment.jump_min
    if steps:
        side = 1 if steps > 0 else -1
        partner_index = (index + steps + len(segments.items)) % len(segments.items)
        outer = shape.jump(segments, partner_index, side)
        standoff = min(shape.jump(segments, index, -side), outer)
    row.add(geometry.clip(standoff, -MAX_STANDOFF, MAX_STANDOFF))

    stride, middle = partner.centre - segment.centre, (segment.centre + partner.centre) * 0.5
    pair = (
        _leg_size(segment)
        * _leg_size(partner)
        * geometry.ramp(geometry.length(stride), STRIDE, LONG_STANCE)
    )
    is_body = segment.breadth > WIDEST_LEG and segment.width < WIDEST_BODY and segment.jump_min > 0
    room = _room(segments, index, partner, middle) if is_body or (steps and pair) else 0.0
    row.add(pair * room if steps else 0.0)
    row.add(room if is_body else 0.0)
    across = abs((stride * segment.middle.conjugate()).imag) / geometry.length(segment.middle)
    row.add(across if steps else UNPAIRED)
    row.add(partner.width / partner.breadth - 1 if steps else UNPAIRED)


def _room(segments: Segments, index: int, partner: Segment, place: complex) -> float:
    """To the nearest chord of any neighbour but the partner: people keep clear of things."""
    nearest = MAX_CLEARANCE * MAX_CLEARANCE
    for rank in range(min(NEIGHBOURS, len(segments.items) - 1)):
        other = segments.beside(index, _steps(rank))
        if other is not partner:
            # One return has no chord, and no `level`.
            offset = (place - other.first) * (other.level if other.count > 1 else 1)
            past = offset.real - geometry.clip(offset.real, 0, other.width - other.spacing)
            nearest = min(nearest, past * past + offset.imag * offset.imag)
    return math.sqrt(nearest)


def _line_offset(segments: Segments, index: int) -> float:
    """A piece of wall lies in line with the pieces to either side, or with the next two."""
    segment, nearest = segments.items[index], MAX_LINE_OFFSET
    for steps in range(1, min(2, (len(segments.items) - 1) // 2) + 1):
        start = segments.beside(index, -steps).last
        line = segments.beside(index, steps).first - start
        offset = ((segment.centre - start) * line.conjugate()).imag / (
            geometry.length(line) + 1e-12
        )
        nearest = min(nearest, abs(offset))
    return nearest


def _steps(rank: int) -> int:
    """-1, 1, -2, 2 and so on."""
    return (rank // 2 + 1) * (1 if rank % 2 else -1)


def _leg_size(segment: Segment) -> float:
    """Unlike `_leg_likeness`, this allows for a leg that only two or three beams hit."""
    breadth = segment.breadth - segment.spacing / 2
    return geometry.ramp(breadth, THIN, SLIM) * geometry.ramp(breadth, THICK, STOUT)


def _leg_likeness(segment: Segment) -> float:
    return _peak(segment.breadth, LEG, LEG_SPREAD) if segment.jump_max > 0 else 0.0


def _peak(value: float, middle: float, spread: float) -> float:
    """1 at the middle, falling to 0 at `spread` to either side."""
    return max(1 - abs(value - middle) / spread, 0.0)
