import math
import time
from dataclasses import replace

import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticArray

pytest.importorskip("rclpy")
pytest.importorskip("tf2_msgs")

from geometry_msgs.msg import Quaternion, TransformStamped
from hypothesis import given
from hypothesis import strategies as st
from nav_msgs.msg import OccupancyGrid
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.time import Time
from sensor_msgs.msg import LaserScan
from tf2_msgs.msg import TFMessage

from hor_classifier import Detector
from hor_classifier.perception.cloud import read_cloud
from hor_classifier.perception.scan import stamp_of
from hor_classifier.perception.transforms import TransformBuffer, links_in
from hor_classifier.ros.client import scan_message
from hor_classifier.simulation.shapes import NOTHING

LATCHED = QoSProfile(depth=10, durability=DurabilityPolicy.TRANSIENT_LOCAL)
LEVEL = Quaternion()
QUARTER_TURN = Quaternion(z=math.sqrt(0.5), w=math.sqrt(0.5))
UPSIDE_DOWN = Quaternion(x=1.0, w=0.0)


@pytest.fixture
def start_in_odom(start_node):
    def start(**parameters):
        defaults = {"target_frame": "odom", "model_file": "single_scan", "transform_timeout": 2}
        return start_node(**defaults | parameters)

    return start


def transform(child, x=0.0, rotation=LEVEL, stamp_ns=0, parent="odom"):
    stamped = TransformStamped(child_frame_id=child)
    stamped.header.frame_id = parent
    stamped.header.stamp.sec, stamped.header.stamp.nanosec = divmod(stamp_ns, 10**9)
    stamped.transform.translation.x, stamped.transform.rotation = x, rotation
    return stamped


def fix(node, *transforms):
    node.publisher("tf_static", TFMessage, LATCHED).publish(TFMessage(transforms=transforms))


def places(cloud):
    points = read_cloud(cloud)
    return points["x"] + 1j * points["y"]


def people_of(result):
    people = result.people.position[result.people.probability >= 0.5]
    assert len(people)
    return people


@pytest.mark.parametrize(
    ("rotation", "turn"), [(QUARTER_TURN, lambda p: 1j * p), (UPSIDE_DOWN, np.conjugate)]
)
def test_people_move_to_the_target_frame_and_posteriors_stay(
    start_in_odom, scans, expect, assert_posteriors, rotation, turn
):
    scans = [replace(scans[-1], frame_id="/laser")]
    node = start_in_odom()
    fix(node, transform("laser", 2.0, rotation))
    posteriors, rings = node.listen("posteriors"), node.listen("people_cloud")
    (tracks,) = node.play(scans, node.listen("tracks"))
    node.client.wait(lambda: posteriors and rings, "the other outputs")
    (result,) = expect(scans, "single_scan")
    assert (tracks.header.frame_id, stamp_of(tracks)) == ("odom", scans[0].stamp_ns)
    assert places(tracks) == pytest.approx(2 + turn(people_of(result)), abs=1e-4)
    assert set(read_cloud(rings[0])["z"]) == {0.25}
    assert_posteriors(posteriors, [result])


def test_a_late_transform_is_awaited_and_static_ones_outlast_a_loop(start_in_odom, scans, expect):
    node = start_in_odom()
    fix(node, transform("laser", parent="base"))
    tracks, tf = node.listen("tracks"), node.publisher("tf", TFMessage)
    node.client.connect(node.client.scanner)
    people = people_of(expect(scans[-1:], "single_scan")[0])
    for count, second in enumerate([100, 200, 50]):
        stamp = second * 10**9
        node.client.scanner.publish(scan_message(replace(scans[-1], stamp_ns=stamp)))
        assert node.set(prior=0).successful  # It waits without blocking.
        assert len(tracks) == count
        around = [transform("base", x, stamp_ns=stamp + int(x - 1) * 10**8) for x in (0.0, 2.0)]
        heard = node.client.ask(tf, TFMessage(transforms=around), tracks)
        assert places(heard) == pytest.approx(1 + people, abs=1e-4)


@pytest.mark.parametrize(
    ("frame", "reason"), [("unknown", "does not exist"), ("sideways", "tilted"), ("", "empty")]
)
def test_a_missing_transform_is_reported_and_not_guessed(start_in_odom, scans, frame, reason):
    node = start_in_odom(transform_timeout=0.05)
    fix(node, transform("sideways", rotation=Quaternion(x=math.sqrt(0.5), w=math.sqrt(0.5))))
    tracks = node.listen("tracks")
    node.play([replace(scan, frame_id=frame) for scan in scans[:5]], node.listen("posteriors"))
    assert not tracks
    assert node.log.count("no usable transform") == 1
    assert reason in node.log


def test_two_scanners_see_one_person_who_keeps_their_id(start_in_odom, scans):
    """The rear scanner is the front one upside down, and takes over from it."""
    node = start_in_odom(model_file="default", scan_topics=["scan", "rear"])
    fix(node, transform("laser"), transform("rear", rotation=UPSIDE_DOWN))
    tracks, rear = node.listen("tracks"), node.publisher("rear", LaserScan)
    alone = read_cloud(node.play(scans[:25], tracks)[-1])
    for number, scan in enumerate(scans[25:30]):
        if number < 3:
            node.client.ask(node.client.scanner, scan_message(scan), tracks)
        last = scan.angle_min + scan.angle_increment * (len(scan.ranges) - 1)
        flipped = replace(scan, ranges=scan.ranges[::-1], angle_min=-last, frame_id="rear")
        node.client.ask(rear, scan_message(flipped), tracks)
    surest = alone[alone["probability"].argmax()]
    for cloud in tracks[25:]:
        (place,) = places(cloud)[read_cloud(cloud)["id"] == surest["id"]]
        assert np.count_nonzero(np.abs(places(cloud) - place) < 0.2) == 1


