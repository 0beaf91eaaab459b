"""What a parked scanner sees when nobody is in the way."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
from scipy.ndimage import minimum_filter1d

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.errors import InputError
from hor_classifier.perception.range_image import RangeImage

MARGIN = 0.15  # m by which a return must fall short of the background
SPELL_SECONDS = 1.0
SPELL_SCANS = 8
MIN_SPELLS = 3
OPEN_SHARE = 0.1
FINEST_STEP = math.radians(0.05)


class Background:
    """For each bearing, the farthest that the view stayed clear for a whole spell of a second.

    A median would take someone who stands for half the recording for furniture, and a plain
    maximum would see through furniture that returns only some of the beams.
    """

    def __init__(self, timed_sweeps: Iterable[tuple[float, RangeImage]]) -> None:
        # A scanner that is spinning up sees nothing at all, which says nothing about the room.
        sweeps = ((time, sweep) for time, sweep in timed_sweeps if len(sweep.returns[0]))
        if (first := next(sweeps, None)) is None:
            raise InputError("no scan holds a usable return")
        image = first[1]
        self._heading = np.exp(1j * (image.first_bearing + image.count // 2 * image.increment))
        self._step = max(first[1].increment, FINEST_STEP)
        self._middle = math.ceil(math.pi / self._step) + 1
        self.ranges = self._clear_ranges(self._spells(chain([first], sweeps)))
        # A beam that grazes an edge flickers between the edge and what lies behind.
        self._limits = minimum_filter1d(self.ranges, 3, mode="wrap") - MARGIN

    @property
    def points(self) -> Points:
        bins = np.flatnonzero(np.isfinite(self.ranges))
        turns = np.exp(1j * self._step * (bins - self._middle))
        return np.asarray(self.ranges[bins] * self._heading * turns)

    def is_foreground(self, sweep: RangeImage) -> Mask:
        return np.asarray(abs(sweep.returns[1]) < self._limits[self._bins(sweep)])

    def _bins(self, sweep: RangeImage) -> Ints:
        steps = np.angle(sweep.returns[1] / self._heading) / self._step
        return np.asarray(steps + self._middle + 0.5, np.intp)

    def _spells(self, timed_sweeps: Iterable[tuple[float, RangeImage]]) -> Iterator[Floats]:
        """The nearest return at each bearing, for one spell after another."""
        scans = 0
        for time, sweep in timed_sweeps:
            if not scans:
                start, nearest = time, np.full(2 * self._middle + 1, np.inf)
            np.minimum.at(nearest, self._bins(sweep), abs(sweep.returns[1]))
            scans += 1
            if scans >= SPELL_SCANS and time - start >= SPELL_SECONDS:
                yield nearest
                scans = 0

    def _clear_ranges(self, spells: Iterable[Floats]) -> Floats:
        farthest, silences = np.zeros((2, 2 * self._middle + 1))
        count = 0
        for count, nearest in enumerate(spells, 1):
            silent = np.isinf(nearest)
            silences += silent
            farthest = np.maximum(farthest, np.where(silent, 0.0, nearest))
            if count == 1:
                silent_at_first = silent
        if count < MIN_SPELLS:
            raise InputError("it is too short to tell walkers from the room; record for a minute")
        # Dark clothes silence a beam for a while too. Open space is silent often, or else before
        # someone came to stay or after they left.
        is_open = (silences >= OPEN_SHARE * count) | silent_at_first | silent
        return np.where(is_open, np.inf, farthest)
