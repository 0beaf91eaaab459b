"""People whom the shipped model must find, and keep."""

import cmath
import math
from dataclasses import replace

import numpy as np
import pytest

from hor_classifier import Pose
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import NOTHING, box, line, post


def test_a_person_who_walks_in_and_stands_for_a_minute_stays(stage):
    shots = stage.play(64, [stage.walk(4 + 3j, 2 - 0.5j)])
    assert stage.recall(shots, after=0.5) == 1
    assert len(stage.ids(shots)) == 1


def test_a_person_who_stops_side_on_stays(stage):
    shots = stage.play(34, [stage.walk(2.5 + 3j, 2.5)])
    assert stage.recall(shots, after=0.5) == 1


def test_a_person_standing_from_the_first_scan_stays(stage):
    shots = stage.play(60, [lambda _: 2 + 0.5j])
    # The least leg-like bodies waver around 0.5 while the first sightings are averaged.
    assert stage.recall(shots) > 0.98
    assert stage.recall(shots, after=3) == 1
    assert len(stage.ids(shots)) == 1


def test_a_person_in_a_doorway_is_soon_reported_and_soon_dropped(stage):
    edges = np.concatenate(
        [line(1.5 + 0.45j, 1.5 + 3j, -3 + 3j, -3 - 3j, 1.5 - 3j, 1.5 - 0.45j), line(4 - 3j, 4 + 3j)]
    )
    actor = stage.walk(1.9 + 1.5j, 1.9 + 0.2j, 0.9, 1.9 - 0.2j, 1.9 - 3j, start=2)
    shots = stage.play(9, [actor], edges)
    in_view = [shot.time for shot in shots if abs(cmath.phase(shot.truth[0])) < math.atan(0.3)]
    reported = [shot.time for shot in shots if len(shot.reported())]
    assert in_view[0] - 0.5 < reported[0] <= in_view[0] + 0.3
    assert in_view[-1] - 0.3 < reported[-1] <= in_view[-1] + 1


def test_a_person_keeps_their_id_behind_a_pillar(stage):
    edges = np.concatenate([box(10, 8, 2), post(0.25, 1.5)])
    shots = stage.play(5, [stage.walk(3 + 2.5j, 3 - 2.5j)], edges)
    assert len(stage.ids(shots)) == 1
    assert stage.recall(shots, after=0.5) > 0.85


def test_a_person_at_arms_length_is_found(stage):
    shots = stage.play(8, [stage.walk(3 + 0.3j, 0.3 + 0j)])
    assert stage.recall(shots, after=3) == 1


def test_a_person_walking_along_a_wall_is_one_person(stage):
    shots = stage.play(6, [stage.walk(-1.5 + 1.25j, 4.5 + 1.25j)], box(14, 6, 2 - 1.5j))
    assert stage.recall(shots, after=0.5) > 0.9
    assert stage.false_alarms(shots) == 0
    assert max(len(shot.reported()) for shot in shots) == 1


@pytest.mark.parametrize(("to_wall", "share"), [(2.0, 0.9), (0.2, 0.75)])
def test_most_people_who_never_move_are_found_by_shape(many_stages, to_wall, share):
    room = box(8, 8, -1.7 + to_wall)
    lasts = [stage.play(2, [lambda _: 2.3 + 0j], room)[-1] for stage in many_stages]
    assert np.mean([shot.match() is not None for shot in lasts]) >= share


def test_a_person_who_stops_against_a_wall_stays(stage):
    shots = stage.play(12, [stage.walk(1.5 + 2j, 2.3)], box(8, 8, -1.5))
    assert stage.recall(shots, after=0.5) == 1


def test_a_person_with_a_trolley_is_found(stage):
    shots = stage.play(5, [stage.walk(2.5 - 2.5j, 2.5 + 2.5j)], pushed=box(0.8, 0.5, 0.85))
    assert stage.recall(shots, after=0.5) > 0.9


def test_a_far_person_is_found(stage):
    shots = stage.play(6, [stage.walk(7 - 2.5j, 9.5 + 2.5j)], box(24, 14))
    assert stage.recall(shots, after=1) > 0.8


