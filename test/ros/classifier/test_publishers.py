import math
from dataclasses import replace
from importlib.util import find_spec

import numpy as np
import pytest

pytest.importorskip("rclpy")

from geometry_msgs.msg import PoseArray
from sensor_msgs.msg import LaserScan
from visualization_msgs.msg import Marker, MarkerArray

from hor_classifier import Model
from hor_classifier.perception.cloud import read_cloud
from hor_classifier.ros.classifier.messages import TRACK_FIELDS


def chosen(result, name):
    return getattr(result.people, name)[result.people.probability >= 0.5]


def test_people_and_tracks_are_the_detectors(start_node, scans, expect):
    node = start_node()
    poses, tracks = node.listen("people", PoseArray), node.listen("tracks")
    node.play(scans, tracks)
    node.client.wait(lambda: len(poses) == len(scans), "the people")
    assert any(array.poses for array in poses)
    for array, cloud, result in zip(poses, tracks, expect(scans), strict=True):
        places = [complex(pose.position.x, pose.position.y) for pose in array.poses]
        yaws = [2 * math.atan2(pose.orientation.z, pose.orientation.w) for pose in array.poses]
        assert array.header == cloud.header
        assert places == pytest.approx(chosen(result, "position"))
        assert yaws == pytest.approx(np.nan_to_num(chosen(result, "yaw")))
        points = read_cloud(cloud)
        assert points["id"].tolist() == chosen(result, "id").tolist()
        for name in "x", "y", "probability", "log_odds", "vx", "vy", *TRACK_FIELDS[-4:]:
            assert points[name] == pytest.approx(chosen(result, name), abs=1e-5, nan_ok=True)
        assert points["cov_xx"] == pytest.approx(chosen(result, "variance"))


def test_the_people_cloud_reaches_the_collision_monitor_from_any_height(start_node, scans, expect):
    node = start_node()
    scans = [replace(scans[0], ranges=[], frame_id="blind"), *scans]
    clouds = node.play(scans, node.listen("people_cloud"))
    assert clouds[0].width == 0 < clouds[-1].width
    points = read_cloud(clouds[-1])
    for person in chosen(expect(scans)[-1], "position"):
        heights = points["z"][np.abs(points["x"] + 1j * points["y"] - person) < 0.3]
        for scanner_height in np.arange(0.0, 1.1, 0.05):
            above_floor = scanner_height + heights
            assert np.count_nonzero((above_floor >= 0.05) & (above_floor <= 0.5)) >= 4


def test_only_peoples_beams_leave_the_scan(start_node, scans, expect):
    faults = np.array([0x7FC00123, 0x7F800000, 0xFF800000, 0, 0x80000000], np.uint32)
    scans = [replace(s, ranges=np.append(faults.view(np.float32), s.ranges[5:])) for s in scans]
    node = start_node()
    heard = node.play(scans, node.listen("scan_without_people", LaserScan))
    removed = 0
    for scan, message, result in zip(scans, heard, expect(scans), strict=True):
        beams = result.beams_of(result.people.probability >= 0.5)
        ranges = np.asarray(message.ranges)
        assert np.isnan(ranges[beams]).all()
        assert np.delete(ranges, beams).tobytes() == np.delete(scan.ranges, beams).tobytes()
        removed += len(beams)
    assert removed


@pytest.mark.parametrize("model", ["default", "single_scan"])
def test_markers_replace_the_earlier_ones(start_node, scans, expect, model):
    node = start_node(model_file=model)
    arrays = node.play(scans, node.listen("markers", MarkerArray))
    assert any(len(array.markers) > 1 for array in arrays)
    for array, result in zip(arrays, expect(scans, model), strict=True):
        bodies = [marker.pose.position.x for marker in array.markers if marker.ns == "body"]
        assert array.markers[0].action == Marker.DELETEALL
        assert bodies == pytest.approx(chosen(result, "x"))
        assert len({(marker.ns, marker.id) for marker in array.markers}) == len(array.markers)
        assert "=nan" not in repr(array)


def test_detections_carry_score_and_id(start_node, scans, expect):
    messages = pytest.importorskip("vision_msgs.msg")
    node = start_node()
    arrays = node.play(scans, node.listen("detections", messages.Detection3DArray))
    found, result = arrays[-1].detections, expect(scans)[-1]
    assert found
    assert [int(one.id) for one in found] == chosen(result, "id").tolist()
    assert [one.bbox.center.position.y for one in found] == pytest.approx(chosen(result, "y"))
    scores = [one.results[0].hypothesis.score for one in found]
    assert scores == pytest.approx(chosen(result, "probability"))


@pytest.mark.parametrize("model", ["default", "single_scan"])
def test_social_people_have_a_velocity_even_where_it_is_unknown(start_node, scans, expect, model):
    messages = pytest.importorskip("people_msgs.msg")
    node = start_node(model_file=model)
    found = node.play(scans, node.listen("social_people", messages.People))[-1].people
    result = expect(scans, model)[-1]
    assert found
    assert [int(one.name or -1) for one in found] == chosen(result, "id").tolist()
    assert [one.reliability for one in found] == pytest.approx(chosen(result, "probability"))
    for name, values in (
        ("position", chosen(result, "position")),
        ("velocity", chosen(result, "velocity")),
    ):
        points = [complex(getattr(one, name).x, getattr(one, name).y) for one in found]
        assert points == pytest.approx(np.nan_to_num(values))


def test_someone_who_stops_keeps_their_heading(start_node, walkers):
    scans = [frame.scan for frame in walkers(6, lambda t: complex(2, min(t, 3) - 2))]
    node = start_node()
    for array in node.play(scans, node.listen("people", PoseArray))[30:]:
        (turn,) = (pose.orientation for pose in array.poses)
        assert 2 * math.atan2(turn.z, turn.w) == pytest.approx(math.pi / 2, abs=0.5)


def test_an_output_whose_messages_are_missing_is_mentioned_once(start_node, scans):
    node = start_node()
    node.play(scans[:3], node.listen("posteriors"))
    assert node.log.count("~/detections is off") == (0 if find_spec("vision_msgs") else 1)
    assert node.log.count("~/social_people is off") == (0 if find_spec("people_msgs") else 1)


def test_a_model_without_a_people_stage_does_not_claim_that_nobody_is_there(
    start_node, scans, tmp_path
):
    replace(Model.load("single_scan"), grouping=None).save(path := tmp_path / "model.yaml")
    node = start_node(model_file=str(path))
    clouds = node.listen("people_cloud")
    node.play(scans[:10], node.listen("posteriors"))
    assert not clouds
    assert "no people stage" in node.log
