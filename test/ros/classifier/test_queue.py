import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier import Scan
from hor_classifier.ros.classifier import queue as queue_module
from hor_classifier.ros.classifier.queue import CAPACITY, QueuedScan, ScanQueue


def put(queue, frames):
    for number, frame in enumerate(frames):
        queue.put(QueuedScan(Scan([], 0, 1, frame_id=frame), number, None, taken=number))


def serve(queue, is_ready=lambda queued: True, skip=True):
    served = []
    queue.serve(is_ready, lambda queued: served.append(queued.message), skip)
    return served


def test_a_backlog_that_is_quick_to_clear_is_kept():
    put(queue := ScanQueue(), "abab")
    assert (serve(queue), queue.dropped) == ([0, 1, 2, 3], 0)


@pytest.mark.parametrize(("skip", "served"), [(True, [3, 4]), (False, [0, 1, 2, 3, 4])])
def test_when_behind_each_frames_newest_is_kept(monkeypatch, skip, served):
    monkeypatch.setattr(queue_module, "MAX_BACKLOG", -1.0)
    put(queue := ScanQueue(), "ababa")
    assert (serve(queue, skip=skip), queue.dropped) == (served, 5 - len(served))


def test_a_scan_that_is_not_ready_holds_up_only_its_own_frame():
    put(queue := ScanQueue(), "abab")
    assert serve(queue, lambda queued: queued.message != 0) == [1, 3]
    assert serve(queue) == [0, 2]


@given(st.integers(0, 3 * CAPACITY))
def test_the_queue_is_bounded_and_every_message_is_accounted_for(count):
    put(queue := ScanQueue(), range(count))
    assert len(queue) <= CAPACITY
    assert serve(queue) == list(range(queue.dropped, count))
