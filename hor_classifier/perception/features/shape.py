"""Shape and context features of all the segments of one scan at once.

They are lengths in metres, or ratios of lengths, so that they carry over between scanners. A few
are products of others, because an additive model cannot form those for itself. At this size the
cost is the number of numpy calls, not the arithmetic.
"""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats, Mask, Points
from hor_classifier.perception.features.neighbours import OPEN, Neighbours, neighbours
from hor_classifier.perception.segmentation import Segments

SCAN_FEATURES = (
    *("range", "spacing", "width", "breadth", "thickness", "stoutness", "bulge", "body_bulge"),
    *("depth", "jump_min", "jump_max", "front_breadth"),
    *("partner_distance", "pair_breadth", "partner_bulge", "legs_near", "clearance"),
    *("stance", "open_stance", "lone_leg", "wall_offset"),
)

# All in metres.
LEG, LEG_SPREAD = 0.125, 0.1  # the breadth of a typical leg
NARROWEST_LEG, WIDEST_LEGS = 0.045, 0.325  # one leg, to two that touch
NARROWEST_BODY, WIDEST_BODY = 0.24, 0.65
STANCE, STANCE_SPREAD = 0.3, 0.35  # from one leg to the other
STRIDE = 0.75
MAX_CLEARANCE = 1.2
NARROWEST_WALL, WALL_REACH = 0.45, 1.5
ROUNDING = 1e-9  # m²: a straight piece must be exactly thin, or a spline learns the noise


def scan_features(segments: Segments) -> list[Floats]:
    """One array for each name in SCAN_FEATURES."""
    _, points, starts, counts, centre, ends, distance, spacing, width = segments
    chord = ends[1] - ends[0]
    level = chord.conj() / (abs(chord) + 1e-12)  # turns a segment's chord onto the x axis
    height = (points * level.repeat(counts)).imag
    mean = (centre * level).imag
    variance = np.add.reduceat(height * height, starts) / counts - mean * mean
    thickness = np.sqrt(np.maximum(variance - ROUNDING, 0))
    bulge = mean - height[starts]
    breadth = counts * spacing
    body_bulge = bulge * ((breadth > NARROWEST_BODY) & (width < WIDEST_BODY))

    beside = neighbours(len(starts))
    depth, jump_min, jump_max = _edges(segments, beside)
    return [
        *(distance, spacing, width, breadth, thickness, thickness / width, bulge, body_bulge),
        *(depth, jump_min, jump_max, breadth * (jump_min > 0)),
        *_company(segments, beside, level, breadth, bulge, jump_max > 0),
    ]


def _edges(segments: Segments, beside: Neighbours) -> tuple[Floats, Floats, Floats]:
    """Does each end stand in front of its neighbour, or is it cut off by a shadow?"""
    ends = segments.ends
    ranges = abs(ends)
    faced_ranges = ranges.take(beside.facing)
    jumps = faced_ranges - ranges
    unseen = abs(ends.take(beside.facing) * (ranges / faced_ranges) - ends) + beside.absent[0]
    jumps[unseen > 2 * segments.spacing + 0.1] = OPEN
    before, after = jumps[0], jumps[1]
    return abs(ranges[1] - ranges[0]), np.minimum(before, after), np.maximum(before, after)


def _company(
    segments: Segments,
    beside: Neighbours,
    level: Points,
    breadth: Floats,
    bulge: Floats,
    stands_out: Mask,
) -> list[Floats]:
    """Is there one other leg nearby, or many, or a wall that the segment lines up with?"""
    around, absent, _, own = beside
    centre = segments.centre
    offsets, widths = centre[around] - centre, segments.width[around]
    apart = abs(offsets) + absent
    is_wall = (widths > NARROWEST_WALL) & (apart < WALL_REACH + widths / 2)
    off_wall = abs((offsets * level[around]).imag)

    # What is seen only between nearer things is background: neither a leg nor clutter.
    apart = np.where(stands_out[around], apart, OPEN)
    to_leg = np.where(((breadth > NARROWEST_LEG) & (breadth < WIDEST_LEGS))[around], apart, OPEN)
    nearest = to_leg.argmin(axis=0), own
    partner, partner_distance = around[nearest], to_leg[nearest]
    is_paired = partner_distance < STRIDE
    apart[nearest] += OPEN * is_paired
    clearance = np.minimum.reduce(apart, initial=MAX_CLEARANCE)
    likeness = _peak(breadth, LEG, LEG_SPREAD) * stands_out
    pair_likeness = likeness * likeness[partner] * is_paired
    return [
        partner_distance,
        breadth + breadth[partner] * is_paired,
        bulge[partner] * is_paired,
        np.add.reduce(to_leg < 1.0),
        clearance,
        pair_likeness * _peak(partner_distance, STANCE, STANCE_SPREAD),
        pair_likeness * clearance,
        likeness * ~is_paired,
        np.minimum.reduce(off_wall, where=is_wall, initial=1.0),
    ]


def _peak(values: Floats, middle: float, spread: float) -> Floats:
    """1 at the middle, falling to 0 at `spread` to either side."""
    return np.interp(values, (middle - spread, middle, middle + spread), (0.0, 1.0, 0.0))
