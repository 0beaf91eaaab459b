import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hor_classifier import Detector, Scan
from hor_classifier.perception.clock import Clock, has_jumped

SECOND = 10**9
FAULTS = {
    "zero": lambda _: 0,
    "frozen": lambda _: 5 * SECOND,
    "whole seconds": lambda time: time // SECOND * SECOND,
}


def moments(rate, seconds=60):
    return [round((1000.63 + scan / rate) * SECOND) for scan in range(round(rate * seconds))]


def read(stamps, arrivals=None):
    clock, times, faults = Clock(), [], []
    for stamp, arrival in zip(stamps, arrivals or [0] * len(stamps), strict=True):
        faults.append(clock.advance(stamp, arrival))
        times.append(clock.time_ns)
    return times, [fault for fault in faults if fault]


@settings(derandomize=True, max_examples=50)
@given(st.lists(st.tuples(st.integers(1, 9 * SECOND), st.integers(0, 9 * SECOND)), min_size=1))
def test_stamps_that_do_not_repeat_are_the_time(pairs):
    stamps, arrivals = map(list, zip(*dict(pairs).items(), strict=True))
    assert read(stamps, arrivals) == (stamps, [])


def test_a_message_sent_twice_is_no_fault():
    stamps = moments(10, 2)
    times, faults = read([*stamps[:10], *stamps[9:]])
    assert (times[11:], faults) == (stamps[10:], [])


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("rate", [7.5, 40])
def test_arrivals_stand_in_for_faulty_stamps_which_are_named_once(fault, rate):
    true = moments(rate)
    del true[100:103]
    times, faults = read([FAULTS[fault](time) for time in true], [t + 77 * SECOND for t in true])
    assert np.diff(times).tolist() == np.diff(true).tolist()
    assert len(faults) == 1
    assert "arrival" in faults[0]


@pytest.mark.parametrize("rate", [2, 5, 7.5, 15, 40])
def test_whole_seconds_alone_give_the_rate(rate):
    times, _ = read([FAULTS["whole seconds"](time) for time in moments(rate)])
    assert np.diff(times)[round(10 * rate) :] == pytest.approx(SECOND / rate, rel=0.02)


@pytest.mark.parametrize(("stamp", "arrival"), [(5, 0), (5, 5), (0, 5)])
def test_with_no_clock_that_runs_scans_are_counted(stamp, arrival):
    times, faults = read([stamp] * 9, [arrival] * 9)
    assert set(np.diff(times)) == {SECOND // 10}
    assert "counting" in faults[0]


def test_with_no_time_at_all_each_scan_stands_alone():
    times, faults = read([7, 0, 0, 0, 0])
    assert times == [7, 0, 0, 0, 0]
    assert "on its own" in faults[0]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_loop_is_still_a_jump(fault):
    true = moments(10, 5) * 2
    times, _ = read([FAULTS[fault](time) for time in true], true)
    assert [i for i in range(1, 100) if has_jumped(times[i - 1], times[i])] == [50]


def test_the_observation_keeps_the_stamp_and_carries_time_and_notice():
    detector, arrivals = Detector.load(), moments(10, 1)
    scans = [Scan([2.0] * 9, 0, 0.01, topic="/front", received_ns=time) for time in arrivals]
    seen = [detector.detect(scan).observation for scan in scans]
    assert [(each.stamp_ns, each.time_ns) for each in seen] == [(0, time) for time in arrivals]
    (notice,) = (notice for each in seen for notice in each.notices)
    assert notice.startswith("/front: stamps are 0")
