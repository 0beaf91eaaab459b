from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from hor_classifier import Pose
from hor_classifier.learning.dataset.passers_by import without_passers_by
from hor_classifier.learning.dataset.streams import Stream
from hor_classifier.recordings import Frame, Recording, read_frames
from hor_classifier.simulation.body import Body
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.scenes import random_scene, simulate
from hor_classifier.simulation.shapes import box


def test_a_walker_in_a_background_is_left_unlabelled_from_the_first_scan(caplog):
    scanner, rng, body = Scanner(), np.random.default_rng(0), Body(np.random.default_rng(1), 0.3)
    path, frames = 2.5 + 0.1j * np.arange(-25, 25), []
    for step, place in enumerate(path):
        body.step(1.0, 0.1)
        walker = Pose(place.real, place.imag, np.pi / 2).apply(body.outline())
        ranges = scanner.measure(scanner.cast(np.concatenate([box(9, 8), walker]))[0], rng)
        frames.append(Frame(scanner.scan(ranges, step / 10), np.empty(0, complex)))
    stream = without_passers_by(Stream("hall", partial(iter, frames), background=True))
    for frame, place in zip(stream.frames(), path, strict=True):
        assert frame.region.contains(np.array([place, place - 2])).tolist() == [False, True]
    assert "hall: left out what looks like a passer-by" in caplog.text


def test_few_who_ever_walk_in_random_rooms_become_counter_examples():
    learnt = {}  # for each such person, whether each of their sightings is a counter-example
    for seed in range(16):
        truth = list(random_scene([5, seed], 200) if seed % 2 else simulate(seed, 30, people=4))
        nobody = [Frame(f.scan, np.empty(0, complex), odometry=f.odometry) for f in truth]
        stream = without_passers_by(Stream("room", partial(iter, nobody), background=True))
        walkers = {each for f in truth for each in f.ids[abs(f.velocities) > 0.3].tolist()}
        for known, frame in zip(truth, stream.frames(), strict=True):
            seen = ~known.hidden & np.isin(known.ids, list(walkers))
            for each, inside in zip(
                known.ids[seen], frame.region.contains(known.labels[seen]), strict=True
            ):
                learnt.setdefault((seed, each), []).append(inside)
    assert len(learnt) >= 60
    assert np.mean(np.concatenate(list(learnt.values()))) < 0.2
    assert np.mean([np.mean(sightings) > 0.5 for sightings in learnt.values()]) < 0.2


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
