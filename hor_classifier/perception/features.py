"""Shape and context features of all the segments of one scan at once.

They are lengths in metres, or ratios of lengths, so that they carry over between scanners.
At this size the cost is the number of numpy calls, not the arithmetic.
"""

from __future__ import annotations

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.neighbours import OPEN, Neighbours, neighbours
from hor_classifier.perception.segments import Segments

SHAPE_FEATURES = ("range", "spacing", "width", "thickness", "stoutness", "bulge", "kink")
EDGE_FEATURES = ("depth", "jump_min", "jump_max", "gap_max")
COMPANY_FEATURES = (
    "partner_distance",
    "pair_width",
    "partner_bulge",
    "legs_near",
    "wall_offset",
    "clearance",
)
SCAN_FEATURES = SHAPE_FEATURES + EDGE_FEATURES + COMPANY_FEATURES

LEG_WIDTH, LEG_WIDTH_SPREAD = 0.185, 0.135  # m: one leg, or two that touch
STRIDE = 0.75  # m: the furthest that the other leg can be
WALL_WIDTH = 0.45  # m: anything wider may be a piece of wall


def scan_features(segments: Segments) -> list[Floats]:
    """One array for each name in SCAN_FEATURES."""
    _, points, starts, counts, centre, ends, distance, spacing, width = segments
    chord = ends[1] - ends[0]
    level = chord.conj() / (abs(chord) + 1e-12)  # turns a segment's chord onto the x axis
    height = (points * level.repeat(counts)).imag
    mean = (centre * level).imag
    thickness = np.sqrt(abs(np.add.reduceat(height * height, starts) / counts - mean * mean))
    bulge = mean - height[starts]
    kink = (height[starts + (counts >> 1)] - mean) / (thickness + 0.003)
    shape = [distance, spacing, width, thickness, thickness / width, bulge, kink]
    beside = neighbours(len(starts))
    return shape + _edges(segments, beside) + _company(segments, beside, level, bulge)


def _edges(segments: Segments, beside: Neighbours) -> list[Floats]:
    """Does each end stand in front of its neighbour, or is it cut off by a shadow?"""
    ends = segments.ends
    ranges, faced = abs(ends), ends.take(beside.facing)
    faced_ranges = abs(faced)
    jumps = faced_ranges - ranges
    unseen = abs(faced * (ranges / faced_ranges) - ends) + beside.absent[0]
    jumps[unseen > 2 * segments.spacing + 0.1] = OPEN
    gaps = abs(faced - ends) + beside.absent[0]
    before, after = jumps[0], jumps[1]
    return [
        abs(ranges[1] - ranges[0]),
        np.minimum(before, after),
        np.maximum(before, after),
        np.maximum(gaps[0], gaps[1]),
    ]


def _company(segments: Segments, beside: Neighbours, level: Points, bulge: Floats) -> list[Floats]:
    """Is there one other leg nearby, or many, or a wall that the segment lines up with?"""
    around, absent, _, own = beside
    centre, width = segments.centre, segments.width
    offsets, widths = centre[around] - centre, width[around]
    apart = abs(offsets) + absent
    to_leg = np.where(abs(widths - LEG_WIDTH) < LEG_WIDTH_SPREAD, apart, OPEN)
    nearest = to_leg.argmin(axis=0), own
    partner, partner_distance = around[nearest], to_leg[nearest]
    is_paired = partner_distance < STRIDE
    is_wall = (widths > WALL_WIDTH) & (apart < 1.5 + widths / 2)
    off_wall = abs((offsets * level[around]).imag)
    apart[nearest] += OPEN * is_paired
    return [
        partner_distance,
        width + width[partner] * is_paired,
        bulge[partner] * is_paired,
        np.add.reduce(to_leg < 1.0),
        np.minimum.reduce(off_wall, where=is_wall, initial=1.0),
        np.minimum.reduce(apart, initial=OPEN),
    ]
