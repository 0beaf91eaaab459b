"""Shape and context features of all the segments of one scan at once."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from hor_classifier.arrays import Floats, Ints
from hor_classifier.perception.segments import Segments
from hor_classifier.perception.sweep import Sweep

SCAN_FEATURES = (
    "range", "spacing", "width", "thickness", "incidence", "bulge", "roundness", "depth",
    "jump_min", "jump_max", "gap_min", "gap_max", "partner_distance", "partner_width",
    "pair_width", "clutter_near", "clutter_far", "small_near", "third_distance", "fill",
    "aspect", "raw_min", "raw_max", "open_sides", "rough", "lone_width", "lone_round", "wall_line", "mismatch", "pair_jump", "pair_round",
)
TEXTBOOK_FEATURES = ("width", "thickness", "roundness", "range")
NEIGHBOURS = 4
FAR = 3.0


def scan_features(sweep: Sweep, segments: Segments) -> list[Floats]:
    beams, ranges, points, starts, lasts, counts, centre, spacing, width = segments
    n = len(starts)
    distance = np.abs(centre) + 1e-9
    view = centre.conj() / distance
    first, last = points[starts], points[lasts]
    chord = last - first
    variance = np.add.reduceat(ranges * ranges, starts) / counts - distance * distance
    elongation = np.add.reduceat(points * points, starts) / counts - centre * centre
    thickness = np.sqrt(np.maximum(variance - np.abs(elongation), 0) / 2)
    depth = np.abs((chord * view).real)
    incidence = depth / width
    bulge = ((centre - first) * chord.conj()).imag / width
    roundness = bulge / width
    fill = counts * spacing / width
    around = _neighbours(n)
    before, after = around[0], around[1]
    r0, r1 = ranges[starts], ranges[lasts]
    g0 = np.abs(first - last[before])
    g1 = g0[after]
    hole = np.abs(np.angle(first * last[before].conj()))
    open0 = hole * r0 > 0.1 + 2 * spacing
    open1 = hole[after] * r1 > 0.1 + 2 * spacing
    j0 = np.where(open0, FAR, r1[before] - r0)
    j1 = np.where(open1, FAR, r0[after] - r1)
    prof = np.full(sweep.beam_count + 2, 100.0)
    prof[sweep.beams + 1] = sweep.ranges
    prof[0], prof[-1] = (prof[-2], prof[1]) if sweep.is_circle else (0, 0)
    d = 1 if len(sweep.beams) < 2 or sweep.beams[1] > sweep.beams[0] else -1
    a0 = prof[beams[starts] + 1 - d] - r0
    a1 = prof[beams[lasts] + 1 + d] - r1
    if n == 1:
        g0 = g1 = j0 = j1 = np.full(1, FAR)
    apart = np.abs(centre[around] - centre)
    apart[apart == 0] = 99
    legs = (width > 0.05) & (width < 0.32)
    to_leg = np.where(legs[around], apart, FAR)
    k = to_leg.argmin(0)
    col = np.arange(n)
    pd = np.minimum(to_leg[k, col], FAR)
    p = around[k, col]
    has = pd < 0.75
    pw = width[p] * has
    ends = np.minimum(np.minimum(np.abs(first[around] - centre), np.abs(last[around] - centre)), apart)
    ends[apart == 99] = 99
    w = np.minimum(width, 1)[around]
    near = ((ends < 0.45) * w).sum(0) - pw * (pd < 0.45)
    far = ((ends < 0.9) * w).sum(0) - pw
    small = ((apart < 1.0) & (width < 0.3)[around]).sum(0)
    e2 = ends.copy()
    e2[k[has], col[has]] = 99
    third = np.minimum(e2.min(0), FAR)
    dd = np.zeros(len(ranges))
    dd[1:-1] = np.abs(ranges[2:] + ranges[:-2] - 2 * ranges[1:-1])
    dd[starts] = 0
    dd[lasts] = 0
    rough = np.add.reduceat(dd, starts) / np.maximum(counts - 2, 1)
    off = np.abs(((centre - centre[around]) * (chord.conj() / width)[around]).imag)
    wall = np.where((width[around] > 0.45) & (ends < 2), off, 1).min(0)
    jm = np.minimum(j0, j1)
    return [
        distance, spacing, width, thickness, incidence, bulge, roundness, depth,
        np.clip(jm, -1, FAR), np.clip(np.maximum(j0, j1), -1, FAR), np.minimum(np.minimum(g0, g1), FAR), np.minimum(np.maximum(g0, g1), FAR),
        pd, pw, pw + width, near, far, small, third, fill, thickness / width,
        np.clip(np.minimum(a0, a1), -1, FAR), np.clip(np.maximum(a0, a1), -1, FAR), 1.0 * open0 + open1, rough,
        width * ~has, roundness * (width > 0.25), wall, np.where(has, np.abs(pw - width), 0.3),
        np.where(has, np.clip(np.maximum(j0, j1)[p], -1, 1), 0), roundness[p] * has,
    ]


@lru_cache(maxsize=512)
def _neighbours(count: int) -> Ints:
    offsets = [-1, 1] + [s * k for k in range(2, NEIGHBOURS + 1) for s in (-1, 1)]
    offsets = offsets[: max(count - 1, 2)]
    return (np.arange(count) + np.array(offsets)[:, None]) % max(count, 1)
