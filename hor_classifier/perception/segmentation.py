"""Range-adaptive jump-distance segmentation (after Borges and Aldon, 2004)."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.perception.settings import require_between
from hor_classifier.perception.sweep import Sweep


@dataclass(frozen=True)
class Segmentation:
    """Where a scan is cut. Lengths are in metres."""

    jump: float = 0.07  # a step between neighbouring points that always stays in one segment
    jump_per_spacing: float = 1.5  # and this many beam spacings more, as beams spread with range
    min_width: float = 0.03  # narrower pieces are mixed pixels or wires, and are left out

    def __post_init__(self) -> None:
        require_between(self, jump=(0.001, 10), jump_per_spacing=(0, 100), min_width=(0, 10))


class Segments(NamedTuple):
    """Runs of neighbouring points, stored end to end and counter-clockwise."""

    # One entry a point
    beams: Ints  # index into the scan's ranges
    points: Points
    # One entry a segment
    starts: Ints
    counts: Ints
    centre: Points
    ends: Points  # shape (2, n): the first point and the last
    distance: Floats  # the mean range; the centre of a room's walls may lie at the scanner
    spacing: Floats  # between beams at that distance
    width: Floats  # end to end, plus the half spacing that the beams miss on either side


def segment(sweep: Sweep, settings: Segmentation) -> Segments:
    """Cut a sweep wherever the step to the next point is too long for one surface."""
    beams, ranges, points, increment, is_circle, _ = sweep
    longest_step = ranges * (settings.jump_per_spacing * increment) + settings.jump
    is_cut = np.empty(len(points) + 1, np.bool_)
    is_cut[0] = is_cut[-1] = True
    np.greater(abs(points[1:] - points[:-1]), longest_step[1:], out=is_cut[1:-1])
    cuts = is_cut.nonzero()[0]
    if is_circle and len(cuts) > 2 and abs(points[0] - points[-1]) <= longest_step[0]:
        # The first piece and the last are one object: move the first to the end.
        split = cuts[1]
        order = np.concatenate((np.arange(split, len(points)), np.arange(split)))
        beams, ranges, points = beams[order], ranges[order], points[order]
        cuts = cuts[1:] - split
        cuts[-1] = len(points)

    starts = cuts[:-1]
    counts = cuts[1:] - starts
    summed_range = np.add.reduceat(ranges, starts)
    is_kept = summed_range >= settings.min_width / increment
    is_kept_point = is_kept.repeat(counts)
    counts, points = counts[is_kept], points[is_kept_point]
    stops = np.add.accumulate(counts)
    starts = stops - counts
    ends = points[np.array((starts, stops - 1))]
    centre = np.add.reduceat(points, starts) / counts
    distance = summed_range[is_kept] / counts
    spacing = distance * increment
    width = abs(ends[1] - ends[0]) + spacing
    return Segments(
        beams[is_kept_point], points, starts, counts, centre, ends, distance, spacing, width
    )
