"""One person over time: where they are going, and the evidence that they are a person."""

from __future__ import annotations

import math

from hor_classifier.perception.clock import MIN_STEP
from hor_classifier.perception.grouping import Candidate

TRACKING_CUES = (
    "constant",
    "now",
    "recent",
    "lasting",
    "proven",
    "walked",
    "new",
    "hidden",
    "hidden_recent",
    "hidden_time",
)
POSITION_VARIANCE = 0.08**2  # m², of one scan's estimate of a person's centre
SPEED_VARIANCE = 0.8**2  # m²/s², of a person first seen
# Scans closer together than this see the same phase of a stride, and so share their error.
INDEPENDENT_AFTER = 0.1  # s
RECENT, LASTING, PROVEN = 0.4, 2.5, 120.0  # s for which each kind of evidence is remembered
MAX_PROVEN = 4.0
SWAY, STEP = 0.12, 0.4  # m: moving less than the first is standing; the second more is walking


class Track:
    """A constant-velocity Kalman filter, alike in x and y, and running means of the log-odds.

    `proven` and `walked` fade slowly, which is what keeps a person who stops.
    """

    def __init__(self, number: int, time: float, scanner: str, seen: Candidate) -> None:
        self.id, self.time, self.scanner, self.members = number, time, scanner, seen.members
        self.position, self.velocity = seen.position, 0j
        self.variance = POSITION_VARIANCE
        self._covariance, self._speed_variance = 0.0, SPEED_VARIANCE
        self.now = self.recent = self.lasting = seen.log_odds
        self.proven = self.walked = 0.0
        self.age = self.unseen = 0.0  # s up to the last sighting, and since
        self.is_hidden = False
        self._sightings = 1
        self._wake = seen.position  # trails about a second behind

    def predict(self, time: float, acceleration: float) -> None:
        self.members = []
        dt = time - self.time
        if dt > 0:
            noise = acceleration * dt
            self.time = time
            self.unseen += dt
            self.position += self.velocity * dt
            self.variance += dt * (2 * self._covariance + dt * (self._speed_variance + noise / 3))
            self._covariance += dt * (self._speed_variance + noise / 2)
            self._speed_variance += noise

    def position_at(self, time: float) -> complex:
        """Differs from `position` only for a scan that arrives late."""
        return self.position + self.velocity * (time - self.time)

    def correct(self, scanner: str, seen: Candidate, error: complex, grounded: float) -> None:
        """Take a sighting. `grounded` (0 to 1) says how well the robot's own motion is known."""
        dt = self.unseen if self.unseen > MIN_STEP else MIN_STEP
        self.scanner, self.members, self.is_hidden, self.unseen = scanner, seen.members, False, 0.0
        self.age += dt
        self._sightings += 1
        total = self.variance + POSITION_VARIANCE * max(1.0, INDEPENDENT_AFTER / dt)
        gain, speed_gain = self.variance / total, self._covariance / total
        self.position += gain * error
        self.velocity += speed_gain * error
        self._speed_variance -= speed_gain * self._covariance
        self._covariance *= 1 - gain
        self.variance *= 1 - gain
        self._weigh(seen.log_odds, dt, grounded)

    def _weigh(self, log_odds: float, dt: float, grounded: float) -> None:
        share, fade = 1 / self._sightings, 1 - dt / PROVEN
        self.now = log_odds
        self.recent += max(dt / (dt + RECENT), share) * (log_odds - self.recent)
        self.lasting += max(dt / (dt + LASTING), share) * (log_odds - self.lasting)
        self.proven *= fade
        self.walked *= fade
        if self.lasting > self.proven:
            self.proven = max(self.proven, min(self.lasting, MAX_PROVEN, MAX_PROVEN * self.age))
        self._wake += (self.position - self._wake) * min(dt / (dt + 1) + 5 * dt * (1 - grounded), 1)
        # The end of a shadow travels too, so only what looks like a person can have walked.
        if (travel := abs(self.position - self._wake) - SWAY) > 0 and self.recent > -1:
            steadiness = min((self._sightings - 1) / 3, 1) * min((self.recent + 1) / 2, 1)
            self.walked = max(self.walked, min(travel / STEP, 1) * steadiness)

    def cues(self) -> tuple[float, ...]:
        """The values of TRACKING_CUES."""
        seen = self.now, self.recent, self.lasting, self.proven, self.walked
        hidden = (1.0, max(self.recent, 0), self.unseen) if self.is_hidden else (0.0, 0.0, 0.0)
        return 1.0, *seen, math.exp(-self.age / RECENT), *hidden
