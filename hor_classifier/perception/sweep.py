"""Scan cleaning: keep the usable returns (REP 117) and put them in counter-clockwise order."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.errors import InputError
from hor_classifier.perception.scan import MAX_BEAMS, Scan

MAX_RANGE = 1000.0
MIN_RANGE = 0.001
MIN_INCREMENT = 1e-6
# Limits travel as float32, so a range "at the limit" may fall a hair inside it.
LIMIT_MARGIN = 1e-6


class Layout(NamedTuple):
    """Where a scan's beams point. Hashable, so that what follows from it can be cached."""

    beam_count: int
    angle_min: float
    angle_increment: float


class Sweep(NamedTuple):
    """The usable returns of one scan, by rising bearing."""

    beams: Ints  # index of each return in the scan's ranges
    ranges: Floats
    points: Points
    increment: float  # radians between beams, positive
    is_circle: bool  # the last beam lies beside the first
    layout: Layout


def clean(scan: Scan) -> Sweep:
    """Drop NaN, infinities and ranges at or beyond the limits."""
    raw = np.asarray(scan.ranges)
    if raw.size:
        _check(scan, raw.shape)
    increment = abs(scan.angle_increment) if raw.size else 1.0
    raw = raw[: int(math.tau / increment + 1.5)]  # A second turn would show things twice.
    nearest = max(MIN_RANGE, scan.range_min) * (1 + LIMIT_MARGIN)
    farthest = min(MAX_RANGE, scan.range_max) * (1 - LIMIT_MARGIN)
    beams = ((raw > nearest) & (raw < farthest)).nonzero()[0]
    if scan.angle_increment < 0:
        beams = beams[::-1]
    ranges = raw[beams].astype(np.float64)
    layout = Layout(raw.size, scan.angle_min, scan.angle_increment)
    points = directions(layout)[beams] * ranges
    is_circle = (raw.size + 2.5) * increment >= math.tau
    return Sweep(beams, ranges, points, increment, is_circle, layout)


def _check(scan: Scan, shape: tuple[int, ...]) -> None:
    if len(shape) != 1:
        raise InputError(f"a scan's ranges must be one row of numbers, not of shape {shape}")
    if shape[0] > MAX_BEAMS:
        raise InputError(f"the scan has {shape[0]:,} beams; the limit is {MAX_BEAMS:,}")
    if not (MIN_INCREMENT <= abs(scan.angle_increment) <= math.pi and abs(scan.angle_min) < 1e3):
        raise InputError(
            f"the scan's angles are unusable: angle_min {scan.angle_min}, "
            f"angle_increment {scan.angle_increment} (both must be in radians)"
        )
    if (shape[0] - 1) * abs(scan.angle_increment) > 2 * math.tau:
        raise InputError(
            f"{shape[0]} beams with angle_increment {scan.angle_increment:g} go round more than "
            "twice; angles must be in radians"
        )
    if not (scan.range_max > scan.range_min and scan.range_max > 0):
        raise InputError(
            f"no range can be valid with range_min {scan.range_min} and range_max {scan.range_max}"
        )


@lru_cache(maxsize=16)
def directions(layout: Layout) -> Points:
    """A unit vector along each beam."""
    return np.exp(1j * (layout.angle_min + layout.angle_increment * np.arange(layout.beam_count)))