def test_ten_people_are_found_as_well_as_one(stage):
    def circler(index):
        radius = 2.2 + 0.8 * (index % 2)
        return lambda time: cmath.rect(radius, index * math.tau / 10 + time * 0.35)

    stage.scanner = Scanner(beams=1080, angle_min=-math.pi)
    alone = stage.play(8, [circler(0)], box(12, 10))
    crowd = stage.play(8, [circler(index) for index in range(10)], box(12, 10))
    assert stage.recall(crowd, range(10)) > stage.recall(alone) - 0.05


def test_two_people_who_cross_keep_their_ids(stage):
    shots = stage.play(5, [stage.walk(2.5 - 2.5j, 2.5 + 2.5j), stage.walk(3.2 + 2.5j, 3.2 - 2.5j)])
    before, after = shots[5:15], shots[35:]
    for actor in range(2):
        assert len(stage.ids(before, actor)) == 1
        assert stage.ids(before, actor) == stage.ids(after, actor)


def speeds(shots, after):
    late = [shot for shot in shots if shot.time >= after and shot.match() is not None]
    assert len(late) > 10
    return np.array([shot.result.people.velocity[shot.match()] for shot in late])


def test_a_standing_person_is_still_from_a_driving_turning_robot(stage):
    stage.scanner = Scanner(beams=1080, angle_min=-math.pi)
    shots = stage.play(8, [lambda _: 3 + 0j], robot=stage.circling(0.6, 0.5))
    assert np.median(abs(speeds(shots, after=1))) < 0.1
    assert np.quantile(abs(speeds(shots, after=1)), 0.9) < 0.15


@pytest.mark.parametrize(
    "edges", [NOTHING, np.concatenate([line(-40 + 1j, 40 + 1j), line(-40 - 1j, 40 - 1j)])]
)
def test_a_walker_is_not_taken_for_the_ground_where_nothing_else_marks_it(stage, edges):
    shots = stage.play(5, [stage.walk(1 + 0.3j, 6 + 0.3j, speed=0.8)], edges)
    assert stage.recall(shots, after=0.5) > 0.9
    assert abs(speeds(shots, after=1.5).mean() - 0.8) < 0.25


def test_a_person_keeping_pace_is_found_and_the_robots_own_posts_are_not(stage):
    posts = np.concatenate([post(0.05, 0.3 + 0.3j), post(0.05, 0.3 - 0.3j)])
    shots = stage.play(
        7,
        [lambda time: -2 + 0.8 * time + 0.9j],
        robot=lambda time: Pose(-2 + 0.8 * time),
        mounted=posts,
    )
    assert stage.recall(shots, after=0.5) > 0.95
    # Two posts may pass for legs until the robot has carried them some way.
    assert stage.false_alarms(shots[10:]) == 0
    assert abs(speeds(shots, after=2).mean() - 0.8) < 0.1


def test_a_person_stays_when_the_robot_stops_before_them_in_a_bare_corridor(stage):
    edges = np.concatenate(
        [line(-40 + 1j, 40 + 1j), line(-40 - 1j, 40 - 1j), box(1, 0.4, 1 + 0.8j)]
    )
    shots = stage.play(
        14, [lambda _: 7.6 + 0j], edges, robot=lambda time: Pose(min(time - 1.0, 7.0))
    )
    assert stage.recall(shots, after=8) == 1


@pytest.mark.parametrize("height", [0.2, 0.9])
def test_a_person_close_behind_the_robot_is_no_part_of_it(stage, height):
    stage = replace(stage, scanner=Scanner(beams=1080, angle_min=-math.pi), height=height)
    shots = stage.play(9, [lambda time: 0.6 * time - 1.6], robot=lambda time: Pose(0.6 * time - 1))
    assert stage.recall(shots, after=0.5) > 0.95


@pytest.mark.parametrize(("degrees", "rate"), [(1, 5), (1, 40), (0.1, 5), (0.1, 40)])
@pytest.mark.parametrize("height", [0.2, 0.9])
def test_other_scanners_need_no_settings(stage, degrees, rate, height):
    scanner = Scanner(beams=round(270 / degrees), increment=math.radians(degrees), rate=rate)
    stage = replace(stage, scanner=scanner, height=height)
    shots = stage.play(4, [stage.walk(3 - 2j, 2 + 2j)], robot=stage.circling(0.3, 0.2))
    assert stage.recall(shots, after=0.5) > 0.95
    assert stage.false_alarms(shots) == 0
