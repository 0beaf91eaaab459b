import csv
import re

import numpy as np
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


@pytest.mark.parametrize(
    ("frame", "index", "advice"),
    [("r1/odom", 0, "try --odom-frame 'r1/odom'"), ("odom", -50, "at their stamps")],
)
def test_odometry_that_is_there_and_goes_unused_is_named(bags, caplog, frame, index, advice):
    bag = bags.write({"/scan": bags.scans(1), "/tf": [bags.tf(index, frame, "laser", 2)]})
    assert places(bag) == [None]
    assert advice in caplog.text


def test_a_3d_lidar_is_recognised(bags, capsys):
    bag = str(bags.write({"/points": [bags.new("sensor_msgs/PointCloud2")]}))
    for command in ("info", "detect"):
        assert main([command, bag]) == 2
        assert re.search("/points.*pointcloud_to_laserscan", capsys.readouterr().err)


def test_a_map_lowers_the_odds_on_its_obstacles_and_leaves_the_output_frame(bags, capsys, caplog):
    scans = bags.scans(3)
    for scan in scans:
        scan.ranges[:] = 9
        scan.ranges[10:16] = scan.ranges[20:26] = 2 + 0.04 * np.linspace(-1, 1, 6) ** 2
    grid = bags.new("nav_msgs/OccupancyGrid", header=bags.header(0, "map"))
    grid.info.resolution, grid.info.width, grid.info.height = 1.0, 2, 2
    grid.info.origin, grid.data = bags.pose(9 + 1j), np.full(4, 100, np.int8)
    quarter_turn = bags.tf(None, "map", "laser", 10, (0, 0, 0.5**0.5, 0.5**0.5))
    bag = bags.write({"/scan": scans, "/map": [grid], "/tf_static": [quarter_turn]})

    def first_person(*flags):
        assert (
            main(["detect", str(bag), "--model", "single_scan", "--min-probability=0", *flags]) == 0
        )
        row = next(csv.DictReader(capsys.readouterr().out.splitlines()))
        return [float(row[name]) for name in ("x", "y", "log_odds")]

    plain = first_person()
    assert first_person("--map-topic=/map", "--map-trust=0") == pytest.approx(plain, abs=1e-5)
    assert first_person("--map-topic=/map", "--map-trust=1")[2] < plain[2] - 0.5
    assert not caplog.text
    assert main(["detect", str(bag), "--map-topic=/plan"]) == 2
    assert "no map on /plan; it has /map" in capsys.readouterr().err
