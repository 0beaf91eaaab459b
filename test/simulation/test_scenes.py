from dataclasses import replace

import numpy as np
import pytest

from hor_classifier.perception.range_image import RangeImage
from hor_classifier.simulation.populate import populate
from hor_classifier.simulation.scenes import random_scene, simulate


def test_a_seed_fixes_the_recording():
    first, again, other = (list(random_scene([seed], 5))[-1].scan for seed in (1, 1, 2))
    assert np.array_equal(first.ranges, again.ranges)
    assert not np.array_equal(first.ranges, other.ranges)


@pytest.mark.parametrize("seed", range(4))
def test_labels_lie_on_the_beams_that_hit_people(seed):
    distances = []
    for frame in random_scene([seed], 30):
        beams, points = RangeImage(frame.scan).returns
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
