import re

import pytest

from hor_classifier.cli import main
from hor_classifier.recordings import Recording, read_unlabelled


def places(bag, *topic, **fields):
    frames = read_unlabelled(Recording(bag, *topic, **fields))
    return [frame.odometry and round(frame.odometry.x, 6) for frame in frames]


def test_a_scan_knows_its_topic_and_when_it_was_received(bags):
    scans = [frame.scan for frame in read_unlabelled(Recording(bags.write({"/a": bags.scans(2)})))]
    assert [(s.topic, s.received_ns) for s in scans] == [("/a", bags.stamp(i)) for i in (0, 1)]


@pytest.mark.parametrize("storage", ["MCAP", "SQLITE3"])
def test_odometry_comes_only_from_what_was_received_before_the_scan(bags, storage):
    """Each transform arrives a scan late, and the robot stops dead."""
    late = [bags.tf(index - 1, "odom", "laser", x) for index, x in enumerate([0, 1, 2, 2, 2])]
    bag = bags.write({"/scan": bags.scans(8), "/tf": late}, storage=storage)
    assert places(bag) == [0, 2, 3, 2, 2, 2, None, None]
    assert places(bag, odom_frame="") == [None] * 8


def test_robots_in_different_namespaces_keep_their_own_transforms(bags, caplog):
    topics = {"/scan": bags.scans(3), "/tf_static": [bags.tf(None, "base", "laser", 0.5)]}
    for robot, x in [("r1", 0), ("r2", 10)]:
        topics[f"/{robot}/front/scan"] = bags.scans(3)
        topics[f"/{robot}/tf"] = [bags.tf(index, "odom", "base", x) for index in range(3)]
    bag = bags.write(topics)
    assert places(bag, "/r1/front/scan") == [0.5] * 3
    assert places(bag, "/r2/front/scan") == [10.5] * 3
    assert not caplog.text
    assert places(bag, "/scan") == [None] * 3
    assert "/r1/tf (3 messages), /r2/tf (3 messages) go unused" in caplog.text


def test_only_a_frame_that_the_user_named_is_missed_aloud(bags, caplog):
    bag = bags.write({"/scan": bags.scans(1), "/tf": [bags.tf(0, "wheels", "laser", 2)]})
    assert places(bag) == [None]
    assert places(bag, odom_frame="/wheels") == [2]
    assert not caplog.text
    assert places(bag, odom_frame="wheel") == [None]
    assert "no transforms lead from wheel" in caplog.text


def test_a_3d_lidar_is_recognised(bags, capsys):
    bag = str(bags.write({"/points": [bags.new("sensor_msgs/PointCloud2")]}))
    for command in ("info", "detect"):
        assert main([command, bag]) == 2
        assert re.search("/points.*pointcloud_to_laserscan", capsys.readouterr().err)
