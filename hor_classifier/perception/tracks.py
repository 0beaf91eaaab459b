"""Follow people from scan to scan, in a frame fixed to the ground."""

from __future__ import annotations

import math
from dataclasses import dataclass
from operator import mul

import numpy as np

from hor_classifier.perception.people import Candidate
from hor_classifier.perception.settings import require_between, require_weights

TRACKING_CUES = ("constant", "now", "recent", "lasting", "proven", "gait", "new", "missed", "unseen", "speed", "misspos")
POSITION_VARIANCE = 0.08**2  # m², of one scan's estimate of a person's centre
SPEED_VARIANCE = 0.8**2  # m²/s², of a person first seen
MAX_LATENESS = 0.5  # s: scans from several scanners may arrive this far out of order
MAX_PAUSE = 3.0
RECENT, LASTING, PROVEN = 0.4, 2.5, 120.0  # s: how long each kind of evidence is remembered


@dataclass(frozen=True)
class Tracking:
    """How people are followed. A track's log-odds are `weights` times TRACKING_CUES."""

    acceleration: float = 0.6  # m²/s³: how freely people change velocity
    max_unseen: float = 1.5  # s: a track is kept through an occlusion this long
    min_log_odds: float = -4.0  # less likely candidates continue tracks but start none
    weights: tuple[float, ...] = (0.0, 0.3, 0.5, 0.2, 0.3, 0.0, -0.5, -1.0, -6.0, 0.0, 0.0)

    def __post_init__(self) -> None:
        require_between(
            self, acceleration=(0.001, 100), max_unseen=(0, 60), min_log_odds=(-1000, 1000)
        )
        require_weights(self.weights, TRACKING_CUES)


class Track:
    """One person: a constant-velocity Kalman filter, and a memory of the evidence."""

    def __init__(self, identity: int, time: float, scanner: str, seen: Candidate, position: complex) -> None:
        self.id = identity
        self.time = self.seen_at = self.born = time
        self.scanner = scanner
        self.position, self.velocity = position, 0j
        self.variance, self._covariance, self._speed_variance = POSITION_VARIANCE, 0.0, SPEED_VARIANCE
        self.now = self.recent = self.lasting = seen.log_odds
        self.proven = self.gait = 0.0
        self.span = seen.span
        self.hits = 1
        self.members = seen.members
        self.missed = False

    def predict(self, time: float, acceleration: float) -> None:
        dt = time - self.time
        self.members = []
        if dt <= 0:
            return
        self.time = time
        self.position += self.velocity * dt
        noise = acceleration * dt
        self.variance += dt * (2 * self._covariance + dt * (self._speed_variance + noise / 3))
        self._covariance += dt * (self._speed_variance + noise / 2)
        self._speed_variance += noise

    def correct(self, time: float, scanner: str, seen: Candidate, error: complex) -> None:
        dt = max(time - self.seen_at, 0.02)
        total = self.variance + POSITION_VARIANCE * max(1.0, 0.1 / dt)
        gain, speed_gain = self.variance / total, self._covariance / total
        self.position += gain * error
        self.velocity += speed_gain * error
        self._speed_variance -= speed_gain * self._covariance
        self._covariance *= 1 - gain
        self.variance *= 1 - gain

        self.hits += 1
        quick = max(dt / (dt + RECENT), 1 / self.hits)
        slow = max(dt / (dt + LASTING), 1 / self.hits)
        self.now = seen.log_odds
        self.recent += quick * (self.now - self.recent)
        self.lasting += slow * (self.now - self.lasting)
        self.proven = max(self.proven * math.exp(-dt / PROVEN), min(self.lasting, 4.0, 4 * (time - self.born)))
        self.gait += dt / (dt + 1.0) * (min(abs(seen.span - self.span), 0.15) * 10 - self.gait)
        self.span += quick * (seen.span - self.span)
        self.seen_at, self.scanner, self.members = max(time, self.seen_at), scanner, seen.members
        self.missed = False

    def cues(self) -> tuple[float, ...]:
        new = math.exp((self.born - self.seen_at) / RECENT)
        unseen = (self.time - self.seen_at) * self.missed
        return (1.0, self.now, self.recent, self.lasting, self.proven, self.gait, new, float(self.missed), unseen, min(abs(self.velocity), 1.0), self.missed * max(self.recent, 0))


class Tracker:
    """Keeps the tracks of one scanner, or of several that share a frame."""

    def __init__(self, settings: Tracking, ids) -> None:
        self._settings = settings
        self._ids = ids
        self._time = -math.inf
        self.tracks: list[Track] = []

    def update(self, time: float, scanner: str, candidates: list[Candidate], places: list[complex]) -> None:
        settings = self._settings
        if not -MAX_LATENESS <= time - self._time <= MAX_PAUSE:
            self.tracks, self._time = [], time
        self._time = max(self._time, time)
        for track in self.tracks:
            track.predict(time, settings.acceleration)
        expected = [t.position + t.velocity * (time - t.time) for t in self.tracks]
        free = set(range(len(candidates)))
        if expected and places:
            apart = np.abs(np.subtract.outer(expected, places))
            pairs = []
            for t, c in zip(*(side.tolist() for side in (apart < 1.5).nonzero())):
                track, seen = self.tracks[t], candidates[c]
                error = places[c] - expected[t]
                spread = track.variance + 0.15**2
                surprise = abs(error) ** 2 / spread
                if surprise < 10:
                    # A confident person is unlikely to turn into furniture, or the reverse.
                    change = abs(min(seen.log_odds, 3) - min(track.recent, 3))
                    if surprise + change < 14:
                        pairs.append((surprise / 2 + math.log(spread) + 0.4 * change - 0.2 * track.proven, t, c, error))
            for _, t, c, error in sorted(pairs):
                if c in free and not self.tracks[t].members:
                    free.remove(c)
                    self.tracks[t].correct(time, scanner, candidates[c], error)
        kept = []
        found = [t.position for t in self.tracks if t.members and t.recent > -1]
        for track in self.tracks:
            if not track.members:
                unseen = track.time - track.seen_at
                track.missed |= track.scanner == scanner or unseen > MAX_LATENESS
                if unseen > (settings.max_unseen if track.recent > -1 or track.proven > 1 else 0.3):
                    continue
                if track.missed and track.seen_at - track.born < 0.5 and any(abs(track.position - p) < 0.5 for p in found):
                    continue
            kept.append(track)
        for c in sorted(free):
            if candidates[c].log_odds > settings.min_log_odds:
                kept.append(Track(next(self._ids), time, scanner, candidates[c], places[c]))
        self.tracks = kept

    def log_odds(self, track: Track) -> float:
        return sum(map(mul, self._settings.weights, track.cues()))
