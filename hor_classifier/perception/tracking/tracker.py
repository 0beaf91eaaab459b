"""Follow people from scan to scan, in a frame fixed to the ground."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from heapq import nlargest

import numpy as np

from hor_classifier.perception.clock import MAX_LATENESS, MIN_STEP, has_jumped
from hor_classifier.perception.leg_pairing import Candidate
from hor_classifier.perception.settings import require_weights
from hor_classifier.perception.tracking.evidence import TRACKING_CUES
from hor_classifier.perception.tracking.track import Track

REACH = 1.5  # m: no sighting further than this from a track's prediction is considered
SLOP = 0.15**2  # m²: a centre jumps when one leg hides the other
MAX_SURPRISE, MAX_MISMATCH = 10.0, 14.0
SURE = 3.0  # log-odds: beyond this, people all look alike
BRIEFLY = 0.3  # s for which an unlikely track is kept unseen
PERSONAL_SPACE = 0.5  # m
MAX_TRACKS = 500  # the likeliest are kept, which bounds the work of pairing


@dataclass(frozen=True)
class Tracking:
    """How people are followed. A track's log-odds are `weights` times TRACKING_CUES."""

    acceleration: float = 0.6  # m²/s³: how freely people change velocity
    max_unseen: float = 1.5  # s: a likely person keeps their id through an occlusion this long
    min_log_odds: float = -2.0  # less likely candidates continue tracks, but start none
    weights: tuple[float, ...] = (0.0, 0.2, 0.65, 0.2, 0.3, 1.8, -0.8, -0.75, -3.5)

    def __post_init__(self) -> None:
        require_weights(self.weights, TRACKING_CUES)


class Tracker:
    """The tracks of one scanner, or of several that share a frame. Resets when time jumps."""

    def __init__(self, settings: Tracking, ids: Iterator[int]) -> None:
        self._settings, self._ids = settings, ids
        self._began_ns = self._latest_ns = 0
        self.time = 0.0  # s since the last reset, of the last scan taken
        self.tracks: list[Track] = []

    def update(self, stamp_ns: int, scanner: str, seen: list[Candidate], grounded: float) -> None:
        if has_jumped(self._latest_ns, stamp_ns):
            self.tracks, self._began_ns, self._latest_ns = [], stamp_ns, stamp_ns
        # This step ends an unseen track even where stamps stand still.
        extra_step = 0.0 if stamp_ns > self._latest_ns else MIN_STEP
        self._latest_ns = max(self._latest_ns, stamp_ns)
        seen = seen[:MAX_TRACKS]
        self.time = (stamp_ns - self._began_ns) / 1e9
        for track in self.tracks:
            track.predict(self.time, self._settings.acceleration)
        unclaimed = dict(enumerate(seen))
        for _, row, column, error in sorted(self._pairings(seen)):
            if column in unclaimed and not self.tracks[row].members:
                self.tracks[row].correct(scanner, unclaimed.pop(column), error, grounded)
        self.tracks = [
            t for t in self.tracks if t.members or self._survives(t, scanner, extra_step)
        ]
        self.tracks += [
            Track(next(self._ids), self.time, scanner, candidate)
            for candidate in unclaimed.values()
            if candidate.log_odds > self._settings.min_log_odds
        ]
        if len(self.tracks) > MAX_TRACKS:
            self.tracks = nlargest(MAX_TRACKS, self.tracks, key=lambda t: t.evidence.recent)

    def spots(self) -> list[complex]:
        """Where people have stopped."""
        return [track.position for track in self.tracks if track.evidence.has_stopped]

    def _pairings(self, seen: list[Candidate]) -> Iterator[tuple[float, int, int, complex]]:
        """The cost, track, candidate and error of each plausible pair."""
        if not (seen and self.tracks):
            return
        expected = np.array([track.position_at(self.time) for track in self.tracks])
        errors = np.array([candidate.position for candidate in seen]) - expected[:, None]
        rows, columns = near = (abs(errors) < REACH).nonzero()
        for row, column, error in zip(
            rows.tolist(), columns.tolist(), errors[near].tolist(), strict=True
        ):
            track = self.tracks[row]
            spread = track.variance + SLOP
            if (surprise := abs(error) ** 2 / spread) < MAX_SURPRISE:
                # A person does not turn into the chair they pass, nor the chair into them.
                change = abs(min(seen[column].log_odds, SURE) - min(track.evidence.recent, SURE))
                if surprise + 2 * change < MAX_MISMATCH:
                    cost = (
                        surprise / 2
                        + math.log(spread)
                        + 0.5 * change
                        - 0.1 * min(max(track.evidence.lasting, 0), 4)
                    )
                    yield cost, row, column, error

    def _survives(self, track: Track, scanner: str, extra_step: float) -> bool:
        """Whether a track that this scan did not see is kept."""
        # That one scanner misses a person whom another is watching says nothing.
        if track.scanner != scanner and track.unseen <= MAX_LATENESS:
            return True
        track.is_hidden, track.unseen = True, track.unseen + extra_step
        is_likely = track.evidence.recent > -1 or track.evidence.has_stopped
        if track.unseen > (self._settings.max_unseen if is_likely else BRIEFLY):
            return False
        # A young track that vanishes beside a person was their other leg.
        return track.evidence.age > 0.5 or not any(
            other.members
            and other.evidence.recent > -1
            and abs(other.position - track.position) < PERSONAL_SPACE
            for other in self.tracks
        )
