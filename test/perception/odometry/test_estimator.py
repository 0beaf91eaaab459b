import numpy as np
import pytest

from hor_classifier import Pose
from hor_classifier.perception.features.extractor import FeatureExtractor
from hor_classifier.perception.features.motion import MOTION_FEATURES
from hor_classifier.perception.settings import Segmentation
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import box, line, post


def drive(edges, poses, scanner=None):
    scanner, rng = scanner or Scanner(), np.random.default_rng(0)
    extractor = FeatureExtractor(Segmentation(), MOTION_FEATURES)
    for step, pose in enumerate(poses):
        ranges = scanner.measure(scanner.cast(pose.inverse().apply(edges))[0], rng)
        seen, _ = extractor.observe(scanner.scan(ranges, step / 10))
    return seen


def test_a_driving_turning_robot_is_followed_and_nothing_seems_to_move():
    edges = np.concatenate([box(9, 7, 2), post(0.06, 3 + 1j), box(1, 0.5, 3 - 2j)])
    poses = [Pose(0.05 * step, 0.01 * step, 0.04 * step) for step in range(40)]
    seen = drive(edges, poses)
    assert seen.odometry.pose[:3] == pytest.approx(poses[-1][:3], abs=0.03)
    assert seen.odometry.confidence == 1
    assert seen.features[:, MOTION_FEATURES.index("was_clear")].max() < 0.1


def test_a_bare_corridor_gives_no_confidence_and_so_no_evidence():
    edges = np.concatenate([line(-60 + 1j, 60 + 1j), line(-60 - 1j, 60 - 1j), post(0.05, 6 + 0.7j)])
    for steps in range(20, 30):
        seen = drive(edges, [Pose(0.08 * step) for step in range(steps)])
        assert seen.odometry.confidence < 0.5
        assert seen.features[:, MOTION_FEATURES.index("was_free")].max() < 0.1


def test_a_plain_room_seen_as_one_ring_shows_the_motion():
    poses = [Pose(0.04 * step - 1, 0, 0.02 * step) for step in range(50)]
    seen = drive(box(6, 5), poses, Scanner(beams=1080, angle_min=-np.pi))
    travelled = poses[0].inverse().compose(poses[-1])
    assert seen.odometry.pose[:3] == pytest.approx(travelled[:3], abs=0.03)
