from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from hor_classifier import Detector, Scan
from hor_classifier.labelling import label_recording, trails
from hor_classifier.learning.dataset.labels import match_people
from hor_classifier.recordings import Frame, Recording, Region, read_frames

RATE = 10
BEAMS = np.exp(1j * np.radians(np.arange(-180, 180, 0.5)))
POST = 1 - 2j


def film(seconds, posts, robot=lambda t: 0j, range_max=30.0):
    """A room 10 m square with a post, and further leg-sized posts at `posts(t)`."""
    rng, scans = np.random.default_rng(0), []
    for index in range(seconds * RATE):
        time = index / RATE
        at = robot(time)
        with np.errstate(divide="ignore", invalid="ignore"):
            hits = [(5 - np.sign(p(BEAMS)) * p(at)) / abs(p(BEAMS)) for p in (np.real, np.imag)]
            for centre in (POST, *posts(time)):
                local = (centre - at) / BEAMS
                depth = local.real - np.sqrt(0.06**2 - local.imag**2)
                hits.append(np.where(depth > 0, depth, np.inf))
        ranges = np.min(hits, axis=0) + rng.normal(0, 0.01, len(BEAMS))
        scans.append(
            Scan(ranges, -np.pi, np.radians(0.5), 0.05, range_max, (index + 1) * 10**8, "laser")
        )
    return scans


def legs(at):
    return at + 0.12j, at - 0.12j


def label(scans):
    frames = list(map(Frame, scans))
    return list(label_recording(frames).apply(frames))


def pacing(time):
    return complex(2.5, 2 * np.sin(time / 2))


@pytest.mark.parametrize("range_max", [30.0, 5.5], ids=["indoors", "in the open"])
@pytest.mark.parametrize("direction", [1, -1], ids=["comes to stay", "leaves at last"])
def test_a_walker_stays_labelled_while_standing_nearly_all_the_time(range_max, direction):
    def place(time):
        return complex(2, min(-1 + (time if direction > 0 else 39.9 - time), 2))

    for index, frame in enumerate(label(film(40, lambda t: legs(place(t)), range_max=range_max))):
        assert frame.labels == pytest.approx([place(index / RATE)], abs=0.2)


def test_something_that_appears_and_never_walks_is_neither_person_nor_furniture():
    def posts(time):
        return [*(legs(pacing(time)) if time < 12 else ()), *(legs(-2) if 5 < time < 15 else ())]

    frames = label(film(20, posts))
    beside_a_walker, alone, gone = frames[80], frames[140], frames[180]
    assert beside_a_walker.labels == pytest.approx([pacing(8)], abs=0.2)
    assert beside_a_walker.region.contains(np.array([-2, POST])).tolist() == [False, True]
    assert alone.labels.size == gone.labels.size == 0
    assert [frame.region.contains(np.array([-2]))[0] for frame in (alone, gone)] == [False, True]


def test_dropouts_and_a_blind_start_do_not_make_people_of_the_room():
    scans, rng = film(20, lambda time: legs(pacing(time))), np.random.default_rng(1)
    for index, scan in enumerate(scans):
        scan.ranges[:300][rng.random(300) < 0.3] = np.nan
        if 100 < index < 118:
            scan.ranges[600:700] = np.inf
        if index < 15:
            scan.ranges[:] = 0
    counts = [len(frame.labels) for frame in label(scans)[15:] if frame.labels is not None]
    assert set(counts) == {1}
    assert len(counts) > 170


def test_scanners_that_share_a_topic_are_labelled_each_on_its_own():
    front = film(8, lambda time: legs(pacing(time)))
    rear = [replace(scan, frame_id="rear") for scan in film(8, lambda t: (), lambda t: -2)]
    frames = label(list(chain(*zip(front, rear, strict=True))))
    assert [len(frame.labels) for frame in frames] == [1, 0] * 80


@pytest.mark.parametrize(
    "robot",
    [
        lambda t: -0.1 * t,
        lambda t: -0.4 * (t > 10),
        lambda t: -max(0, t - 17) / 2,
        lambda t: 2j * np.sin(t / 3),
    ],
    ids=["creeps", "is pushed once", "drives off at the end", "drives to and fro"],
)
def test_a_robot_that_moves_gets_the_same_labels(robot):
    for index, frame in enumerate(label(film(20, lambda time: legs(pacing(time)), robot))):
        assert frame.labels == pytest.approx([pacing(index / RATE) - robot(index / RATE)], abs=0.2)
        assert frame.ids.tolist() == [1]


def test_someone_who_passes_behind_a_screen_is_hidden_and_keeps_their_id():
    def place(time):
        return complex(3, time - 3)

    screen = 1.5 + 0.1j * np.arange(-2, 3)
    frames = label(film(6, lambda time: [*screen, *legs(place(time))]))
    for index, frame in enumerate(frames):
        assert frame.labels == pytest.approx([place(index / RATE)], abs=0.3)
        assert frame.ids.tolist() == [1]
    assert [frames[index].hidden[0] for index in (10, 30, 50)] == [False, True, False]


def test_nobody_is_labelled_in_an_empty_room_and_an_unusable_scan_is_not_labelled():
    scans = film(8, lambda time: (), lambda time: -0.3 * time)
    scans[3] = replace(scans[3], angle_increment=0.0)
    counts = [None if frame.labels is None else len(frame.labels) for frame in label(scans)]
    assert counts == [0, 0, 0, None] + [0] * 76


def test_neither_frozen_stamps_nor_little_memory_change_the_labels(monkeypatch):
    scans = film(8, lambda time: legs(pacing(time)))
    expected = np.concatenate([frame.labels for frame in label(scans)])
    monkeypatch.setattr(trails, "IN_MEMORY", 1)
    frozen = label([replace(scan, stamp_ns=0, received_ns=scan.stamp_ns) for scan in scans])
    assert np.concatenate([frame.labels for frame in frozen]) == pytest.approx(expected, abs=0.05)


def published(shared_data, pattern):
    for bag in sorted((shared_data / "validation").glob(pattern)):
        region = Region.parse((bag / "region.txt").read_text())
        yield list(read_frames(Recording(bag, labels=bag / "tracks.csv", region=region)))


def f1(recordings, find):
    """What is left doubtful counts as missed."""
    hits = errors = 0
    for frames in recordings:
        for given, found in zip(frames, find([frame.scan for frame in frames]), strict=True):
            matches = match_people(found, np.zeros(len(found)), given)
            hits += matches.hit.sum()
            errors += (matches.counted & ~matches.hit).sum() + len(matches.missed)
    return 2 * hits / (2 * hits + errors)


def labelled(scans):
    return [frame.labels[~frame.hidden] for frame in label(scans)]


def detected(scans):
    everyone = (result.people for result in map(Detector.load().detect, scans))
    return [people.position[people.probability >= 0.5] for people in everyone]


@pytest.mark.parametrize(("name", "least"), [("office_1", 0.9), ("outdoor", 0.98)])
def test_labels_agree_with_published_ones_on_every_scan(shared_data, name, least):
    assert f1(published(shared_data, name), labelled) >= least


@pytest.mark.parametrize("pattern", ["hallway_1", "campus_*"])
def test_looking_ahead_beats_the_detector(shared_data, pattern):
    recordings = list(published(shared_data, pattern))
    assert f1(recordings, labelled) > f1(recordings, detected)
