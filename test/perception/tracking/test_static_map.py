import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier import Pose, Scan
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.tracking.static_map import StaticMap


def filled(*points, seconds=1.0):
    grid = StaticMap()
    grid.begin(seconds)
    for point in points:
        grid.mark(point)
    return grid


@given(st.complex_numbers(max_magnitude=1e4))
def test_a_marked_place_is_static_and_one_beside_it_is_not(point):
    grid = filled(point)
    assert (grid.at(point), grid.at(point + 0.15), grid.at(point + 256 * 0.06)) == (1, 0, 0)


def test_a_place_fills_with_time_and_not_with_points():
    assert filled(*[2.01 + 0.01j] * 50, seconds=0.2).at(2.01 + 0.01j) == pytest.approx(0.2)


@pytest.mark.parametrize(("measured", "left"), [(5.0, 0), (2.0, 1), (1.0, 1)])
def test_only_beams_that_pass_through_a_place_clear_it(measured, left):
    grid, image = filled(2 + 0j), RangeImage(Scan(np.full(360, measured), -math.pi, math.tau / 360))
    for _ in range(10):
        grid.review(image, Pose(), 0.1)
    assert grid.at(2 + 0j) == left


def test_it_is_bounded_and_forgets_what_is_left_behind():
    grid = filled(*(np.random.default_rng(0).uniform(-7, 7, (50_000, 2)) @ [1, 1j]))
    assert grid.count == 8192
    for _ in range(60):
        grid.review(None, Pose(100, 0), 0.1)
    assert grid.count == 0
