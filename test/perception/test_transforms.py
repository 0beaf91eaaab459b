import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation, Slerp

from hor_classifier import InputError, Pose, Scan
from hor_classifier.perception import transforms
from hor_classifier.perception.transforms import Link, Placement, TransformBuffer

SEEDS = st.integers(0, 2**32 - 1)


def anywhere(rng):
    return Placement(*rng.normal(size=3), *Rotation.from_rotvec(rng.normal(size=3)).as_quat())


def matrix(placement):
    result = np.eye(4)
    result[:3, :3], result[:3, 3] = Rotation.from_quat(placement[3:]).as_matrix(), placement[:3]
    return result


def ns(seconds):
    return round(seconds * 1e9)


def drive(buffer, times, speed=1.0):
    for time in times:
        placement = Placement.from_pose(Pose(speed * time, 0, 3 * time))
        buffer.add(Link(ns(time), "odom", "base", placement))


def odometry(buffer, seconds):
    return buffer.odometry(Scan([], 0, 1, stamp_ns=ns(seconds), frame_id="/laser"))


@pytest.fixture
def buffer():
    made = TransformBuffer()
    made.add(Link(0, "/base", "laser", Placement()), static=True)
    return made


@given(SEEDS)
def test_a_lookup_across_the_tree_is_the_product_of_matrices(seed):
    rng, buffer = np.random.default_rng(seed), TransformBuffer()
    links = {name: anywhere(rng) for name in ("ab", "bc", "ad", "de")}
    for (parent, child), placement in links.items():
        buffer.add(Link(0, parent, child, placement), static=True)
    ab, bc, ad, de = map(matrix, links.values())
    assert matrix(buffer.lookup("e", "c", 5)) == pytest.approx(np.linalg.solve(ad @ de, ab @ bc))
    assert buffer.lookup("e", "elsewhere", 5) is None


@given(SEEDS, st.floats(0, 1))
def test_rotations_blend_as_in_scipy(seed, share):
    rng = np.random.default_rng(seed)
    first, second = anywhere(rng), anywhere(rng)
    expected = Slerp([0, 1], Rotation.from_quat([first[3:], second[3:]]))(share).as_matrix()
    assert matrix(first.towards(second, share))[:3, :3] == pytest.approx(expected, abs=1e-9)


@given(st.floats(-3.14, 3.14), st.booleans())
def test_a_level_placement_moves_points_as_its_pose_does(yaw, mirrored):
    placement = Placement.from_pose(pose := Pose(1, 2, yaw, mirrored))
    assert complex(*placement.apply((3, 4, 0))[:2]) == pytest.approx(pose.apply(3 + 4j))
    assert placement.level()[:] == pytest.approx(pose[:])


def test_a_scanner_on_its_side_has_no_odometry(buffer):
    tilted = Placement(0, 0, 0, *Rotation.from_euler("x", 40, degrees=True).as_quat())
    with pytest.raises(InputError, match="tilted"):
        tilted.level()
    buffer.add(Link(ns(1), "odom", "base", tilted))
    assert odometry(buffer, 1) is None


@pytest.mark.parametrize("seconds", [1.0, 1.234, 2.0, 2.2])
def test_steady_motion_is_interpolated_and_carried_on_a_little(buffer, seconds):
    drive(buffer, [*np.arange(1, 1.9, 0.02), 2, 1.95])
    pose = odometry(buffer, seconds)
    assert (pose.x, pose.turn) == pytest.approx((seconds, np.exp(3j * seconds)))
    assert (buffer.lookup("odom", "laser", ns(seconds)) is None) == (seconds > 2)


def test_silent_wheels_give_no_odometry(buffer):
    drive(buffer, [1, 1.1, 5, 5.1])
    assert [odometry(buffer, seconds) for seconds in (0.5, 3, 5.5)] == [None] * 3


@pytest.mark.parametrize("stamp", [0, 1], ids=["zero", "frozen"])
def test_a_scan_whose_stamp_stands_still_gets_the_latest_pose(buffer, stamp):
    for time in (1, 1.1, 1.2):
        drive(buffer, [time])
        assert odometry(buffer, stamp).x == pytest.approx(time)


def test_a_loop_drops_the_moving_links_and_keeps_the_static(buffer):
    drive(buffer, np.arange(1, 5, 0.1))
    drive(buffer, [1.05, 1.15], speed=2)
    assert odometry(buffer, 1.1).x == pytest.approx(2.2)
    assert odometry(buffer, 4) is None


def test_cycles_and_nan_do_no_harm(buffer):
    drive(buffer, [1])
    buffer.add(Link(ns(1), "odom", "base", Placement(math.nan)))
    assert odometry(buffer, 1).x == 1
    buffer.add(Link(ns(1), "laser", "odom", Placement()))
    assert buffer.lookup("nowhere", "laser", ns(1)) is None


def test_memory_is_bounded_and_spares_static_links(buffer):
    for number in range(2 * transforms.MAX_FRAMES):
        buffer.add(Link(ns(1), "odom", f"tag_{number}", Placement()))
    drive(buffer, 1 + np.arange(2 * transforms.MAX_SAMPLES) / 1000)
    assert buffer.lookup("odom", "tag_0", ns(1)) is None
    assert odometry(buffer, 1) is None
    assert odometry(buffer, 8).x == pytest.approx(8)
