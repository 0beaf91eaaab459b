from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from hor_classifier.learning.passers_by import without_passers_by
from hor_classifier.learning.streams import Stream
from hor_classifier.recordings import Frame, Recording, read_frames
from hor_classifier.simulation.scenes import simulate


def test_most_people_in_a_background_are_left_unlabelled(caplog):
    still_negative = []
    for seed in (2, 3, 4):
        truth = list(simulate(seed, seconds=12, people=3))
        nobody = [Frame(frame.scan, np.empty(0, complex)) for frame in truth]
        stream = without_passers_by(Stream("hall", partial(iter, nobody), background=True))
        for ours, true in zip(stream.frames(), truth, strict=True):
            still_negative += ours.region.contains(true.labels).tolist()
    assert np.mean(still_negative) < 0.6
    assert "hall: left out what looks like a passer-by" in caplog.text


def test_furniture_and_legs_fixed_to_the_robot_stay_counter_examples(empty_bag):
    def with_legs(frame):
        ranges = np.array(frame.scan.ranges)
        arc = 0.05 * np.linspace(-1, 1, 11) ** 2
        ranges[200:211], ranges[225:236] = 1.2 + arc, 1.2 + arc
        return replace(frame, scan=replace(frame.scan, ranges=ranges))

    frames = list(map(with_legs, read_frames(Recording(empty_bag, background=True))))
    stream = without_passers_by(Stream("robot", partial(iter, frames), background=True))
    assert not any(frame.region.holes for frame in stream.frames())


def test_a_passer_by_is_found_where_two_scanners_take_turns():
    def holes(frames):
        stream = without_passers_by(Stream("hall", partial(iter, frames), background=True))
        return [frame.region.holes for frame in stream.frames()]

    front = [Frame(frame.scan, np.empty(0, complex)) for frame in simulate(2, seconds=8)]
    rear = [replace(frame, scan=replace(frame.scan, frame_id="rear")) for frame in front]
    alone, mixed = holes(front), holes(list(chain(*zip(front, rear, strict=True))))
    assert any(alone)
    assert mixed[::2] == mixed[1::2] == alone
