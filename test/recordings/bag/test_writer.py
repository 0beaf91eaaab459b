import numpy as np
import pytest

from hor_classifier import InputError, Scan
from hor_classifier.recordings import Frame, Recording, Region, read_frames, write_bag

RANGES = np.array([1.5, np.nan, np.inf, -np.inf, 0], np.float32)


def scan(seconds):
    return Scan(RANGES, -1.0, 0.25, 0.5, 8.0, seconds * 10**9 + 1, "laser")


def test_frames_come_back_in_order_although_stamps_jump_back(tmp_path):
    written = [
        Frame(scan(9), np.array([1 + 2j]), region=Region(holes=(3j,))),
        Frame(scan(2)),
        Frame(scan(3), np.empty(0, complex)),
    ]
    write_bag(tmp_path / "bag", written)
    for old, new in zip(written, read_frames(Recording(tmp_path / "bag")), strict=True):
        assert new.scan.ranges.tobytes() == RANGES.tobytes()
        assert {**vars(new.scan), "ranges": 0} == {**vars(old.scan), "ranges": 0}
        assert np.array_equal(new.labels, old.labels)
        assert new.region.holes == old.region.holes


def test_a_scan_is_not_given_the_labels_of_another_with_the_same_stamp(tmp_path):
    write_bag(tmp_path / "bag", [Frame(scan(1), np.array([1j])), Frame(scan(1), np.array([2j]))])
    frames = read_frames(Recording(tmp_path / "bag"))
    assert [frame.labels.tolist() for frame in frames] == [[1j], [2j]]


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "bag").write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        write_bag(tmp_path / "bag", [Frame(scan(1))])
    assert (tmp_path / "bag").read_text() == "mine"
