"""A segment's company: is there one other leg nearby, or many, or a wall that it lines up with?"""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.segmentation import Segment, Segments

CONTEXT_FEATURES = (
    *("partner_distance", "pair_breadth", "partner_bulge", "legs_near", "clearance"),
    *("stance", "open_stance", "lone_leg", "wall_offset"),
    *("standoff", "open_body", "abreast", "partner_slant", "open_pair", "thin_pair", "flat_pair"),
    "line_offset",
)

NEIGHBOURS = 8  # segments, half to either side: a fixed window keeps the cost linear
LINE_NEIGHBOURS = 2  # to either side: the nearest may be the other leg
FEW_RETURNS, ENOUGH_RETURNS = 5, 12  # to tell a flat panel from two legs
# All in metres.
LEG, LEG_SPREAD = 0.125, 0.1  # the breadth of a typical leg
NARROWEST_LEG, WIDEST_LEGS = 0.045, 0.325  # one leg, to two that touch
STANCE, STANCE_SPREAD = 0.3, 0.35  # from one leg to the other
STRIDE = 0.75  # legs further apart are no pair
NEAR = 1.0  # within this, other legs are counted: a chair or a table has several
NO_PARTNER = 10.0  # the distance that stands for none
MAX_CLEARANCE = 1.2  # more room than this says no more
NARROWEST_WALL, WALL_REACH, MAX_WALL_OFFSET = 0.45, 1.5, 1.0
THIN, SLIM, STOUT, THICK = 0.03, 0.07, 0.17, 0.25  # a leg is most likely from slim to stout
CLOSE_STANCE, LONG_STANCE, LONG_STEP = 0.2, 0.35, 0.5  # nobody stands a long step apart
FLAT, UNEVEN = 0.004, 0.02  # about a chord: a panel's noise, and the roundness of legs
WIDEST_LEG, WIDEST_BODY = 0.2, 0.7
MAX_STANDOFF, MAX_LINE_OFFSET = 1.0, 0.5
TINY = 1e-12  # keeps the direction of a chord finite where its ends coincide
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
        apart = math.sqrt(offset.real * offset.real + offset.imag * offset.imag)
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
    if is_paired and segment.breadth < WIDEST_LEGS and segment.jump_max > 0:
        _describe_pair(segments, index, partner_steps, row)
    else:
        _describe_alone(segments, index, row)
    row.add(_line_offset(segments, index))


def _describe_alone(segments: Segments, index: int, row: FeatureTable) -> None:
    """From `standoff` to `flat_pair`, for what is no leg, or has no other leg."""
    segment = segments.items[index]
    row.add(geometry.clip(segment.jump_min, -MAX_STANDOFF, MAX_STANDOFF))
    row.add(_room(segments, index, segment, segment.centre) if _is_body(segment) else 0.0)
    row.add(UNPAIRED)
    row.add(UNPAIRED)
    row.add(0.0)
    row.add(0.0)
    row.add(0.0)


def _describe_pair(segments: Segments, index: int, steps: int, row: FeatureTable) -> None:
    """The same for the segment and the other leg, `steps` from it, taken as one figure."""
    segment, partner = segments.items[index], segments.beside(index, steps)
    right = segment if steps > 0 else partner
    left = partner if steps > 0 else segment
    stride = partner.centre - segment.centre
    apart = geometry.length(stride)
    legs = _leg_size(segment) * _leg_size(partner)
    segment.striding = legs * geometry.ramp(apart, STANCE, LONG_STEP)
    ankles = geometry.ramp(max(segment.breadth, partner.breadth), LEG, SLIM)
    room = 0.0
    if legs or (ankles and apart < LONG_STANCE) or _is_body(segment):
        room = _room(segments, index, partner, segment.centre + stride * 0.5)

    row.add(geometry.clip(min(right.jump_before, left.jump_after), -MAX_STANDOFF, MAX_STANDOFF))
    row.add(room if _is_body(segment) else 0.0)
    row.add(abs((stride * segment.middle.conjugate()).imag) / geometry.length(segment.middle))
    row.add(partner.width / partner.breadth - 1)
    row.add(room * legs * geometry.ramp(apart, STRIDE, LONG_STANCE))
    row.add(room * ankles * geometry.ramp(apart, LONG_STANCE, CLOSE_STANCE))
    row.add(_flatness(right, left))


def _flatness(right: Segment, left: Segment) -> float:
    """Two pieces of one panel, parted by a dark patch or a shadow, lie on their joint chord."""
    if right.count + left.count <= FEW_RETURNS:
        return 0.0
    chord = left.last - right.first
    width = geometry.length(chord)
    level = chord.conjugate() * (1 / (width + TINY))
    squares = ((right.centre - right.first) * level).imag ** 2
    squares += ((right.last - right.first) * level).imag ** 2
    squares += ((left.first - right.first) * level).imag ** 2
    squares += ((left.centre - right.first) * level).imag ** 2
    evidence = geometry.ramp(right.count + left.count, FEW_RETURNS, ENOUGH_RETURNS)
    evidence *= geometry.ramp(width, LEG, WIDEST_LEG)
    return evidence * geometry.ramp(math.sqrt(squares / 4), UNEVEN, FLAT)


def _is_body(segment: Segment) -> bool:
    return segment.breadth > WIDEST_LEG and segment.width < WIDEST_BODY and segment.jump_min > 0


def _room(segments: Segments, index: int, partner: Segment, place: complex) -> float:
    """To the nearest clutter. Walls do not count, as people stand by them."""
    nearest = MAX_CLEARANCE * MAX_CLEARANCE
    for rank in range(min(NEIGHBOURS, len(segments.items) - 1)):
        other = segments.beside(index, _steps(rank))
        if other is not partner and other.width < NARROWEST_WALL and other.jump_max > 0:
            # One return has no chord, and no `level`.
            offset = (place - other.first) * (other.level if other.count > 1 else 1)
            past = offset.real - geometry.clip(offset.real, 0, other.width - other.spacing)
            nearest = min(nearest, past * past + offset.imag * offset.imag)
    return math.sqrt(nearest)


def _line_offset(segments: Segments, index: int) -> float:
    """A piece of wall lies in line with the pieces to either side, or with the next two."""
    segment, nearest = segments.items[index], MAX_LINE_OFFSET
    for steps in range(1, min(LINE_NEIGHBOURS, (len(segments.items) - 1) // 2) + 1):
        start = segments.beside(index, -steps).last
        line = segments.beside(index, steps).first - start
        offset = ((segment.centre - start) * line.conjugate()).imag / (geometry.length(line) + TINY)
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
