"""Things that the shipped model must not take for people."""

import math

import numpy as np
import pytest

from hor_classifier import Detector, Pose
from hor_classifier.perception.map_prior import Occupancy
from hor_classifier.simulation.rooms import four_legs
from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.scenes import simulate
from hor_classifier.simulation.shapes import box, line, post

ROOM = box(10, 8, 2 + 0.5j)
CHAIR = four_legs(0.42, 0.42, post(0.018))
DINING_SET = np.concatenate(
    [four_legs(1.6, 0.8, box(0.06, 0.06)), *(CHAIR + place for place in box(0.8, 1.5)[:, 0])]
)


@pytest.mark.parametrize("thing", [post(0.06, 1.5), post(0.05, 3 + 1j)], ids=["near", "far"])
def test_a_post_is_no_person(stage, thing):
    shots = stage.play(5, edges=np.concatenate([ROOM, thing]))
    assert stage.false_alarms(shots[3:]) == 0


def test_a_table_and_chairs_are_not_people(many_stages):
    """Noise makes two chair legs pass for a person in the odd scan."""
    edges = np.concatenate([ROOM, DINING_SET + 2.5])
    alarms = [stage.false_alarms(stage.play(5, edges=edges)[3:]) for stage in many_stages]
    assert np.mean(alarms) < 0.01
    assert max(alarms) < 0.05


def test_driving_through_empty_furnished_rooms_raises_few_alarms(default_model):
    alarms = []
    for seed in range(30):
        detector = Detector(default_model)
        results = (detector.detect(frame.scan) for frame in simulate(seed, 10, people=0))
        alarms += [(result.people.probability > 0.5).sum() for result in results]
    assert np.mean(alarms) < 0.05


def test_a_sweep_skewed_by_a_fast_turn_raises_no_burst(stage):
    stage.scanner = Scanner(beams=360, angle_min=-math.pi, increment=math.radians(1), rate=5)
    edges = np.concatenate([ROOM, DINING_SET + 3, post(0.06, -1.5 + 1j), box(1, 0.5, -2j)])
    shots = stage.play(10, edges=edges, robot=lambda t: Pose(0, 0, 1.5 * min(max(t - 2, 0), 5)))
    assert stage.false_alarms(shots) < 0.05


@pytest.mark.parametrize("walls", [1, 0], ids=["bare corridor", "open"])
def test_a_post_does_not_walk_where_the_robots_motion_cannot_be_seen(stage, walls):
    corridor = [line(-50 + 1.2j, 50 + 1.2j), line(-50 - 1.2j, 50 - 1.2j)]
    edges = np.concatenate([post(0.05, 4 + 0.8j), *corridor * walls])
    shots = stage.play(6, edges=edges, robot=lambda time: Pose(0.8 * time))
    assert stage.false_alarms(shots) < 0.05


@pytest.mark.parametrize(("radius", "place"), [(0.06, 0.3 + 0.15j), (0.05, 0.35 + 0.25j)])
def test_posts_on_the_robot_that_stand_like_legs_are_dropped_for_good(stage, radius, place):
    posts = np.concatenate([post(radius, place), post(radius, place.conjugate())])
    shots = stage.play(12, robot=lambda time: Pose(0.5 * min(time, 6)), mounted=posts)
    assert stage.false_alarms(shots[40:]) == 0


def test_a_post_does_not_inherit_the_belief_in_a_person_who_passes(stage):
    edges = np.concatenate([ROOM, post(0.06, 2.5)])
    shots = stage.play(10, [stage.walk(2.15 - 3j, 2.15 + 3j)], edges)
    assert stage.false_alarms(shots) < 0.03


def mapped(edges, error):
    """A 5 cm map of the edges, whose origin is wrong by `error`."""
    points = (edges[:, :1] + np.diff(edges) * np.linspace(0, 1, 400)).ravel() + 10 + 10j
    cells = np.zeros((400, 400), np.int8)
    cells[(points.imag / 0.05).astype(int), (points.real / 0.05).astype(int)] = 100
    return Occupancy(cells, 0.05, Pose(-10 + error.real, -10 + error.imag))


def test_a_map_halves_false_alarms_and_spares_a_person_by_the_wall(stage):
    pair = np.concatenate([post(0.065, 0.14j), post(0.065, -0.14j)])
    edges = np.concatenate([ROOM, pair + 1.5, pair * 1j + 1 - 2j, pair + 3 - 1.5j])
    robot, actor = stage.circling(0.1, 0.05), stage.walk(4.2j, 4 + 4.2j)
    alarms, found = [0, 0], [0, 0]
    detectors = Detector(stage.model), Detector(stage.model)
    detectors[1].occupancy = mapped(edges, error=0.1 * np.exp(2j * stage.seed))
    for time, _, scan in stage.scans(6, [actor], edges, robot):
        for index, detector in enumerate(detectors):
            people = detector.detect(scan, robot(time)).people
            is_actor = abs(people.position[people.probability > 0.5] - actor(time)) < 0.5
            alarms[index] += (~is_actor).sum()
            found[index] += is_actor.any()
    assert alarms[0] > 30
    assert alarms[1] <= alarms[0] / 2
    assert found[1] > 50
