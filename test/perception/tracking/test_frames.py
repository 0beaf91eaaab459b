import numpy as np
import pytest

from hor_classifier import Observation, Pose
from hor_classifier.perception.observation import Odometry
from hor_classifier.perception.tracking.frames import Ground


def locate(ground, scanner, time, x, confidence=1.0):
    odometry = Odometry(Pose(x), confidence)
    seen = Observation(np.zeros(0), (), np.zeros((0, 0)), round(time * 1e9), scanner, odometry)
    return ground.locate(seen, scanner, time, Pose()).x


def test_a_second_scanner_takes_over_without_a_jump():
    ground = Ground()
    for time in np.arange(0, 4, 0.1):
        if time < 1:
            locate(ground, "front", time, time)
        x = locate(ground, "rear", time + 0.05, 7 + time + 0.05)
    assert x == pytest.approx(3.95)


def test_a_blind_scanner_yields_to_one_that_sees_the_motion():
    ground = Ground()
    for time in np.arange(0, 4, 0.1):
        locate(ground, "front", time, 0.0, confidence=0.0)
        x = locate(ground, "rear", time + 0.05, time)
    assert x == pytest.approx(3.9)


def test_stamps_in_a_burst_give_no_wild_speed():
    ground = Ground()
    locate(ground, "front", 1.0, 0.0)
    locate(ground, "front", 1.0001, 0.02)
    assert locate(ground, "rear", 1.05, 0.0) < 0.1


def test_a_mount_that_differs_by_rounding_is_no_fixed_frame():
    ground = Ground()
    for step in range(5):
        seen = Observation(np.zeros(0), (), np.zeros((0, 0)), odometry=Odometry(Pose(), 0.3))
        ground.locate(seen, "front", step / 10, Pose(0.3, 0, 0.7 + step * 1e-16))
    assert ground.confidence == 0.3
    ground.locate(seen, "front", 0.5, Pose(0.35, 0, 0.7))
    assert ground.confidence == 1
