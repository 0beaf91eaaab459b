"""Motion features: what earlier scans saw at the place where each segment is now."""

from __future__ import annotations

import cmath
import math

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.perception.odometry import BINS, BINS_PER_RADIAN, Match, Surface, bin_of
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.segments import Segments
from hor_classifier.perception.sweep import Sweep

MOTION_FEATURES = ("free_mean", "free_max", "free_recent", "occupied", "occupied_recent", "silent", "carried", "centre_free", "clear_max", "near_free", "free_old")
MAX_PAUSE = 3.0
KEY_PERIOD = 0.3
SLOTS = 24
LAGS = np.array([1, 2, 4, 7, 12, 23])
PROBES = np.array([-1, -0.5, 0, 0.5, 1])[:, None, None]
ANCHORS = 120
WALL = 0.6
BEARINGS = (np.arange(BINS + 1) - BINS / 2) / BINS_PER_RADIAN
SILENT = -1.0


class History:
    """One scanner's recent past."""

    def __init__(self) -> None:
        self._turn, self._shift = 1 + 0j, 0j
        self._stamp = None
        self._forget()

    def _forget(self):
        self._surface = None
        self._ranges = np.zeros((SLOTS, BINS + 1))
        self._turns = np.ones(SLOTS, complex)
        self._shifts = np.zeros(SLOTS, complex)
        self._slacks = np.zeros(SLOTS)
        self._keys = 0
        self._slack = 0.0
        self._spin, self._velocity = 0.0, 0j
        self._own = np.zeros(BINS + 1)
        self._carried = np.zeros(BINS + 1)
        self._support = 0.0

    @property
    def pose(self) -> Pose:
        return Pose(self._shift.real, self._shift.imag, cmath.phase(self._turn))

    def update(self, stamp_ns: int, sweep: Sweep, segments: Segments) -> list[Floats]:
        dt = 0.0 if self._stamp is None else (stamp_ns - self._stamp) / 1e9
        self._stamp = stamp_ns
        if not -0.5 < dt <= MAX_PAUSE:
            self._forget()
        n = len(segments.starts)
        if n == 0:
            self._slack += abs(dt)
            return [np.zeros(0)] * len(MOTION_FEATURES)
        middle = segments.points[segments.starts + segments.counts // 2]
        bins = bin_of(middle)
        carried = self._carried[bins] * (np.abs(self._own[bins] - np.abs(middle)) < 0.04)
        weights = np.where(segments.width > WALL, 1.0, 0.3 * (carried < 0.2)).repeat(segments.counts)
        if self._keys:
            self._locate(max(dt, 0.0), segments, weights)
            rows = self._compare(middle, segments, carried)
        else:
            rows = [np.zeros(n)] * len(MOTION_FEATURES)
        if not self._keys or abs(stamp_ns - self._key_stamp) >= KEY_PERIOD * 1e9 * 0.95:
            self._remember(stamp_ns, sweep, segments)
        return rows

    def _locate(self, dt, segments, weights):
        stride = len(weights) // ANCHORS + 1
        points = segments.points[::stride]
        weights = weights[::stride] * np.minimum(segments.ranges[::stride] * 0.5, 1)
        slot = (self._keys - 1) % SLOTS
        back = complex(self._turns[slot]).conjugate()
        origin = complex(self._shifts[slot])
        turn = self._turn * cmath.rect(1, self._spin * dt) * back
        shift = (self._shift + self._velocity * self._turn * dt - origin) * back
        match = self._surface.match(points, weights, turn, shift)
        total = float(weights.sum()) + 1e-9
        if total > 8 and match.support < 0.7 * self._support * total:
            still = (self._shift - origin) * back
            guess = self._turn * back
            angles = np.exp(1j * np.arange(-0.6, 0.61, 0.03))
            placed = points * (guess * angles)[:, None] + still
            cost = np.minimum(np.abs(self._surface._points[bin_of(placed)] - placed), 0.4) @ weights
            other = self._surface.match(points, weights, guess * complex(angles[cost.argmin()]), still)
            if other.support > 1.1 * match.support:
                match = other
        self._support += 0.3 * (match.support / total - self._support)
        self.match = match; self.total = total
        turn, shift = match.turn / back, match.shift / back + origin
        turn /= abs(turn)
        sure = min(match.grip / 1.5, 1.0) ** 2 if match.support > 0.2 * total else 0.0
        self._slack += (1 - sure) * max(dt, 0.02)
        if dt > 0:
            gain = min(1.0, dt / 0.15 + 0.1, 0.7)
            self._spin += gain * (cmath.phase(turn / self._turn) / max(dt, 0.02) - self._spin)
            self._velocity += gain * ((shift - self._shift) / self._turn / max(dt, 0.02) - self._velocity)
            fade = math.exp(-2 * dt * (1 - sure))
            self._velocity *= fade
            self._spin *= fade
        self._turn, self._shift = turn, shift

    def _compare(self, middle, segments, carried):
        slots = np.maximum(self._keys - LAGS, 0) % SLOTS
        back = self._turns[slots].conj()
        then = middle * (back * self._turn)[:, None] + ((self._shift - self._shifts[slots]) * back)[:, None]
        distance = np.abs(then) + 1e-9
        reach = (np.minimum(segments.width, WALL) * (0.5 * BINS_PER_RADIAN) + 0.04 * BINS_PER_RADIAN) / distance + 2
        bins = (bin_of(then) + (PROBES * reach).astype(np.intp)) % BINS
        seen = self._ranges.take(bins + (slots * (BINS + 1))[:, None])
        beyond = seen - distance
        free = beyond > 0.2
        silent = seen == SILENT
        hit = np.abs(beyond) < 0.12
        occupied = hit[1:4].any(0)
        share = free.mean(0) * ~hit.any(0)
        wall = (segments.width > WALL) * segments.counts
        wrong = (share @ wall) / (wall.sum() + 20)
        trust = (np.clip(1.5 - (self._slack - self._slacks[slots]) / 0.2, 0, 1) * np.clip(1.3 - 5 * wrong, 0, 1))[:, None]
        loose = carried < 0.15
        share = share * trust * loose
        occupied = occupied * trust
        quiet = silent.mean(0) * ~hit.any(0) * trust * loose
        part = free[1:4].mean(0) * trust * loose
        near = share.mean(0) * (segments.width < WALL)
        c = segments.centre
        nb = np.maximum(np.roll(near, 1) * (np.abs(np.roll(c, 1) - c) < 0.7), np.roll(near, -1) * (np.abs(np.roll(c, -1) - c) < 0.7))
        return [share.mean(0), share.max(0), share[:2].mean(0), occupied.mean(0), occupied[:2].mean(0), quiet.mean(0), np.minimum(carried, 2), part.mean(0), (share + quiet).max(0), nb, share[4:].mean(0)]

    def _remember(self, stamp_ns, sweep, segments):
        points = segments.points
        # Nearest return to each bin, if within a beam of it.
        def nearest(points):
            bearing = np.arctan2(points.imag, points.real)
            order = bearing.argsort(kind="stable")
            b = bearing[order]
            index = np.searchsorted((b[1:] + b[:-1]) / 2, BEARINGS)
            return order[index], np.abs(b[index] - BEARINGS) <= sweep.increment * 1.01 + 0.5 / BINS_PER_RADIAN
        index, valid = nearest(sweep.points)
        ranges = np.where(valid, sweep.ranges[index], SILENT)
        if not sweep.is_circle:
            ranges[np.abs((BEARINGS - sweep.heading + math.pi) % math.tau - math.pi) > sweep.beam_count * sweep.increment / 2] = 0
        index, valid = nearest(points)
        k = (0.08 / segments.spacing.clip(1e-4)).astype(np.intp).repeat(segments.counts) + 1
        i = np.arange(len(points))
        tangent = points[np.minimum(i + k, segments.lasts.repeat(segments.counts))] - points[np.maximum(i - k, segments.starts.repeat(segments.counts))]
        normals = 1j * tangent / (np.abs(tangent) + 1e-9)
        self._surface = Surface(points[index], normals[index] * valid)
        if self._keys:
            last = (self._keys - 1) % SLOTS
            moved = abs(self._shift - self._shifts[last]) + 0.3 * abs(self._turn - self._turns[last])
            moved *= moved > 0.03
            same = np.abs(ranges - self._own) < 0.04
            self._carried = (self._carried + moved) * same
            self._own = np.where(same, 0.7 * self._own + 0.3 * ranges, ranges)
        else:
            self._own = ranges
        slot = self._keys % SLOTS
        self._ranges[slot], self._turns[slot], self._shifts[slot], self._slacks[slot] = ranges, self._turn, self._shift, self._slack
        self._keys += 1
        self._key_stamp = stamp_ns
