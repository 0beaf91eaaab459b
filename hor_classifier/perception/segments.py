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

    jump: float = 0.08  # a step between neighbouring points that always stays in one segment
    jump_per_spacing: float = 1.5  # and this many beam spacings more, as beams spread with range
    min_width: float = 0.03  # narrower pieces are mixed pixels or wires, and are left out

    def __post_init__(self) -> None:
        require_between(self, jump=(0.001, 10), jump_per_spacing=(0, 100), min_width=(0, 10))


class Segments(NamedTuple):
    """Runs of neighbouring points, stored end to end and counter-clockwise."""

    # One entry a point
    beams: Ints  # index into the scan's ranges
    ranges: Floats
    points: Points
    # One entry a segment
    starts: Ints
    lasts: Ints
    counts: Ints
    centre: Points
    spacing: Floats  # distance between beams at the segment
    width: Floats  # end to end, plus the half spacing that the beams miss on either side


def segment(sweep: Sweep, settings: Segmentation) -> Segments:
    """Cut a sweep wherever the step to the next point is too long for one surface."""
    beams, ranges, points = sweep.beams, sweep.ranges, sweep.points
    longest_step = ranges * (settings.jump_per_spacing * sweep.increment) + settings.jump
    is_cut = np.ones(len(points) + 1, np.bool_)
    np.greater(np.abs(points[1:] - points[:-1]), longest_step[1:], out=is_cut[1:-1])
    cuts = is_cut.nonzero()[0]
    order = np.arange(len(points))
    if sweep.is_circle and len(cuts) > 2 and abs(points[0] - points[-1]) <= longest_step[0]:
        # The first and last pieces are one object: start just after the first.
        order = np.concatenate((order[cuts[1] :], order[: cuts[1]]))
        cuts = cuts[1:] - cuts[1]
        cuts[-1] = len(points)

    counts = cuts[1:] - cuts[:-1]
    spacing = ranges[order[cuts[:-1]]] * sweep.increment
    is_kept = counts * spacing >= settings.min_width
    order = order[is_kept.repeat(counts)]
    counts, points = counts[is_kept], points[order]
    ends = counts.cumsum()
    starts, lasts = ends - counts, ends - 1
    centre = np.add.reduceat(points, starts) / counts
    spacing = np.abs(centre) * sweep.increment
    width = np.abs(points[lasts] - points[starts]) + spacing
    return Segments(
        beams[order], ranges[order], points, starts, lasts, counts, centre, spacing, width
    )
