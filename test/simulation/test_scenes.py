import math
from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest

from hor_classifier.perception.features.extractor import FeatureExtractor
from hor_classifier.perception.settings import Segmentation
from hor_classifier.simulation.movers import Mover, Space
from hor_classifier.simulation.populate import populate
from hor_classifier.simulation.rays import Rays
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.scenes import Scene, crowd_scene, random_scene, simulate
from hor_classifier.simulation.shapes import box


def test_a_seed_fixes_the_recording():
    first, again, other = (list(random_scene([seed], 5))[-1].scan for seed in (1, 1, 2))
    assert np.array_equal(first.ranges, again.ranges)
    assert not np.array_equal(first.ranges, other.ranges)


@pytest.mark.parametrize("seed", range(4))
def test_labels_lie_on_the_beams_that_hit_people(seed):
    """Labels are as at the stamp, so the returns are deskewed."""
    distances, extractor = [], FeatureExtractor(Segmentation(), ["was_free"])
    for frame in random_scene([seed], 30):
        _, cut = extractor.observe(frame.scan, frame.odometry)
        beams, points = cut.beams, cut.points
        owners = frame.person_beams[beams]
        distances += list(abs(points[owners >= 0] - frame.labels[owners[owners >= 0]]))
    assert np.quantile(distances, 0.9) < 0.4


def test_people_are_painted_in_front_of_a_background_that_is_otherwise_kept():
    background = list(simulate(2, seconds=3, people=0))
    frames = list(populate(background, [0]))
    assert sum(len(frame.labels) for frame in frames) > 30
    for frame, real in zip(frames, background, strict=True):
        is_person = frame.person_beams >= 0
        assert np.median(real.scan.ranges[is_person] - frame.scan.ranges[is_person]) > 0.1
        assert (frame.scan.ranges == real.scan.ranges).mean() > 0.5


def test_unusable_scans_in_a_background_are_passed_over():
    background = list(simulate(2, seconds=0.3, people=0))
    background[1] = replace(background[1], scan=replace(background[1].scan, angle_increment=0.0))
    assert len(list(populate(background, [0]))) == 2


def drive(wheel_error, people=0, seed=0):
    robot = Mover(0j, 0.0, cruise=1.0, turn_rate=1.5, clearance=0.5)
    scanner = Scanner(360, -math.pi, math.tau / 360, rate=5, noise=0, mixing=0, footprint=0)
    scene = Scene(box(12, 12), robot, scanner, wheel_error=wheel_error)
    return list(scene.film(np.random.default_rng(seed), people, 60))


def test_each_beam_is_taken_from_where_the_robot_is_at_its_time():
    skews = []
    for frame, following in pairwise(drive(wheel_error=0.0)):
        scan, now, then = frame.scan, frame.odometry, following.odometry
        beams = np.flatnonzero(np.isfinite(scan.ranges))
        share = beams * scan.time_increment / 0.2
        bearings = now.yaw + share * (then.yaw - now.yaw) + scan.angle_min
        rays = scan.ranges[beams] * np.exp(1j * (bearings + beams * scan.angle_increment))
        points = now.position + share * (then.position - now.position) + rays
        assert np.maximum(abs(points.real), abs(points.imag)) == pytest.approx(6, abs=1e-4)
        skews.append((abs(then.yaw - now.yaw), abs(then.position - now.position)))
    assert (np.max(skews, axis=0) > 0.15).all()


def test_wheel_odometry_is_optional_and_drifts():
    assert drive(None)[-1].odometry is None
    frames = drive(0.03)
    steps = [a.odometry.inverse().compose(b.odometry) for a, b in pairwise(frames)]
    fastest = max(abs(step.position) for step in steps)
    assert 0.201 < fastest < 0.24  # The robot's true top speed gives 0.2.


def test_velocities_are_over_the_ground_and_in_the_scanners_axes():
    told, moved = [], []
    for before, frame in pairwise(drive(0.0, people=4)):
        for index in np.flatnonzero(np.isin(frame.ids, before.ids)):
            was = before.odometry.apply(before.labels[before.ids == frame.ids[index]][0])
            moved.append((frame.odometry.apply(frame.labels[index]) - was) / 0.2)
            told.append(frame.odometry.rotate(frame.velocities[index]))
    errors, walks = abs(np.subtract(told, moved)), np.abs(told) > 0.5
    assert walks.sum() > 20
    assert np.median(errors[walks]) < 0.25


def test_an_id_is_one_person_who_stays_labelled_while_hidden():
    frames, gone, hidings = list(simulate(3, seconds=60, people=6)), set(), 0
    for before, frame in pairwise(frames):
        gone |= set(before.ids) - set(frame.ids)
        assert gone.isdisjoint(frame.ids)
        hits = np.bincount(frame.person_beams + 1, minlength=len(frame.ids) + 1)[1:]
        assert np.array_equal(frame.hidden, hits < 2)
        hidings += frame.hidden.sum()
    assert gone and hidings


@pytest.mark.parametrize("seed", range(5))
def test_a_random_scene_lasts_as_long_as_asked_at_any_rate(seed):
    stamps = [frame.scan.stamp_ns for frame in random_scene([seed], 10, seconds=15)]
    assert 14.4e9 < stamps[-1] - stamps[0] < 15e9


@pytest.mark.parametrize("driving", [False, True])
def test_a_crowd_keeps_its_people_who_walk_and_stop(driving):
    frames = list(crowd_scene(1, 30, driving, 20))
    assert len(frames[-1].ids) == len({each for frame in frames for each in frame.ids}) == 30
    speeds = abs(np.concatenate([frame.velocities for frame in frames]))
    assert (speeds < 0.05).mean() > 0.05
    assert (speeds > 0.5).mean() > 0.3


def test_movers_pass_close_but_never_overlap():
    rng, movers = np.random.default_rng(0), [Mover(0.7 * n - 2.1, n, 1.7) for n in range(7)]
    space, rays = Space(movers[0]), Rays(Scanner(360, 0.0, math.tau / 360), 0j, 0.0, 0j, 0.0)
    space.movers.extend(movers[1:])
    rays.draw(box(5, 3))
    space.see(rays, 20.0)
    gaps = []
    for _ in range(1000):
        for mover in movers:
            mover.advance(0.1, space, rng)
        gaps += [abs(a.position - b.position) for a, b in combinations(movers, 2)]
    assert 0.5 - 1e-9 <= min(gaps) < 0.52
