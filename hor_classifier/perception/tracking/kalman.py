"""A Kalman filter for a person's position and velocity, alike in x and y.

Velocity is a random walk that fades (an Ornstein-Uhlenbeck process), so that someone out of sight
is not expected to walk on for ever.
"""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.clock import MIN_STEP
from hor_classifier.perception.leg_pairing import Body
from hor_classifier.perception.tracking.settings import Tracking

BRISK = 1.5  # m/s
WALKING = 0.6  # m/s from which velocity changes as freely as a walker's
ONE_LEG, WHOLE_BODY = 0.15, 0.3  # m across
# Scans closer together than this see the same phase of a stride, and so share their error.
INDEPENDENT_AFTER = 0.1  # s
STEADY, ON_COURSE = 0.25, 0.06  # the share of people who keep to their course, and its m²
HALF_STEP = 0.2  # s
SHORTEST_STEP = MIN_STEP  # as a C number


class Noise:
    """How uncertain a person's motion is, and a sighting of them."""

    def __init__(self, settings: Tracking) -> None:
        self.persistence = settings.persistence
        self._walking = settings.acceleration
        self._resting = settings.rest_acceleration
        self._whole = settings.noise
        self._per_metre = settings.noise_per_metre
        self._leg = settings.leg_noise
        self._stride = settings.stride_noise
        self.first_speed = settings.first_speed
        self.lasting = settings.lasting_error

    def of_motion(self, speed: float) -> float:
        return self._resting + (self._walking - self._resting) * min(speed / WALKING, 1.0)

    def of_sighting(self, span: float, distance: float, pace: float) -> float:
        """The variance of a body's centre."""
        return self._whole**2 + (self._per_metre * distance) ** 2 + self.of_leg(span, pace)

    def of_leg(self, span: float, pace: float) -> float:
        """The part of that which comes of seeing one leg, which may be half a stride away."""
        return one_leg(span) * (self._leg**2 + (self._stride * pace) ** 2)

    def of_body(self, body: Body, pace: float) -> float:
        lead = body.parts[0]
        return self.of_sighting(body.span, lead.distance, pace)


class KalmanFilter:
    def __init__(self, position: complex, variance: float, speed: float) -> None:
        self.position = position
        self.velocity = 0j
        self.variance = variance
        self.covariance = 0.0
        self.velocity_variance = speed * speed
        self._bias = 0.0  # m²: while one leg hides the other, sightings all err the same way

    def total_variance(self) -> float:
        return self.variance + self._bias

    def log_likelihood(self, error: complex, variance: float) -> float:
        """Of a sighting with its own `variance`, `error` from where it was expected.

        People seldom change pace, and then by much. So however long someone has been out of
        sight, they may well be right on course.
        """
        gaussian = log_density(error, self.total_variance() + variance)
        if self.variance <= ON_COURSE:
            return gaussian
        steady = log_density(error, ON_COURSE + variance)
        return math.log((1 - STEADY) * math.exp(gaussian) + STEADY * math.exp(steady) + 1e-300)

    def pace(self) -> float:
        """The root mean square speed, up to that of a brisk walk."""
        return min(math.sqrt(abs(self.velocity) ** 2 + 2 * self.velocity_variance), BRISK)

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

    def observe(self, body: Body, error: complex, dt: float, noise: Noise) -> None:
        pace = self.pace()
        bias = noise.lasting * noise.of_leg(body.span, pace)
        self._bias += (bias - self._bias) * dt / (dt + HALF_STEP)
        self.correct(error, noise.of_body(body, pace), dt)

    def correct(self, error: complex, variance: float, dt: float) -> None:
        """Take a sighting that lies `error` from where it was expected, `dt` after the last."""
        total = self.variance + variance * max(INDEPENDENT_AFTER / max(dt, SHORTEST_STEP), 1.0)
        gain, velocity_gain = self.variance / total, self.covariance / total
        self.position += error * gain
        self.velocity += error * velocity_gain
        self.velocity_variance -= velocity_gain * self.covariance
        self.covariance *= 1 - gain
        self.variance *= 1 - gain


def one_leg(span: float) -> float:
    """0 to 1, that a body of this span is one leg alone."""
    return geometry.ramp(span, WHOLE_BODY, ONE_LEG)


def log_density(error: complex, variance: float) -> float:
    """Of a round Gaussian in the plane."""
    square = error.real * error.real + error.imag * error.imag
    return -square / (2 * variance) - math.log(2 * math.pi * variance)
