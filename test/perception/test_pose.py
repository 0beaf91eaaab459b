import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier import Pose

numbers = st.floats(-10, 10)
poses = st.builds(Pose, numbers, numbers, numbers, st.booleans())
points = st.builds(complex, numbers, numbers)


@given(poses, poses, points)
def test_composing_is_applying_one_after_the_other(parent, child, point):
    expected = parent.apply(child.apply(point))
    assert parent.compose(child).apply(point) == pytest.approx(expected, abs=1e-9)


@given(poses, points)
def test_the_inverse_undoes_a_pose(pose, point):
    assert pose.inverse().apply(pose.apply(point)) == pytest.approx(point, abs=1e-9)


def test_an_upside_down_frame_swaps_left_and_right():
    assert Pose(1, 0, 0, mirrored=True).apply(2 + 1j) == 3 - 1j
