"""One thing over time: where it is, whether it is still there, and what it has been like."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.leg_pairing import Body, Scorecard
from hor_classifier.perception.tracking.kalman import KalmanFilter

RECENT, LASTING, LIFELONG = 0.4, 2.5, 15.0  # s over which evidence is averaged
LONGEST_SIGHTING = 0.3  # s: the most that one scan counts for, however long since the last
LEAST, MOST = -6.0, 8.0  # log-odds: beyond these, all sightings look alike
PACE = 0.25  # m: moving this far from the last footprint is a step, and less is swaying
FEW_STEPS, MANY_STEPS = 0.8, 4.0  # m of walking over which it is believed, and then averaged
FULL_SWING = 0.08  # m by which swinging legs change a body's span
HEADING_SPEED = 0.35  # m/s: at a crawl, the direction of travel is noise
CLOSE = 0.8  # m between the centres of two people


class Mean:
    """A running mean that forgets, and starts as a plain one."""

    def __init__(self, span: float) -> None:
        self._span = span
        self.value = self.weight = 0.0

    def add(self, value: float, weight: float) -> None:
        if weight > 0:
            self.weight = min(self.weight, self._span) + weight
            self.value += (value - self.value) * weight / self.weight


class Track:
    def __init__(self, number: int, kalman: KalmanFilter) -> None:
        self.id, self.kalman = number, kalman
        self.existence = 1.0
        self.score = self.belief = 0.0  # that it is a person if it exists: log-odds and probability
        self.was_believed = False
        self.age = self.unseen = 0.0  # s since it was first seen, and last
        self.body: Body | None = None  # in the present scan
        self._footprint = self.kalman.position
        self.heading = 0j  # a unit vector, once it has walked
        self.walked = 0.0  # 0 for what has stayed in place, rising to 1 within a few steps
        self.crowding = 0.0
        self._now = self._travel = self._distance = self._grounded = 0.0
        self._recent, self._lasting, self._lifelong = Mean(RECENT), Mean(LASTING), Mean(LIFELONG)
        self._span, self._swing, self._flicker = Mean(RECENT), Mean(LASTING), Mean(LASTING)
        self._walking, self._gait = Mean(MANY_STEPS), Mean(MANY_STEPS)
        self._crowded, self.staticness = Mean(LASTING), Mean(LASTING)
        self._paired, self._fit = Mean(LASTING), Mean(LASTING)

    def see(self, body: Body, dt: float, grounded: float, fit: float) -> None:
        """Take a sighting. `grounded`, 0 to 1, is how well the robot's own motion is known."""
        dt = min(dt, LONGEST_SIGHTING)
        self.body, self.existence, self.unseen = body, 1.0, 0.0
        self._now = geometry.clip(body.log_odds, LEAST, MOST)
        self._recent.add(self._now, dt)
        self._lasting.add(self._now, dt)
        self._lifelong.add(self._now, dt)
        self._flicker.add(0.0, dt)
        self._crowded.add(max(1 - self.crowding / CLOSE, 0.0), dt)
        self._paired.add(1.0 if len(body.parts) > 1 else 0.0, dt)
        self._fit.add(fit, dt)
        static = 1.0
        for part in body.parts:
            static = min(static, part.staticness)
            self._distance = part.distance
        self.staticness.add(static, dt)
        self._grounded = grounded

        swing = (
            min(abs(body.span - self._span.value) / FULL_SWING, 1.0) if self._span.weight else 0.0
        )
        self._span.add(body.span, dt)
        self._swing.add(swing, dt)
        speed = abs(self.kalman.velocity)
        moved = max(speed - HEADING_SPEED / 2, 0.0) * dt * (1 - static)
        self._walking.add(self._now, moved)
        self._gait.add(swing, moved)
        step = abs(self.kalman.position - self._footprint)
        if step > PACE:
            self._footprint = self.kalman.position
            self._travel += min(step, 2 * PACE) * grounded * (1 - static)
            self.walked = 1 - math.exp(-self._travel / FEW_STEPS)
        if speed > HEADING_SPEED and step > 0:
            self.heading = self.kalman.velocity * (1 / speed)

    def looks(self) -> float:
        return max(self._recent.value, self._lasting.value)

    def miss(self, visibility: float, dt: float) -> None:
        self._flicker.add(1.0, dt * visibility)

    def succeed(self, lost: "Track") -> None:
        """Go on as someone who was lost."""
        self.id, self.age = lost.id, lost.age
        if self.heading == 0:
            self.heading = lost.heading

    def judge(self, card: Scorecard) -> None:
        self.describe(card)
        self.score = card.total
        self.belief = 1 / (1 + math.exp(-geometry.clip(self.score, -50, 50)))

    def describe(self, card: Scorecard) -> None:
        """Write the cues of TrackWeights."""
        walked = self.walked
        card.start()
        card.add(1.0)
        card.add(self._now)
        card.add(self._recent.value)
        card.add(self._lasting.value)
        card.add(math.exp(-self._lifelong.weight / RECENT))
        card.add(walked)
        card.add(walked * self._walking.value)
        card.add(walked * max(self._walking.value - self._recent.value, 0.0))
        card.add(walked * self._gait.value)
        card.add(walked * max(1 - self._gait.value * 3, 0.0))
        card.add(self._swing.value * (1 - self._grounded))
        card.add(self.staticness.value)
        card.add(self.staticness.value * walked)
        card.add(self._flicker.value)
        card.add(self._crowded.value)
        card.add(self.unseen)
        card.add(1.0 if self.unseen > 0 else 0.0)
        card.add(self._lifelong.value)
        card.add(min(abs(self.kalman.velocity), 1.5))
        card.add(self._distance)
        card.add(self._span.value)
        card.add(self._paired.value)
        card.add(min(self._lifelong.weight, 10.0))
        card.add(min(self._travel, 5.0))
        card.add(self._grounded)
        card.add(self._fit.value)

    def log_odds(self) -> float:
        """Of existing and being a person."""
        if self.existence == 1:
            return self.score
        probability = max(self.existence * self.belief, 1e-300)
        return math.log(probability / (1 - probability))
