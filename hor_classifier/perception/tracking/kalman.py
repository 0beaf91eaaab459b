"""A Kalman filter for a person's position and velocity, alike in x and y.

Velocity is a random walk that fades (an Ornstein-Uhlenbeck process), so that someone out of sight
is not expected to walk on for ever.
"""

import math

from hor_classifier.perception.leg_pairing import Body
from hor_classifier.perception.tracking.settings import Tracking

FIRST_SPEED = 0.8  # m/s: the spread of the velocity of someone first seen
WALKING = 0.6  # m/s from which velocity changes as freely as a walker's
ONE_LEG, WHOLE_BODY = 0.15, 0.3  # m across
# Scans closer together than this see the same phase of a stride, and so share their error.
INDEPENDENT_AFTER = 0.1  # s
SHORTEST_STEP = 0.01  # s: what a sighting counts for when time has not advanced


class Noise:
    """How uncertain a person's motion is, and a sighting of them."""

    def __init__(self, settings: Tracking) -> None:
        self.persistence = settings.persistence
        self._walking = settings.acceleration
        self._resting = settings.rest_acceleration
        self._whole = settings.noise
        self._per_metre = settings.noise_per_metre
        self._leg = settings.leg_noise

    def of_motion(self, speed: float) -> float:
        return self._resting + (self._walking - self._resting) * min(speed / WALKING, 1.0)

    def of_sighting(self, span: float, distance: float) -> float:
        """The variance of a body's centre. One leg may be half a stride from it."""
        hidden = min(max((WHOLE_BODY - span) / (WHOLE_BODY - ONE_LEG), 0.0), 1.0)
        return self._whole**2 + (self._per_metre * distance) ** 2 + hidden * self._leg**2

    def of_body(self, body: Body) -> float:
        lead = body.parts[0]
        return self.of_sighting(body.span, lead.distance)


class KalmanFilter:
    def __init__(self, position: complex, variance: float) -> None:
        self.position = position
        self.velocity = 0j
        self.variance = variance
        self.covariance = 0.0
        self.velocity_variance = FIRST_SPEED**2

    def predict(self, dt: float, noise: Noise) -> None:
        kept = math.exp(-dt / noise.persistence)
        carried = (1 - kept) * noise.persistence
        added = noise.of_motion(abs(self.velocity)) * carried
        self.position += self.velocity * carried
        self.velocity *= kept
        self.variance += carried * (
            2 * self.covariance + carried * (self.velocity_variance + added / 3)
        )
        self.covariance = kept * (self.covariance + carried * (self.velocity_variance + added / 2))
        self.velocity_variance = kept * kept * self.velocity_variance + added

    def correct(self, error: complex, variance: float, dt: float) -> None:
        """Take a sighting that lies `error` from where it was expected, `dt` after the last."""
        total = self.variance + variance * max(INDEPENDENT_AFTER / max(dt, SHORTEST_STEP), 1.0)
        gain, velocity_gain = self.variance / total, self.covariance / total
        self.position += error * gain
        self.velocity += error * velocity_gain
        self.velocity_variance -= velocity_gain * self.covariance
        self.covariance *= 1 - gain
        self.variance *= 1 - gain


def log_density(error: complex, variance: float) -> float:
    """Of a round Gaussian in the plane."""
    square = error.real * error.real + error.imag * error.imag
    return -square / (2 * variance) - math.log(2 * math.pi * variance)
