from hypothesis import given
from hypothesis import strategies as st

from hor_classifier.learning.evaluation.snapshots import WORST, Error, Reel, Snapshot


def snapshot_at(number):
    return Snapshot(number, number * 10**8, None, None, None, None, None)


@given(scans=st.integers(1, 500), limit=st.integers(1, 40))
def test_the_sample_is_bounded_and_spans_the_recording_evenly(scans, limit):
    reel = Reel(limit)
    for number in range(scans):
        reel.add(snapshot_at(number), [], [])
    assert [each.number for each in reel.snapshots] == list(range(0, scans, reel.stride))
    assert min(scans, limit / 2) <= len(reel.snapshots) <= limit


def test_the_worst_errors_come_from_different_moments():
    reel = Reel(10)
    for number in range(600):
        errors = [Error(0j, number / 600, snapshot_at(number))]
        reel.add(snapshot_at(number), errors, errors)
    assert [error.snapshot.number for error in reel.misses] == list(range(0, 30 * WORST, 30))
    assert [error.snapshot.number for error in reel.false_alarms[:2]] == [599, 569]
