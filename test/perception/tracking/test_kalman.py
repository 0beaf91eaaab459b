import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier.perception.tracking.kalman import KalmanFilter, Noise
from hor_classifier.perception.tracking.settings import Tracking


def test_it_equals_the_textbook_filter_where_velocity_lasts():
    noise = Noise(Tracking(acceleration=0.5, rest_acceleration=0.5, persistence=100))
    ours, dt = KalmanFilter(0j, 0.01, 1.0), 0.1
    state, P = np.zeros(2), np.diag([0.01, 1.0])
    F = np.array([[1, dt], [0, 1]])
    Q = 0.5 * np.array([[dt**3 / 3, dt**2 / 2], [dt**2 / 2, dt]])
    for measured in np.random.default_rng(0).normal(0.1 * np.arange(30), 0.1):
        ours.predict(dt, noise)
        ours.correct(measured - ours.position, 0.01, dt)
        state, P = F @ state, F @ P @ F.T + Q
        gain = P[0] / (P[0, 0] + 0.01)
        state, P = state + gain * (measured - state[0]), P - np.outer(gain, P[0])
    assert [ours.position.real, ours.velocity.real] == pytest.approx(state, rel=0.01)
    assert [ours.variance, ours.velocity_variance] == pytest.approx(P.diagonal(), rel=0.01)


def test_noise_grows_with_range_and_where_one_leg_shows():
    noise = Noise(Tracking())
    assert noise.of_sighting(0.4, 9, 1) > noise.of_sighting(0.4, 1, 1)
    assert (
        noise.of_sighting(0.1, 1, 1) > noise.of_sighting(0.1, 1, 0) > noise.of_sighting(0.4, 1, 0)
    )


@given(st.lists(st.tuples(st.floats(0, 3), st.floats(-2, 2), st.booleans()), max_size=40))
def test_the_covariance_stays_positive_definite(steps):
    noise, state = Noise(Tracking()), KalmanFilter(0j, 0.01, 1.0)
    for dt, error, is_seen in steps:
        state.predict(dt, noise)
        if is_seen:
            state.correct(error, 0.004, dt)
        assert state.variance > 0
        assert state.variance * state.velocity_variance > state.covariance**2
