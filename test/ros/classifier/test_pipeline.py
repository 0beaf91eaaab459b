import math
import time
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

pytest.importorskip("rclpy")

from diagnostic_msgs.msg import DiagnosticStatus
from rclpy.serialization import deserialize_message
from sensor_msgs.msg import LaserScan, PointCloud2

from hor_classifier import Detector
from hor_classifier.perception.cloud import cloud_from_observation, read_cloud
from hor_classifier.recordings import read_scans
from hor_classifier.ros.classifier.cdr import encode_cloud
from hor_classifier.ros.client import scan_message


def test_every_scan_gets_the_detectors_posteriors(start_node, scans, expect, assert_posteriors):
    node = start_node()
    heard = node.listen("posteriors")
    node.play(scans, heard)
    status = node.diagnose()
    assert_posteriors(heard, expect(scans))
    assert read_cloud(heard[0]).dtype.names == (
        "x",
        "y",
        "z",
        "p_person",
        "p_non_person",
        "log_odds",
    )
    assert (status["processed"], status["dropped"]) == (str(len(scans)), "0")


def test_a_real_recording(start_node, shared_data, expect, assert_posteriors):
    scans = list(islice(read_scans(shared_data / "validation" / "hallway_1"), 300))
    node = start_node()
    assert_posteriors(node.play(scans, node.listen("posteriors")), expect(scans))


def test_a_second_node_on_the_features_gives_the_same_posteriors(
    start_node, scans, expect, assert_posteriors
):
    first = start_node()
    features = f"{first.client.get_namespace()}/hor_classifier/features"
    second = start_node(input="features", features_topic=features)
    outputs = f"{second.client.get_namespace()}/hor_classifier"
    tracks = [first.listen("tracks"), first.client.listen(f"{outputs}/tracks", PointCloud2)]
    posteriors = first.client.listen(f"{outputs}/posteriors", PointCloud2)

    def are_connected():
        first.client.scanner.publish(scan_message(replace(scans[0], ranges=[], frame_id="hello")))
        time.sleep(0.05)
        return posteriors and tracks[1]

    def answers(heard):
        return [cloud for cloud in heard if cloud.header.frame_id != "hello"]

    first.client.wait(are_connected, "the second node")
    first.play(scans, tracks[0])
    first.client.wait(
        lambda: all(len(answers(heard)) == len(scans) for heard in [posteriors, *tracks]),
        "the rest",
    )
    assert_posteriors(answers(posteriors), expect(scans))
    # Without the scan, the second tracker does not know what is hidden.
    detector = Detector.load()
    for cloud, result in zip(answers(tracks[1]), expect(scans), strict=True):
        people = detector.classify(replace(result.observation, image=None)).people
        log_odds = people.log_odds[people.probability >= 0.5]
        np.testing.assert_allclose(read_cloud(cloud)["log_odds"], log_odds, atol=1e-3)
    assert len(log_odds)


def test_odd_scans_are_answered_as_usual(start_node, scans, expect, assert_posteriors):
    scan = replace(scans[0], frame_id="/laser")
    blind = np.resize([np.nan, np.inf, -np.inf, 0, scan.range_max, 1e9], 600)
    turned = scan.angle_min + scan.angle_increment * (len(scan.ranges) - 1)
    odd = [
        replace(scan, ranges=[]),
        replace(scan, ranges=blind, range_min=0.0),
        replace(scan, ranges=[np.nan, 2.0, np.nan]),
        replace(scan, ranges=scan.ranges[:-8]),
        replace(
            scan, ranges=scan.ranges[::-1], angle_min=turned, angle_increment=-scan.angle_increment
        ),
    ]
    node = start_node()
    heard = node.play(odd, node.listen("posteriors"))
    assert_posteriors(heard, expect(odd))
    assert [cloud.width for cloud in heard[:2]] == [0, 0]
    assert "Warning" not in node.log


def test_a_looping_bag_starts_afresh(start_node, scans, expect, assert_posteriors):
    node = start_node(use_sim_time=True)
    assert_posteriors(node.play(scans * 2, node.listen("posteriors")), expect(scans) * 2)


def test_two_scanners_on_one_topic_keep_their_own_history(
    start_node, scans, expect, assert_posteriors
):
    rear = [
        replace(
            scan, ranges=scan.ranges[::-1], frame_id="rear", stamp_ns=scan.stamp_ns - 130_000_000
        )
        for scan in scans
    ]
    node = start_node()
    heard = node.listen("posteriors")
    node.client.connect(node.client.scanner)
    for count, pair in enumerate(zip(scans, rear, strict=True), 1):
        for scan in pair:
            node.client.scanner.publish(scan_message(scan))
        node.client.wait(lambda count=count: len(heard) == 2 * count, "both answers")
    assert_posteriors(heard[::2], expect(scans))
    assert_posteriors(heard[1::2], expect(rear))


def test_no_scan_spoils_the_next(local_node, scans, expect, assert_posteriors, capfd):
    client, heard = local_node.client, local_node.listen("posteriors")
    faults = [{"ranges": np.ones(10**6)}, {"angle_increment": math.nan}, {"angle_increment": 0.0}]
    client.connect(client.scanner)
    for scan, fault in zip(scans[:9], faults * 3, strict=True):
        client.scanner.publish(scan_message(replace(scan, **fault)))
        client.ask(client.scanner, scan_message(scan), heard)
    assert_posteriors(heard, expect(scans[:9]))
    (warning,) = [line for line in capfd.readouterr().err.splitlines() if "rejected" in line]
    assert "1,000,000 beams" in warning


