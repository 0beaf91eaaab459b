"""The scanner's own motion over the ground, from its scans alone."""

from __future__ import annotations

import cmath
import math

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.perception.odometry.icp import Match, Surface
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.sweep import Sweep

ANCHORS = (np.arange(96) + 0.5) / 96  # spread evenly along the surfaces in view
MAX_ANCHOR_RANGE = 8.0  # m: further surfaces count no more for being further
# In metres of surface. The first is more than two people show, so a person who is followed
# through the open cannot pass for the ground.
MIN_SUPPORT, FULL_GRIP = 0.4, 0.12
COASTING = 3.0  # s over which a velocity that nothing confirms fades


class Odometer:
    """Matches each scan to the last key scan. A point p of the scan lies at `p * turn + shift`."""

    def __init__(self) -> None:
        self.turn, self.shift = 1 + 0j, 0j
        self.confidence = 0.0  # 0 where the view cannot show the motion, as in a bare corridor
        self._spin, self._velocity = 0.0, 0j  # in the scanner's own axes
        self._key: tuple[Surface, complex, complex] | None = None
        self._usual_fit = 0.0

    @property
    def moved_since_key(self) -> float:
        """How far a part of the robot, 0.3 m from the scanner, was seen to go.

        A guess does not count, or a robot that stops unseen would seem to carry whoever it faces.
        """
        if self._key is None:
            return 0.0
        _, turn, shift = self._key
        return self.confidence * (abs(self.shift - shift) + 0.3 * abs(self.turn - turn))

    def set_key(self, sweep: Sweep, segments: Segments) -> None:
        """Match the coming scans to this one, the latest located."""
        self._key = Surface(sweep.layout, segments), self.turn, self.shift

    def advance(self, dt: float, segments: Segments, weights: Floats) -> None:
        """Locate the next scan. `weights` say how likely each segment is to stand still."""
        turn = self.turn * cmath.rect(1.0, self._spin * dt)
        shift = self.shift + self._velocity * self.turn * dt
        self.confidence = 0.0
        if match := self._match(segments, weights, turn, shift):
            turn, shift = match.turn / abs(match.turn), match.shift
            self.confidence = min(max(match.grip / FULL_GRIP * 2 - 1, 0.0), 1.0)
        self.confidence *= min(max(2 - abs(cmath.phase(turn / self.turn)) / 0.1, 0.0), 1.0)
        gain = min(dt / 0.15 + 0.1, 0.7)
        fade = math.exp(-dt / COASTING * (1 - self.confidence))
        spin, velocity = cmath.phase(turn / self.turn) / dt, (shift - self.shift) / self.turn / dt
        self._spin = fade * (self._spin + gain * (spin - self._spin))
        self._velocity = fade * (self._velocity + gain * (velocity - self._velocity))
        self.turn, self.shift = turn, shift

    def _match(
        self, segments: Segments, weights: Floats, turn: complex, shift: complex
    ) -> Match | None:
        lengths = weights * segments.spacing / np.maximum(segments.distance / MAX_ANCHOR_RANGE, 1)
        if self._key is None or (total := float(lengths.dot(segments.counts))) < MIN_SUPPORT:
            return None
        surface, key_turn, key_shift = self._key
        along = np.add.accumulate(lengths.repeat(segments.counts))
        anchors, length = segments.points[along.searchsorted(ANCHORS * total)], total / len(ANCHORS)
        match = surface.match(anchors, length, turn / key_turn, (shift - key_shift) / key_turn)
        if match.support < 0.7 * self._usual_fit * total and self._usual_fit * total > MIN_SUPPORT:
            shift = (self.shift - key_shift) / key_turn
            turn = surface.best_turn(anchors, self.turn / key_turn, shift)
            if (retry := surface.match(anchors, length, turn, shift)).support > 1.1 * match.support:
                match = retry
        self._usual_fit += 0.3 * (match.support / total - self._usual_fit)
        if match.support < max(MIN_SUPPORT, 0.2 * total):
            return None
        return Match(match.turn * key_turn, match.shift * key_turn + key_shift, *match[2:])
