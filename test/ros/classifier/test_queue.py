from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier.ros.classifier import queue as inbox_module
from hor_classifier.ros.classifier.queue import CAPACITY, Inbox


def put(inbox, frames):
    for number, frame in enumerate(frames):
        inbox.put(SimpleNamespace(header=SimpleNamespace(frame_id=frame), number=number))


def serve(inbox, is_ready=lambda arrival: True, skip=True):
    served = []
    inbox.serve(is_ready, lambda arrival: served.append(arrival.message.number), skip)
    return served


def test_a_backlog_that_is_quick_to_clear_is_kept():
    put(inbox := Inbox(), "abab")
    assert (serve(inbox), inbox.dropped) == ([0, 1, 2, 3], 0)


@pytest.mark.parametrize(("skip", "served"), [(True, [3, 4]), (False, [0, 1, 2, 3, 4])])
def test_when_behind_each_frames_newest_is_kept(monkeypatch, skip, served):
    monkeypatch.setattr(inbox_module, "MAX_BACKLOG", -1.0)
    put(inbox := Inbox(), "ababa")
    assert (serve(inbox, skip=skip), inbox.dropped) == (served, 5 - len(served))


def test_a_scan_that_is_not_ready_holds_up_only_its_own_frame():
    put(inbox := Inbox(), "abab")
    assert serve(inbox, lambda arrival: arrival.message.number != 0) == [1, 3]
    assert serve(inbox) == [0, 2]


@given(st.integers(0, 3 * CAPACITY))
def test_the_queue_is_bounded_and_every_message_is_accounted_for(count):
    put(inbox := Inbox(), range(count))
    assert len(inbox) <= CAPACITY
    assert serve(inbox) == list(range(inbox.dropped, count))
