"""What a track's past says about whether it is a person."""

from __future__ import annotations

import math

from hor_classifier.perception.leg_pairing import Candidate

TRACKING_CUES = (
    *("constant", "now", "recent", "lasting", "walked", "gait", "new"),
    *("hidden_recent", "hidden_time"),
)
RECENT, LASTING, REMEMBERED = 0.4, 2.5, 30.0  # s for which each kind of evidence counts
SWAY, STEP = 0.12, 0.4  # m: moving less than the first is standing; the second more is walking
FULL_SWING = 0.1  # m of change in the span across both legs
RESTING = 0.4  # m/s
CONVINCING = 1.0  # log-odds
HELD = 1.0  # log-odds: the least that a sighting of a person who has stopped counts for
SPOT_RADIUS = 0.3  # m


class Evidence:
    """Running means of a track's log-odds, and what its movements add to them."""

    def __init__(self, seen: Candidate) -> None:
        self.now = self.recent = self.lasting = seen.log_odds
        self.age = 0.0  # s up to the last sighting
        self.has_stopped = False
        self._sightings = 1
        self._walked = self._gait = 0.0
        self._span = seen.span
        self._wake = self._spot = seen.position

    def add(
        self, seen: Candidate, position: complex, speed: float, dt: float, grounded: float
    ) -> None:
        """Take a sighting. `grounded` (0 to 1) says how well the robot's own motion is known."""
        self.age += dt
        self._sightings += 1
        now, share = seen.log_odds, 1 / self._sightings
        quick, steady = dt / (dt + RECENT), dt / (dt + 1)
        self.now = now
        self.recent += (quick if quick > share else share) * (now - self.recent)
        self.lasting += max(dt / (dt + LASTING), share) * (now - self.lasting)
        self._walked *= 1 - dt / REMEMBERED
        self._wake += (position - self._wake) * min(steady + 5 * dt * (1 - grounded), 1)
        swing, self._span = (
            abs(seen.span - self._span),
            self._span + quick * (seen.span - self._span),
        )
        self._gait *= 1 - steady

        # The end of a shadow travels too, so only what looks like a person gains by moving.
        if self.recent > -1:
            likeness = min((self.recent + 1) / 2, 1)
            travel = min((abs(position - self._wake) - SWAY) / STEP, 1)
            self._walked = max(self._walked, travel * likeness * min((self._sightings - 1) / 3, 1))
            # Swinging legs show a walker even where the robot's own motion is unknown.
            self._gait += steady * min(swing / FULL_SWING, 1) * likeness * (1 - grounded)

        # Whoever comes to rest is convincing for a moment, as the spot was free just before.
        # Furniture that a track strays onto is not, and so is never held.
        if speed < RESTING and now > 0 and self.recent > CONVINCING and self._walked > 0.5:
            self.has_stopped, self._spot = True, position
        elif self.has_stopped:
            self.has_stopped = abs(position - self._spot) < SPOT_RADIUS
            self._spot += (position - self._spot) * dt / (dt + LASTING)

    def cues(self, hidden_time: float) -> tuple[float, ...]:
        """The values of TRACKING_CUES."""
        now, recent, lasting = self.now, self.recent, self.lasting
        if self.has_stopped:
            now, recent, lasting = max(now, HELD), max(recent, HELD), max(lasting, HELD)
        return (
            *(1.0, now, recent, lasting, self._walked, self._gait),
            math.exp(-self.age / RECENT),
            recent if hidden_time and recent > 0 else 0.0,
            hidden_time,
        )
