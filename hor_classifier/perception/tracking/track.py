"""One thing over time: where it is, whether it is still there, and whether it is a person."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.leg_pairing import Body, Scorecard
from hor_classifier.perception.tracking.evidence import Evidence
from hor_classifier.perception.tracking.existence import View
from hor_classifier.perception.tracking.kalman import KalmanFilter

HEADING_SPEED = 0.35  # m/s: at a crawl, the direction of travel is noise
NEAR = 0.5  # m: a report further than this from a person is of no use
SUREST = 50.0  # log-odds: keeps the exponential finite


class Track:
    def __init__(self, number: int, kalman: KalmanFilter, evidence: Evidence) -> None:
        self.id, self.kalman, self.evidence = number, kalman, evidence
        self.body: Body | None = None  # in the present scan
        self.view = View()  # of its expected place, likewise
        self.age = self.unseen = 0.0  # s since it was first seen, and last
        self.heading = 0j  # a unit vector, once it has walked
        self.existence = 1.0
        self.score = 0.0  # the log-odds that it is a person, if it exists
        self.belief = 0.0  # the same as a probability, when it was last seen
        self.was_believed = False

    def see(self, body: Body, jump: float, dt: float) -> None:
        """Take a sighting, which the Kalman filter has had, `dt` after the last."""
        self.body, self.existence, self.unseen = body, 1.0, 0.0
        speed = abs(self.kalman.velocity)
        self.evidence.add_sighting(body, self.kalman.position, speed, jump, dt)
        if speed > HEADING_SPEED:
            self.heading = self.kalman.velocity * (1 / speed)

    def looseness(self) -> float:
        """0 to 1, that it may be a person: it looks like one, or is at least not fixed."""
        return max(self.belief, 1 - self.evidence.staticness.value)

    def succeed(self, other: "Track") -> None:
        """Go on as the person that another track was, which ends."""
        self.id, self.age, self.was_believed, other.existence = other.id, other.age, True, 0.0
        if self.heading == 0:
            self.heading = other.heading

    def judge(self, card: Scorecard) -> None:
        self.evidence.describe(self.unseen, card)
        self.score = card.total
        if self.body is not None:
            self.belief = _probability(self.score)

    def log_odds(self) -> float:
        """Of being a person who exists, and is still near the place where they are expected."""
        if self.body is not None:
            return self.score
        is_near = 1 - math.exp(-(NEAR**2) / (2 * self.kalman.variance))
        probability = min(self.existence * is_near * _probability(self.score), 1 - 1e-9)
        return math.log(probability / (1 - probability))


def _probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-geometry.clip(log_odds, -SUREST, SUREST)))
