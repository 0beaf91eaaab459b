"""One id for each person, no ghosts and no doubles."""

import cmath
import math
from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import Detector, Pose
from hor_classifier.simulation.rooms import wheelchair
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import box, line, oval, post

ROOM = box(10, 8, 2 + 0.5j)
COARSE = Scanner(beams=270, increment=math.radians(1))
CORRIDOR = np.concatenate([line(-30 + 1.2j, 30 + 1.2j), line(-30 - 1.2j, 30 - 1.2j)])


class Shins:
    """Two plain circles, which no model was trained on. They swing by `stride` metres."""

    def __init__(self, rng, height, stride=0.5):
        self.stride, self.phase, self.pace = stride, rng.uniform(0, math.tau), 0.0

    def step(self, speed, dt):
        self.phase += math.pi * speed * dt / (self.stride or 1)
        self.pace += (min(speed / 0.3, 1) - self.pace) * min(5 * dt, 1)

    def outline(self):
        leg = self.stride / 2 * self.pace * math.sin(self.phase) + 0.1j
        return np.concatenate([post(0.06, leg), post(0.06, -leg)])


class Rigid:
    def __init__(self, edges):
        self.edges = edges

    def step(self, speed, dt):
        pass

    def outline(self):
        return self.edges


@pytest.fixture(params=["bodies", "circles"])
def stages(request, many_stages):
    """Twelve seeds, with the simulator's bodies and with plain circles."""
    return [
        stage if request.param == "bodies" else replace(stage, body=Shins)
        for stage in many_stages[:12]
    ]


def timetable(*stops):
    """An actor who is at each (time, place), and off stage after the last."""
    times, places = zip(*stops, strict=True)
    return lambda t: (
        complex(np.interp(t, times, np.array(places, complex))) if t <= times[-1] else None
    )


@pytest.mark.parametrize(
    "thing",
    [post(0.15), oval(0.1, 0.2), box(0.3, 0.4), post(0.06)],
    ids=["bin", "bag", "box", "post"],
)
def test_furniture_that_someone_stood_beside_is_nobody_once_they_leave(stages, thing):
    for stage in stages:
        place = cmath.rect(2.5, 0.1 * stage.seed - 0.6)
        side = cmath.rect(1, cmath.phase(place) + math.pi / 2 + 0.12 * stage.seed)
        spot = place + side * (0.3 + 0.1 * (stage.seed % 2) + abs(thing).max() / 2)
        away = spot + 2.5 * side
        actor = timetable((0, away), (2, away), (4.5, spot), (12, spot), (14.5, away))
        edges = np.concatenate([ROOM, thing + place])
        shots = stage.play(22, [actor], edges)
        alone = stage.play(22, [], edges)
        assert stage.recall(shots[30:140]) > 0.9, stage.seed
        assert stage.false_alarms(shots[165:]) <= stage.false_alarms(alone[165:]), stage.seed


def test_a_wall_that_someone_vanishes_into_is_nobody(stages):
    for stage in stages:
        actor = timetable((0, 0.5 + 0.2j), (3, 3 + 0.9j), (4, 3.5 + 0.95j))
        shots = stage.play(9, [actor], np.concatenate([CORRIDOR, box(0.15, 0.2, 3.8 + 1.1j)]))
        assert stage.false_alarms(shots[56:]) == 0, stage.seed


@pytest.mark.parametrize(("scanner", "distance"), [(Scanner(), 2.5), (COARSE, 3.0)])
def test_someone_who_stops_side_on_and_is_hidden_is_found_again(stages, scanner, distance):
    def screen(time):
        return box(0.05, 1.2, 1.2) if 7 <= time < 9 else box(0.05, 1.2, 20)

    for stage in stages:
        stage.scanner = scanner
        shots = stage.play(14, [stage.walk(distance + 3j, distance)], moving=screen)
        assert stage.recall(shots, after=9.3) > 0.95, stage.seed
        assert len(stage.ids(shots)) == 1, stage.seed
        # After 1.5 s they are remembered, but not published.
        assert not (abs(shots[88].result.people.position - distance) < 0.5).any()