def test_endless_frame_names_spoil_nothing(start_node, scans, expect, assert_posteriors):
    node = start_node()
    heard = node.listen("posteriors")
    node.play([replace(scans[0], frame_id=f"frame_{number}") for number in range(300)], heard)
    assert_posteriors(node.play(scans[:5], heard), expect(scans[:5]))


def test_features_are_matched_by_name_in_any_layout(start_node, scans, expect, assert_posteriors):
    (result,) = expect(scans[:1], "single_scan")
    cloud = cloud_from_observation(result.observation)

    def cloud_message(points):
        encoded = encode_cloud(scans[0].stamp_ns, scans[0].frame_id, points)
        return deserialize_message(encoded, PointCloud2)

    names = ["extra", *reversed(cloud.dtype.names)]
    layout = {"names": names, "formats": [">f8"] * len(names), "itemsize": 11 * len(names)}
    odd = np.zeros(len(cloud), np.dtype(layout | {"offsets": range(3, 11 * len(names), 11)}))
    for name in cloud.dtype.names:
        odd[name] = cloud[name]
    usable, cut = cloud_message(odd), cloud_message(cloud)
    usable.is_bigendian = True
    cut.width += 1
    lacking = cloud_message(cloud[list(cloud.dtype.names[:-1])])

    node = start_node(input="features", model_file="single_scan")
    heard, publisher = node.listen("posteriors"), node.publisher("features", PointCloud2)
    publisher.publish(lacking)
    # Only the first rejection of a burst is logged.
    node.client.wait(lambda: "rejected" in node.log, "the rejection")
    for malformed in cut, PointCloud2():
        publisher.publish(malformed)
    assert_posteriors([node.client.ask(publisher, usable, heard)], [result])
    assert node.diagnose()["rejected"] == "3"
    assert cloud.dtype.names[-1] in node.log


def test_a_node_that_falls_behind_skips_to_each_frames_newest(local_node, scans, monkeypatch):
    detect = Detector.detect
    monkeypatch.setattr(Detector, "detect", lambda *given: time.sleep(0.02) or detect(*given))
    heard = local_node.listen("posteriors")
    local_node.play(scans[:10], heard)
    burst = [scan_message(replace(scan, frame_id=frame)) for scan in scans for frame in "ab"]
    for message in burst:
        local_node.client.scanner.publish(message)
    status = local_node.diagnose(lambda status: status["dropped"] != "0")
    local_node.client.wait(lambda: len(heard) >= 12, "the newest scans")
    assert [cloud.header for cloud in heard[10:]] == [message.header for message in burst[-2:]]
    assert int(status["dropped"]) == len(burst) - 2
    assert "falling behind" in status["message"]


def test_a_silent_input_is_reported_with_the_topics_that_exist(start_node):
    node = start_node(scan_topics=["front", "scan"], use_sim_time=True)
    namespace = node.client.get_namespace()
    status = node.diagnose(lambda status: status["level"] == DiagnosticStatus.ERROR)
    waiting, existing = status["message"].split(";")
    assert f"{namespace}/front" in waiting
    assert f"{namespace}/scan" in existing
    assert "/front" not in existing
    assert "scan_without_people" not in existing
    assert status["message"] in node.log


def test_a_3d_lidar_is_pointed_to_pointcloud_to_laserscan(start_node):
    node = start_node(scan_topics="points")
    node.client.create_publisher(PointCloud2, "points", 1)
    message = node.diagnose(lambda status: status["level"] == DiagnosticStatus.ERROR)["message"]
    scans, _, clouds = message.partition("that exist:")[2].partition("PointCloud2 on")
    assert "/points" not in scans
    assert f"{node.client.get_namespace()}/points, make a scan with pointcloud_to_laser" in clouds
    assert "tracks" not in clouds


def test_two_topics_with_one_frame_keep_their_own_history(
    start_node, scans, expect, assert_posteriors
):
    mirrored = [replace(scan, ranges=scan.ranges[::-1]) for scan in scans]
    node = start_node(scan_topics=["scan", "rear"])
    heard, rear = node.listen("posteriors"), node.publisher("rear", LaserScan)
    node.client.connect(node.client.scanner)
    for scan, other in zip(scans, mirrored, strict=True):
        node.client.ask(node.client.scanner, scan_message(scan), heard)
        node.client.ask(rear, scan_message(other), heard)
    assert_posteriors(heard[::2], expect(scans))
    assert_posteriors(heard[1::2], expect(mirrored))


def test_scans_without_stamps_are_timed_by_their_arrival_and_that_is_said_once(start_node, walkers):
    node = start_node()
    tracks = node.listen("tracks")
    node.client.connect(node.client.scanner)
    began = time.monotonic()
    for number, frame in enumerate(walkers(2.5, lambda t: complex(2, t - 1.5))):
        time.sleep(max(began + number / 10 - time.monotonic(), 0))
        node.client.ask(node.client.scanner, scan_message(replace(frame.scan, stamp_ns=0)), tracks)
    (person,) = read_cloud(tracks[-1])
    assert (person["age"] > 2, person["vy"]) == (True, pytest.approx(1, abs=0.4))
    assert "stamps are 0" in node.diagnose()["notices"]
    assert node.log.count("stamps are 0") == 1
