"""A segment's company: is there one other leg nearby, or many, or a wall that it lines up with?"""

from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.segmentation import Segment, Segments

CONTEXT_FEATURES = (
    *("partner_distance", "pair_breadth", "partner_bulge", "legs_near", "clearance"),
    *("stance", "open_stance", "lone_leg", "wall_offset"),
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


def describe(segments: Segments, index: int, row: FeatureTable) -> None:
    """Write CONTEXT_FEATURES."""
    segment = partner = segments.items[index]
    partner_distance, wall_offset, legs_near = NO_PARTNER, MAX_WALL_OFFSET, 0
    nearest = second_nearest = MAX_CLEARANCE
    for rank in range(min(NEIGHBOURS, len(segments.items) - 1)):
        other = segments.beside(index, (rank // 2 + 1) * (1 if rank % 2 else -1))
        offset = other.centre - segment.centre
        apart = abs(offset)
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
                partner, partner_distance = other, apart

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


def _leg_likeness(segment: Segment) -> float:
    return _peak(segment.breadth, LEG, LEG_SPREAD) if segment.jump_max > 0 else 0.0


def _peak(value: float, middle: float, spread: float) -> float:
    """1 at the middle, falling to 0 at `spread` to either side."""
    return max(1 - abs(value - middle) / spread, 0.0)
