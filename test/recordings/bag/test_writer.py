from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import InputError, Pose, Scan
from hor_classifier.recordings import Frame, Recording, Region, read_frames, write_bag
from hor_classifier.recordings.bag.reader import open_bag

RANGES = np.array([1.5, np.nan, np.inf, -np.inf, 0], np.float32)


def scan(seconds):
    return Scan(RANGES, -1.0, 0.25, 0.5, 8.0, seconds * 10**9 + 1, "laser", 2**-13)


def round_trip(tmp_path, frames, source=None):
    write_bag(tmp_path / "new", frames, source)
    return list(read_frames(Recording(tmp_path / "new"), require_labels=False))


def test_frames_come_back_in_order_although_stamps_jump_back(tmp_path):
    written = [
        Frame(scan(9), np.array([1 + 2j]), region=Region(holes=(3j,))),
        Frame(scan(2)),
        Frame(scan(3), np.empty(0, complex)),
    ]
    for old, new in zip(written, round_trip(tmp_path, written), strict=True):
        assert new.scan.ranges.tobytes() == RANGES.tobytes()
        added = {"ranges": 0, "topic": "/scan", "received_ns": new.scan.received_ns}
        assert vars(new.scan) | {"ranges": 0} == vars(old.scan) | added
        assert np.array_equal(new.labels, old.labels)
        assert new.region.holes == old.region.holes
        assert (new.ids, new.hidden, new.velocities, new.odometry) == (None,) * 4


def test_ids_hidden_marks_and_velocities_come_back(tmp_path):
    known = {
        "labels": np.array([1 + 2j, 3j]),
        "ids": np.array([7, 0]),
        "hidden": np.array([False, True]),
        "velocities": np.array([0.5 - 1j, np.nan]),
    }
    nobody = {name: values[:0] for name, values in known.items()}
    written = [Frame(scan(1), **known), Frame(scan(2)), Frame(scan(3), **nobody)]
    for old, new in zip(written, round_trip(tmp_path, written), strict=True):
        for name in known:
            np.testing.assert_equal(getattr(new, name), getattr(old, name))
    with open_bag(tmp_path / "new") as bag:
        topic = bag.find("/labels", "geometry_msgs/msg/PoseArray")
        assert [len(message.poses) for message in bag.messages(topic)] == [1, 0]


@pytest.mark.parametrize("stamp_ns", [0, 5 * 10**9], ids=["zero", "frozen"])
def test_scans_with_one_stamp_keep_their_labels_clock_and_odometry(tmp_path, stamp_ns):
    written = [
        Frame(
            replace(scan(0), stamp_ns=stamp_ns, received_ns=10**10 + index * 10**8),
            None if index == 1 else np.array([index * 1j]),
            odometry=Pose(index, 2, index, mirrored=True),
        )
        for index in range(4)
    ]
    for old, new in zip(written, round_trip(tmp_path, written), strict=True):
        np.testing.assert_equal(new.labels, old.labels)
        assert new.scan.received_ns == old.scan.received_ns
        assert new.odometry[:] == pytest.approx(old.odometry[:])


@pytest.mark.parametrize("maker", ["bags", "ros1_bags"])
def test_the_transforms_of_the_source_are_kept(request, maker, tmp_path):
    bags = request.getfixturevalue(maker)
    topics = {
        "/r1/scan": bags.scans(3),
        "/r1/tf": [bags.tf(index, "wheels", "base", index) for index in range(5)],
        "/r1/tf_static": [bags.tf(None, "base", "laser", 1j)],
    }
    source = Recording(bags.write(topics))
    round_trip(tmp_path, read_frames(source, require_labels=False), source)
    copied = read_frames(Recording(tmp_path / "new", odom_frame="wheels"), require_labels=False)
    assert [frame.odometry.position for frame in copied] == [1j, 1 + 1j, 2 + 1j]
    with open_bag(tmp_path / "new") as bag:
        assert {t.name: t.messages for t in bag.topics} == {"/scan": 3, "/tf": 5, "/tf_static": 1}


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "bag").write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        write_bag(tmp_path / "bag", [Frame(scan(1))])
    assert (tmp_path / "bag").read_text() == "mine"


def test_a_scan_is_not_given_the_labels_of_another_with_the_same_stamp(tmp_path):
    written = [Frame(scan(1), np.array([1j])), Frame(scan(1), np.array([2j]))]
    assert [frame.labels.tolist() for frame in round_trip(tmp_path, written)] == [[1j], [2j]]
