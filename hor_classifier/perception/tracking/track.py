"""One person over time: where they are, and where they are going."""

from __future__ import annotations

from hor_classifier.perception.clock import MIN_STEP
from hor_classifier.perception.leg_pairing import Candidate
from hor_classifier.perception.tracking.evidence import Evidence

POSITION_VARIANCE = 0.08**2  # m², of one scan's estimate of a person's centre
SPEED_VARIANCE = 0.8**2  # m²/s², of a person first seen
# Scans closer together than this see the same phase of a stride, and so share their error.
INDEPENDENT_AFTER = 0.1  # s
CRAWL = 0.22  # m/s


class Track:
    """A constant-velocity Kalman filter, alike in x and y, with its evidence."""

    def __init__(self, number: int, time: float, scanner: str, seen: Candidate) -> None:
        self.id, self.time, self.scanner, self.members = number, time, scanner, seen.members
        self.position, self.velocity = seen.position, 0j
        self.variance = POSITION_VARIANCE
        self._covariance, self._speed_variance = 0.0, SPEED_VARIANCE
        self.evidence = Evidence(seen)
        self.unseen = 0.0  # s since the last sighting
        self.is_hidden = False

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

    @property
    def steady_velocity(self) -> complex:
        """Drawn to zero at a crawl, which is more likely one leg hiding the other than a walk."""
        odds = (abs(self.velocity) / CRAWL) ** 4
        return self.velocity * odds / (1 + odds)

    def position_at(self, time: float) -> complex:
        """Differs from `position` only for a scan that arrives late."""
        return self.position + self.velocity * (time - self.time)

    def correct(self, scanner: str, seen: Candidate, error: complex, grounded: float) -> None:
        """Take a sighting that lies `error` from where it was expected."""
        dt = self.unseen if self.unseen > MIN_STEP else MIN_STEP
        self.scanner, self.members, self.is_hidden, self.unseen = scanner, seen.members, False, 0.0
        total = self.variance + POSITION_VARIANCE * max(1.0, INDEPENDENT_AFTER / dt)
        gain, speed_gain = self.variance / total, self._covariance / total
        self.position += gain * error
        self.velocity += speed_gain * error
        self._speed_variance -= speed_gain * self._covariance
        self._covariance *= 1 - gain
        self.variance *= 1 - gain
        self.evidence.add(seen, self.position, abs(self.velocity), dt, grounded)