def test_a_mapped_obstacle_counts_against_a_person(start_in_odom, scans):
    node = start_in_odom(map_topic="map", min_probability=0)
    fix(node, transform("laser"), transform("odom", 10.0, QUARTER_TURN, parent="map"))
    heard = node.listen("tracks")
    (before,) = map(read_cloud, node.play(scans[-1:], heard))
    assert "no map has come" in node.log

    person = before[before["log_odds"].argmax()]
    grid = OccupancyGrid(data=[100] * 400)
    grid.header.frame_id = "map"
    grid.info.resolution, grid.info.width, grid.info.height = 0.05, 20, 20
    corner = grid.info.origin.position
    corner.x, corner.y = float(10 - person["y"] - 0.5), float(person["x"] - 0.5)
    node.publisher("map", OccupancyGrid, LATCHED).publish(grid)
    (cloud,) = node.play(scans[-1:], heard)
    is_near = np.abs(places(cloud) - complex(person["x"], person["y"])) < 0.4
    assert (read_cloud(cloud)["log_odds"][is_near] < person["log_odds"] - 1).all()
    assert np.isin(read_cloud(cloud)["log_odds"], before["log_odds"]).any()


def test_odometry_comes_only_from_what_was_received_before_each_scan(
    local_node, scans, monkeypatch
):
    """The node reads nothing until all is sent. The robot is at x = t², and its wheels lag."""
    used, detect = [], Detector.detect
    monkeypatch.setattr(Detector, "detect", lambda *given: used.append(given[3]) or detect(*given))
    client, heard = local_node.client, local_node.listen("posteriors")
    tf = local_node.publisher("tf", TFMessage, 100)
    client.connect(client.scanner)
    for tenth in range(1, 10):
        client.scanner.publish(scan_message(replace(scans[0], stamp_ns=(100 + tenth) * 10**8)))
        if tenth < 5:
            link = transform("laser", (tenth / 10) ** 2, stamp_ns=(100 + tenth) * 10**8)
            tf.publish(TFMessage(transforms=[link]))
    client.wait(lambda: len(heard) == 9, "every answer, with or without odometry")
    # None yet; held; carried on at the last speed; too old.
    expected = [None, 0.01, 0.07, 0.14, 0.16 + 0.1 * 0.7, 0.16 + 0.2 * 0.6, None, None, None]
    assert [pose and pose.x for pose in used] == pytest.approx(expected)


@pytest.mark.parametrize("odom_frame", ["odom", "absent"])
def test_on_open_ground_only_wheels_tell_the_speed_of_someone_followed(
    start_node, walkers, odom_frame
):
    node = start_node(target_frame="base", odom_frame=odom_frame, min_probability=0.1)
    fix(node, transform("laser", parent="base"))
    tracks, tf = node.listen("tracks"), node.publisher("tf", TFMessage)
    node.client.connect(node.client.scanner)
    frames = walkers(600, lambda t: complex(t + 2), speed=1.0, room=NOTHING)

    def drive():
        frame = next(frames)
        link = transform("base", frame.odometry.x, stamp_ns=frame.scan.stamp_ns)
        tf.publish(TFMessage(transforms=[link]))
        return node.client.ask(node.client.scanner, scan_message(frame.scan), tracks)

    (person,) = read_cloud([drive() for _ in range(40)][-1])
    reports = node.client.listen("diagnostics", DiagnosticArray)
    while len(reports) < 2:
        drive()
        time.sleep(0.05)
    (status,) = reports[-1].status
    known = {each.key: each.value for each in status.values}["own motion known (%)"]
    if odom_frame == "odom":
        assert person["vx"] == pytest.approx(1, abs=0.2)
        assert (person["velocity_variance"] < 0.2, known, status.message) == (
            True,
            "100",
            "running",
        )
    else:
        assert (person["velocity_variance"] > 0.25, known) == (True, "0")
        assert "own motion is unknown" in status.message


NUMBERS = st.floats(-1, 1)
PLACEMENTS = st.tuples(*[NUMBERS] * 6, st.floats(0.1, 1))


@given(st.lists(PLACEMENTS, min_size=6, max_size=6), st.floats(0, 1), st.permutations("oblcm"))
def test_lookups_are_those_of_tf2(placements, share, frames):
    theirs, ours = pytest.importorskip("tf2_ros").Buffer(), TransformBuffer()
    links = [
        ("o", "b", 1),
        ("o", "b", 5),
        ("m", "o", 1),
        ("m", "o", 2),
        ("b", "l", 0),
        ("b", "c", 0),
    ]
    for (parent, child, second), (x, y, z, *turn) in zip(links, placements, strict=True):
        rotation = Quaternion(**dict(zip("xyzw", turn / np.linalg.norm(turn), strict=True)))
        stamped = transform(child, x, rotation, second * 10**9, parent)
        stamped.transform.translation.y, stamped.transform.translation.z = y, z
        (theirs.set_transform if second else theirs.set_transform_static)(stamped, "test")
        ours.add(*links_in(TFMessage(transforms=[stamped])), static=not second)
    stamp_ns = round((1 + share) * 1e9)
    found = theirs.lookup_transform_core(*frames[:2], Time(nanoseconds=stamp_ns))
    (expected,) = links_in(TFMessage(transforms=[found]))
    placement = ours.lookup(*frames[:2], stamp_ns)
    assert placement.apply((1, 2, 3)) == pytest.approx(
        expected.placement.apply((1, 2, 3)), abs=1e-6
    )