def test_memory_is_a_setting(many_stages):
    stage = many_stages[0]
    actor = stage.walk(2.5 + 3j, 2.5, 2.5 + 0.001j, 2.5 - 3j, speed=1.0)
    wall = np.concatenate([ROOM, box(0.05, 1.1, 1.2)])
    for memory, ids in (6.0, 1), (0.5, 2):
        detector = Detector(stage.model, memory=memory)
        found = [detector.detect(scan).people for _, _, scan in stage.scans(6, [actor], wall)]
        assert len({i for people in found for i in people.id[people.probability > 0.5]}) == ids


def test_a_track_in_empty_space_ends_at_once(stages):
    for stage in stages:
        shots = stage.play(4, [timetable((0, 2 + 2j), (3, 2 - 1j))])
        assert stage.recall(shots[5:30]) == 1
        assert not any(len(shot.reported()) for shot in shots[34:])


def test_driving_towards_someone_in_a_corridor_shows_one_person(stages):
    for stage in stages:
        actor = stage.walk(6.5 + 0.05j * stage.seed, 4.5 + 0.05j * stage.seed)
        shots = stage.play(7, [actor], CORRIDOR, robot=lambda time: Pose(0.5 * time))
        assert max(len(shot.reported()) for shot in shots) == 1, stage.seed


@pytest.mark.parametrize("rate", [5, 10, 40])
def test_a_long_stride_is_one_person(many_stages, rate):
    for stage in many_stages[:10]:
        stage.body, stage.scanner = lambda *given: Shins(*given, stride=0.8), Scanner(rate=rate)
        shots = stage.play(4, [stage.walk(2.5 - 2.8j, 2 + 3.2j, speed=1.5)])
        assert np.mean([len(shot.reported()) > 1 for shot in shots]) < 0.03, stage.seed
        assert len(stage.ids(shots)) == 1, stage.seed


def test_arms_at_hip_height_are_no_second_person(many_stages):
    for stage in many_stages[:12]:
        stage.height = 0.95
        shots = stage.play(5, [stage.walk(2 - 3j, 1.5 + 3j, speed=1.3)])
        assert max(len(shot.reported()) for shot in shots) == 1, stage.seed
        assert len(stage.ids(shots)) == 1, stage.seed


def test_someone_followed_for_three_minutes_keeps_one_id(stage):
    def path(time):
        return cmath.rect(12, 0.07 * time) + 0.4 * cmath.rect(1, 0.9 * time)

    def robot(time):
        place = cmath.rect(12, 0.07 * time - 0.15)
        return Pose(place.real, place.imag, 0.07 * time + math.pi / 2 - 0.1)

    rng = np.random.default_rng(stage.seed)
    places = rng.choice([10.5, 13.5], 40) * np.exp(1j * rng.uniform(0, math.tau, 40))
    bushes = np.concatenate([post(rng.uniform(0.03, 0.3), place) for place in places])
    stage.scanner = Scanner(range_max=5.6, dropouts=0.1)
    shots = stage.play(180, [path], bushes, robot)
    assert stage.recall(shots) > 0.97
    assert len(stage.ids(shots)) == 1


@pytest.mark.parametrize("size", [(0.4, 0.35), (0.5, 0.4), (0.7, 0.5)])
def test_a_box_that_glides_in_and_parks_is_no_person(many_stages, size):
    for stage in many_stages[:10]:
        stage.body = lambda *_: Rigid(box(*size))
        glide = stage.walk(3.5 + 3j - 0.2 * stage.seed, 2.5 - 0.1j * stage.seed, speed=0.5)
        # It parks after 6 to 8 s, and may be taken for someone who pauses for 5 s more.
        assert stage.recall(stage.play(30, [glide]), after=13.5) == 0, stage.seed


