import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier.simulation.scanner import Scanner
from hor_classifier.simulation.shapes import box, post


@given(st.floats(-7, 7), st.sampled_from([0.013, -0.013]))
def test_ranges_inside_a_square_room_are_exact(angle_min, increment):
    ranges, _ = Scanner(480, angle_min, increment).cast(box(6, 6) + 1e-7 + 2e-7j)
    bearings = angle_min + increment * np.arange(480)
    assert ranges == pytest.approx(3 / np.maximum(abs(np.cos(bearings)), abs(np.sin(bearings))))


def test_the_nearest_edge_owns_the_beam():
    edges = np.concatenate([post(0.1, 2), box(6, 6)])
    ranges, owners = Scanner(3, -1.0, 1.0).cast(edges, np.repeat([7, 9], [16, 4]))
    assert owners.tolist() == [9, 7, 9]
    assert ranges[1] == pytest.approx(1.9)


def test_measuring_adds_noise_and_loses_beams_at_the_stated_rates():
    scanner = Scanner(noise=0.01, dropouts=0.1, footprint=0)
    ranges = scanner.measure(np.full(20_000, 1.5), np.random.default_rng(0))
    assert np.isinf(ranges).mean() == pytest.approx(0.1, abs=0.015)
    assert ranges[np.isfinite(ranges)].std() == pytest.approx(0.011, abs=0.001)
    assert np.isinf(scanner.measure(np.full(9, 9.0), np.random.default_rng(0), 3.0)).all()
    assert math.isinf(scanner.measure(np.full(9, 25.0), np.random.default_rng(0))[0])
