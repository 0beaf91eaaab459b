import cmath
import random
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from hor_classifier import InputError, Pose, Scan
from hor_classifier.learning.evaluation import score_tracks
from hor_classifier.recordings import Frame


def step(number, labels, tracks, velocity=0j, variance=0.01, **known):
    """A frame at 10 Hz and what was found in it, from mappings of ids to places."""
    scan = Scan(np.ones(3), 0.0, 0.1, 0.0, 10.0, number * 10**8)
    frame = Frame(scan, np.array([*labels.values()], complex), ids=np.array([*labels]), **known)
    ones = np.ones(len(tracks))
    found = SimpleNamespace(
        position=np.array([*tracks.values()], complex),
        id=np.array([*tracks], int),
        log_odds=ones,
        probability=expit(ones),
        velocity=velocity * ones,
        variance=variance * ones,
        velocity_variance=variance * ones,
    )
    return frame, found


def muddle(seed):
    """Five people in a small room, and tracks that stray, vanish, swap and come from nowhere."""
    rng, steps = random.Random(seed), []

    def near(place, reach):
        return place + cmath.rect(reach * rng.random(), 7 * rng.random())

    places, names = {person: near(3, 1.5) for person in range(5)}, list(range(8))
    for number in range(60):
        places = {person: near(place, 0.2) for person, place in places.items()}
        if rng.random() < 0.15:
            names.insert(int(8 * rng.random()), names.pop(0))
        labels = {person: place for person, place in places.items() if rng.random() < 0.9}
        tracks = {names[i]: near(places.get(i, 3), 0.7) for i in range(6) if rng.random() < 0.8}
        steps.append(step(number, labels, tracks))
    return steps


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_idf1_and_mota_equal_those_of_motmetrics(seed):
    motmetrics = pytest.importorskip("motmetrics")
    accumulator = motmetrics.MOTAccumulator(auto_id=True)
    for frame, found in muddle(seed):
        gaps = abs(frame.labels[:, None] - found.position)
        accumulator.update(frame.ids, found.id, np.where(gaps <= 0.5, gaps, np.nan))
    theirs = motmetrics.metrics.create().compute(accumulator, metrics=["idf1", "mota"]).iloc[0]
    ours = score_tracks(muddle(seed))
    assert (ours.idf1, ours.mota) == pytest.approx((theirs.idf1, theirs.mota))


# From TrackEval 1.3.0, with a similarity of 1 - distance. It needs OpenCV and the newest numpy.
@pytest.mark.parametrize(
    ("seeds", "hota"), [([0], 0.2320326538), ([1], 0.2418326547), ([2, 3, 4], 0.2124247259)]
)
def test_hota_equals_that_of_trackeval(seeds, hota):
    assert score_tracks(*map(muddle, seeds)).hota == pytest.approx(hota, abs=1e-9)


def test_a_new_id_is_a_switch_and_a_borrowed_one_also_a_handover():
    people = {1: 2 + 0j, 2: 2j}
    renamed = score_tracks(step(n, people, {7: 2, 8 + n // 5: 2j}) for n in range(10))
    assert (renamed.id_switches, renamed.handovers, renamed.idf1) == (1, 0, 0.75)
    swapped = score_tracks(step(n, people, {n // 5: 2, 1 - n // 5: 2j}) for n in range(10))
    assert (swapped.id_switches, swapped.handovers, swapped.idf1, swapped.f1) == (2, 2, 0.5, 1)


@pytest.mark.parametrize("tracks", [{7: 2}, {7: 2, 8: 2j}, {7: 2.2}])
def test_a_hidden_person_counts_neither_way(tracks):
    labels, hidden = {1: 2 + 0j, 2: 2j, 3: 2.3 + 0j}, np.array([False, True, True])
    scores = score_tracks([step(0, labels, tracks, hidden=hidden)])
    assert (scores.people, scores.f1, scores.idf1, scores.mota) == (1, 1, 1, 1)


@pytest.mark.parametrize(("stated", "nees", "coverage"), [(0.01, 1, 0.95), (0.0025, 4, 0.527)])
def test_an_overconfident_covariance_is_told_from_a_true_one(stated, nees, coverage):
    noise = np.random.default_rng(0).normal(0, 0.1, (2000, 4)).view(complex)
    scores = score_tracks(
        step(number, {1: 2 + 0j}, {7: 2 + offset}, 1 + slip, stated, velocities=np.ones(1, complex))
        for number, (offset, slip) in enumerate(noise)
    )
    assert scores.velocity_error == pytest.approx(0.1 * 2**0.5, rel=0.05)
    assert [scores.position_nees, scores.velocity_nees] == pytest.approx([nees] * 2, rel=0.05)
    covered = [scores.position_coverage, scores.velocity_coverage]
    assert covered == pytest.approx([coverage] * 2, abs=0.025)


def test_labels_without_velocities_give_them_over_the_ground():
    def following(speed):
        poses = [Pose(0, number / 10, np.pi / 2) for number in range(30)]
        return (step(n, {1: 2 + 0j}, {7: 2}, speed, odometry=pose) for n, pose in enumerate(poses))

    assert score_tracks(following(1 + 0j)).velocity_error == pytest.approx(0, abs=1e-6)
    assert score_tracks(following(0j)).velocity_error == pytest.approx(1)
    assert np.isnan(score_tracks(step(n, {1: 2j}, {7: 2j}) for n in range(30)).velocity_error)


def test_nobody_and_nothing_found_leave_scores_undefined():
    scores = score_tracks([step(0, {}, {})])
    assert np.isnan([scores.idf1, scores.hota, scores.mota]).all()
    assert score_tracks([step(0, {1: 2j}, {})]).hota == 0


def test_labels_without_ids_are_refused():
    frame, found = step(0, {1: 2j}, {})
    with pytest.raises(InputError, match="people with ids"):
        score_tracks([(Frame(frame.scan, frame.labels), found)])
