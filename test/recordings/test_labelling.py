from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from hor_classifier import InputError, Scan
from hor_classifier.labelling import label_scans, watch
from hor_classifier.learning.dataset.labels import match_people
from hor_classifier.recordings import Recording, Region, read_frames, read_scans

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
        scans.append(Scan(ranges, -np.pi, np.radians(0.5), 0.05, range_max, index * 10**8, "laser"))
    return scans


def legs(at):
    return at + 0.12j, at - 0.12j


def label(scans):
    return list(label_scans(scans, watch(lambda: scans)))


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
    assert alone.labels is None
    assert gone.labels.size == 0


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


def test_scanners_that_share_a_topic_have_their_own_backgrounds():
    front = film(8, lambda time: legs(pacing(time)))
    rear = [replace(scan, frame_id="rear") for scan in film(8, lambda t: (), lambda t: -2)]
    frames = label(list(chain(*zip(front, rear, strict=True))))
    assert [len(frame.labels) for frame in frames] == [1, 0] * 80


@pytest.mark.parametrize(
    "robot",
    [lambda t: -0.1 * t, lambda t: -0.4 * (t > 10), lambda t: -max(0, t - 17) / 2],
    ids=["creeps", "is pushed once", "drives off at the end"],
)
def test_a_robot_that_moves_is_refused(robot):
    with pytest.raises(InputError, match="the robot moves"):
        label(film(20, lambda time: legs(pacing(time)), robot))


@pytest.mark.parametrize(("seconds", "cause"), [(2, "too short"), (8, "nobody walks")])
def test_a_recording_with_nothing_to_label_is_refused(seconds, cause):
    with pytest.raises(InputError, match=cause):
        label(film(seconds, lambda time: ()))


def test_labels_agree_with_the_published_ones_of_an_office(shared_data):
    truth = Recording(shared_data / "validation" / "office_1", region=Region(-45, 135, 8))
    hits = errors = 0
    for given, made in zip(read_frames(truth), label(list(read_scans(truth.bag))), strict=True):
        found = np.empty(0, complex) if made.labels is None else made.labels
        matches = match_people(found, np.zeros(len(found)), given)
        hits += matches.hit.sum()
        errors += (matches.counted & ~matches.hit).sum() + len(matches.missed)
    assert 2 * hits / (2 * hits + errors) >= 0.9


def test_a_real_moving_robot_is_refused(shared_data):
    with pytest.raises(InputError, match="the robot moves"):
        label(list(read_scans(shared_data / "validation" / "hallway_2")))