@pytest.mark.parametrize(
    "body",
    [
        lambda rng, height: Shins(rng, height, stride=0),
        lambda rng, height: Rigid(oval(0.15, 0.2)),
        lambda rng, height: Rigid(wheelchair(rng, height)),
    ],
    ids=["rigid shins", "long skirt", "wheelchair"],
)
def test_people_who_glide_are_people(many_stages, body):
    found = []
    for stage in many_stages[:10]:
        stage.body = body
        glide = stage.walk(3.5 + 3j - 0.2 * stage.seed, 2.5 - 3j, speed=0.8)
        found.append(stage.recall(stage.play(7, [glide]), after=1))
    assert np.mean(found) > 0.9


@pytest.mark.parametrize("tick_ns", [10**12, 10**9], ids=["frozen", "whole seconds"])
def test_stamps_that_do_not_advance_make_no_extra_people(stages, tick_ns):
    for stage in stages[:6]:
        detector, counts, notices = Detector(stage.model), [], []
        for _, _, scan in stage.scans(6, [stage.walk(2.5 - 3j, 2.5 + 3j)]):
            result = detector.detect(replace(scan, stamp_ns=scan.stamp_ns // tick_ns * tick_ns))
            counts.append((result.people.probability > 0.5).sum())
            notices += result.notices
        assert set(counts[5:]) == {1}
        assert len(notices) == 1


@pytest.mark.parametrize("offset", [0.6, -0.6, 3600.0])
def test_two_scanners_whose_clocks_differ_give_one_id(stages, offset):
    for stage in stages[:4]:
        detector, ids, notices = Detector(stage.model), set(), []
        actor, mount = stage.walk(2.5 - 3j, 2.5 + 3j), Pose(0.2, 0.3, 0.5)
        fronts, sides = stage.scans(6, [actor]), stage.scans(6, [actor], robot=lambda _: mount)  # noqa: B023
        for (_, _, front), (_, _, side) in zip(fronts, sides, strict=True):
            side = replace(side, frame_id="side", stamp_ns=side.stamp_ns + round(offset * 1e9))
            for result in detector.detect(front, Pose()), detector.detect(side, mount):
                ids.update(result.people.id[result.people.probability > 0.5])
                notices += result.notices
        assert len(ids) == 1
        assert len(notices) == 1
        assert "clocks" in notices[0]


def test_two_topics_with_one_frame_id_keep_their_own_history(stage):
    actor, detector = stage.walk(2.5 - 3j, 2.5 + 3j), Detector(stage.model)
    turned = stage.scans(6, [actor], robot=lambda _: Pose(yaw=1.0))
    counts = []
    for (_, _, front), (_, _, rear) in zip(stage.scans(6, [actor]), turned, strict=True):
        for topic, scan in ("front", front), ("rear", rear):
            counts.append(
                (detector.detect(replace(scan, topic=topic)).people.probability > 0.5).sum()
            )
    assert set(counts[10:]) == {1}


def test_the_heading_of_someone_who_stops_is_held(stages):
    for stage in stages:
        shots = stage.play(14, [stage.walk(4 + 3j, 2 - 0.5j)])
        yaws = np.array([shot.result.people.yaw[shot.match()] for shot in shots[20:]])
        assert abs(np.angle(np.exp(1j * yaws) / (-2 - 3.5j))).max() < math.pi / 4, stage.seed


def test_age_and_time_unseen_are_in_seconds(stage):
    edges = np.concatenate([ROOM, box(0.05, 0.7, 1.25)])
    shots = stage.play(5, [stage.walk(2.5 + 2.5j, 2.5 - 2.5j)], edges)
    (person,) = stage.ids(shots)
    rows = [(shot.time, shot.result.people, shot.result.people.id == person) for shot in shots]
    assert [people.age[own][0] for _, people, own in rows[-3:]] == pytest.approx(
        [4.7, 4.8, 4.9], abs=0.21
    )
    assert 0.8 < max(people.unseen[own].max(initial=0) for _, people, own in rows) < 1.5
    assert rows[-1][1].unseen[rows[-1][2]] == 0
