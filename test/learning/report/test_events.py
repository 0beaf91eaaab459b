from types import SimpleNamespace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier.learning.report import events
from hor_classifier.learning.report.events import Marks

THRESHOLDS = np.array([0.1, 0.5, 0.9])


def driving(scans=600):
    """The log of a robot that drives along x at 0.1 m/s."""
    poses = np.zeros(scans, [("x", float), ("y", float), ("yaw", float)])
    poses["x"] = 0.01 * np.arange(scans)
    return SimpleNamespace(seconds=0.1 * np.arange(scans), scans=poses)


def marks_of(*runs):
    """Each run is (scans, place over the ground, id)."""
    rows = [(scan, place - 0.01 * scan, id_) for scans, place, id_ in runs for scan in scans]
    scan, place, ids = map(np.array, zip(*sorted(rows, key=lambda row: row[0]), strict=True))
    return Marks(scan, place, ids, np.zeros(len(scan)), np.ones(len(scan)))


def test_a_fixed_object_is_one_event_however_often_it_fools_the_detector():
    marks = marks_of(
        (range(10, 21), 5 + 1j, 1),
        (range(200, 231), 5.1 + 1j, 2),
        (range(500, 505), 5 + 1.1j, 3),
        (range(205, 212), 5 - 1j, 4),
    )
    bin_, other = events.lasting_events(marks, driving(), 6, by_id=True, by_place=True)
    assert (bin_.scan, bin_.id, bin_.scans, bin_.episodes) == (215, 2, 47, 3)
    assert (other.scan, other.scans) == (208, 7)


def test_without_ids_two_things_at_once_are_two_events():
    marks = marks_of((range(50), 2 + 1j, -1), (range(20, 30), 2 - 1j, -1))
    assert [event.scans for event in events.lasting_events(marks, driving(), 6)] == [50, 10]


limits = st.sampled_from([-1, 0.1, 0.3, 0.5, 0.9, 1])


@given(st.lists(st.tuples(st.integers(0, 29), limits, limits)))
def test_the_timeline_counts_each_mark_at_the_thresholds_where_it_shows(rows):
    scan, low, high = np.array(rows, float).reshape(-1, 3).T
    marks = Marks(scan.astype(int), scan * 0j, scan.astype(int), low, high)
    lane = events.tally(marks, THRESHOLDS, 10)
    for index, threshold in enumerate(THRESHOLDS):
        shows = (lane["first"] <= index) & (index < lane["stop"])
        expected = np.bincount(marks.at(threshold).scan // 10, minlength=3)
        assert np.bincount(lane["bin"], lane["count"] * shows, 3).tolist() == expected.tolist()


def test_models_differ_only_where_one_reports_and_the_other_does_not(foyer, score):
    own, twin, other = (
        score(foyer[:40], name).outcomes[0].log for name in ("default", "default", "naive_bayes")
    )
    assert not len(events.reported_alone(own, [twin]).at(0.5).scan)
    said, rivals = events.reported(other).at(0.5), events.reported(own).at(0.5)
    expected = [
        place
        for scan, place in zip(said.scan, said.place, strict=True)
        if not (np.abs(rivals.place[rivals.scan == scan] - place) <= 0.5).any()
    ]
    assert events.reported_alone(other, [own]).at(0.5).place.tolist() == expected != []
