"""A few earlier scans, and what each of them saw at given places."""

from __future__ import annotations

from collections import deque

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception.bearings import BINS, BINS_PER_RADIAN, beam_of_bin, bin_of
from hor_classifier.perception.sweep import Sweep

LAGS = (1, 2, 4, 7, 12, 23)  # which key scans are consulted, counting back
PROBES = np.linspace(-1, 1, 5)[:, None, None] * BINS_PER_RADIAN  # across a place
SILENT, OUT_OF_VIEW = -1.0, -2.0  # stand in for a range
# In metres: how far behind a place a beam ended if it passed through, and how near to it if
# it hit the same thing, or the very same spot.
PASSED, HIT, EXACT = 0.2, 0.12, 0.025
_COLUMNS = np.arange(len(LAGS))[:, None]


def ranges_by_bin(sweep: Sweep) -> Floats:
    by_beam = np.full(sweep.layout.beam_count + 1, SILENT)
    by_beam[sweep.beams], by_beam[-1] = sweep.ranges, OUT_OF_VIEW
    return by_beam[beam_of_bin(sweep.layout)]


class KeyScans:
    """A bounded history. `doubts` holds the value given with each scan that is consulted."""

    def __init__(self) -> None:
        self._keys: deque[tuple[Floats, complex, complex, float]] = deque(maxlen=LAGS[-1])

    def __len__(self) -> int:
        return len(self._keys)

    def add(self, ranges: Floats, turn: complex, shift: complex, doubt: float) -> None:
        """Remember a scan whose point p lies at `p * turn + shift` on the ground."""
        self._keys.append((ranges[:BINS], 1 / turn, -shift / turn, doubt))
        consulted = [self._keys[-min(lag, len(self._keys))] for lag in LAGS]
        all_ranges, turns, shifts, self.doubts = zip(*consulted, strict=True)
        self._ranges = np.column_stack(all_ranges)
        self._turns, self._shifts = np.array((turns, shifts))[:, :, None]

    def testify(self, places: Points, half_widths: Floats) -> Floats:
        """Shape (4, scans, places): the shares that were free, silent, occupied and unmoved.

        A beam with no return is silent, never free: dark or distant things give none either.
        """
        then = places * self._turns + self._shifts
        distance = abs(then)
        half_angles = half_widths / (distance + 0.01) + 2 / BINS_PER_RADIAN
        bins = bin_of(then) + (PROBES * half_angles).astype(np.intp)
        seen = self._ranges.take(bins * len(LAGS) + _COLUMNS, mode="wrap")
        beyond = seen - distance
        miss = abs(beyond)
        inner = np.minimum.reduce(miss[1:-1])
        share = (np.minimum.reduce(miss) > HIT) / len(PROBES)
        free, silent = np.add.reduce(beyond > PASSED), np.add.reduce(seen == SILENT)
        return np.array((free * share, silent * share, inner < HIT, miss[2] < EXACT))
