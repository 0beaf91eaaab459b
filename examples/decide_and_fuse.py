"""Choose a threshold from costs, and fuse the laser's log-odds with a camera's."""

import math

from hor_classifier import Detector, Scan
from hor_classifier.simulation.scenes import simulate

COST_OF_MISS, COST_OF_FALSE_ALARM = 9.0, 1.0
# A camera detector that fires on 80% of people and on 5% of everything else.
CAMERA_HIT_RATE, CAMERA_FALSE_RATE = 0.80, 0.05


def min_probability(cost_of_miss: float, cost_of_false_alarm: float) -> float:
    """Above this probability, reporting a person has the lower expected cost."""
    return cost_of_false_alarm / (cost_of_false_alarm + cost_of_miss)


def fuse(laser_log_odds: float, camera_fired: bool) -> float:
    """The probability of a person. The laser's log-odds hold the prior, so the camera adds none."""
    if camera_fired:
        likelihood_ratio = CAMERA_HIT_RATE / CAMERA_FALSE_RATE
    else:
        likelihood_ratio = (1 - CAMERA_HIT_RATE) / (1 - CAMERA_FALSE_RATE)
    return 1 / (1 + math.exp(-laser_log_odds) / likelihood_ratio)


def main() -> None:
    threshold = min_probability(COST_OF_MISS, COST_OF_FALSE_ALARM)
    print(f"min_probability: {threshold:.2f}")
    detector = Detector.load()
    for frame in simulate(seed=1, seconds=2.0, people=5):
        if isinstance(frame.scan, Scan):
            people = detector.detect(frame.scan).people
    for index in (people.probability > threshold).nonzero()[0]:
        log_odds = people.log_odds[index]
        print(
            f"({people.x[index]:5.2f}, {people.y[index]:5.2f})  "
            f"laser {people.probability[index]:.3f}  "
            f"camera agrees {fuse(log_odds, True):.3f}  camera silent {fuse(log_odds, False):.3f}"
        )


if __name__ == "__main__":
    main()
