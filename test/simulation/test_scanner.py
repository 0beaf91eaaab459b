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


@given(st.integers(0, 1000), st.floats(-3, 3), st.complex_numbers(max_magnitude=2))
def test_a_moving_sweep_equals_trying_every_beam_on_every_edge(seed, spin, velocity):
    rng = np.random.default_rng(seed)
    edges = rng.normal(0, 2, (12, 1, 2)) @ [1, 1j] + rng.normal(0, 0.5, (12, 2, 2)) @ [1, 1j]
    scanner = Scanner(380, rng.uniform(-7, 7), rng.choice([0.0175, -0.0175]), rate=5)
    times = np.arange(380)[:, None] * scanner.time_increment
    bearings = scanner.angle_min + scanner.increment * np.arange(380)[:, None] + spin * times
    start, end = ((corner - velocity * times) * np.exp(-1j * bearings) for corner in edges.T)
    distances = (start + (end - start) * start.imag / (start - end).imag).real
    is_met = (start.imag * end.imag < 0) & (distances > 0)
    expected = np.where(is_met, distances, np.inf).min(axis=1)
    assert scanner.cast(edges, None, spin, velocity)[0] == pytest.approx(expected)
