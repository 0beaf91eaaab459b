"""A fixed grid of bearings, on which scans of any layout can be compared."""

from __future__ import annotations

import math
from functools import lru_cache

import numpy as np

from hor_classifier.arrays import Ints, Points
from hor_classifier.perception.sweep import Layout

BINS = 1440
BINS_PER_RADIAN = BINS / math.tau


def bin_of(points: Points) -> Ints:
    """Bins 0 to BINS inclusive; the first and the last both point backwards."""
    bearing = np.arctan2(points.imag, points.real)
    return (bearing * BINS_PER_RADIAN + (BINS / 2 + 0.5)).astype(np.intp)


@lru_cache(maxsize=16)
def beam_of_bin(layout: Layout) -> Ints:
    """The beam nearest to each bin, or `beam_count` for bins out of view."""
    count, angle_min, increment = layout
    # The nudge gives a bin between two beams to the same one, whichever way they are numbered.
    bearings = (np.arange(BINS + 1) - BINS / 2 + 0.01) / BINS_PER_RADIAN
    beams = ((bearings - angle_min) / increment + 0.5) % (math.tau / abs(increment))
    return np.minimum(beams, count).astype(np.intp)
