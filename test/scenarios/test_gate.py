"""Seeded scores of the shipped model in simulation, with bounds just short of what it reaches."""

from dataclasses import replace

import pytest

from hor_classifier import Detector
from hor_classifier.learning.evaluation import score_tracks
from hor_classifier.simulation.scenes import crowd_scene, random_scene


def scores(model, scenes):
    def play(frames):
        detector = Detector(model)
        return [
            (frame, detector.detect(frame.scan, None, frame.odometry).people) for frame in frames
        ]

    return score_tracks(*map(play, scenes))


@pytest.fixture(scope="module")
def crowds():
    return [list(crowd_scene(500 + seed, 10, bool(seed % 2), 15)) for seed in range(6)]


def passes_in_crowds(found):
    is_steady = found.id_switches <= 80 and found.handovers <= 60
    return is_steady and found.f1 > 0.91 and found.idf1 > 0.83


def test_a_crowd_keeps_its_ids_and_its_covariances_hold(default_model, crowds):
    found = scores(default_model, crowds)
    assert passes_in_crowds(found), found
    assert found.velocity_error < 0.33
    assert 0.9 < found.position_coverage < 0.99
    assert found.velocity_coverage > 0.9


@pytest.mark.parametrize("fault", [{"overlap_cost": 0}, {"acceleration": 5}, {"lifetime": 0.1}])
def test_the_gate_stops_a_worse_tracker(default_model, crowds, fault):
    worse = replace(default_model, tracking=replace(default_model.tracking, **fault))
    assert not passes_in_crowds(scores(worse, crowds))


def test_people_are_found_with_any_scanner_in_any_place(default_model):
    found = scores(default_model, [random_scene((500, seed), 80, 8) for seed in range(40)])
    assert found.f1 > 0.69
    assert found.idf1 > 0.63
