import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hor_classifier import Scan
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.settings import Segmentation


def cut(ranges, increment=0.01):
    return Segments(RangeImage(Scan(ranges, 0.0, increment)), Segmentation())


def test_the_same_step_cuts_near_by_and_not_far_away():
    assert cut([1.0] * 5 + [1.15] * 5).counts.tolist() == [5, 5]
    assert cut([15.0] * 5 + [15.15] * 5).counts.tolist() == [10]


def test_a_lost_beam_does_not_cut_and_a_mixed_pixel_is_left_out():
    segments = cut([1.0, 1.0, np.nan, 1.0, 1.0, 1.5, 2.0, 2.0])
    assert segments.beams.tolist() == [0, 1, 3, 4, 6, 7]
    assert segments.counts.tolist() == [4, 2]


@given(
    st.lists(st.sampled_from([1.0, 1.02, 4.0, np.inf]), min_size=8, max_size=60), st.integers(0, 59)
)
def test_a_full_circle_is_cut_alike_wherever_it_starts(ranges, shift):
    increment = 2 * np.pi / len(ranges)
    plain, turned = cut(ranges, increment), cut(np.roll(ranges, shift), increment)
    assert sorted(plain.counts) == sorted(turned.counts)


def test_settings_out_of_range_are_refused():
    with pytest.raises(ValueError, match="jump must be between"):
        Segmentation(jump=float("nan"))


def circles(*centres, radius=0.06, increment=0.01):
    """Ranges to round things in the open, on beams from bearing 0."""
    along = np.array(centres)[:, None] * np.exp(-1j * increment * np.arange(150))
    with np.errstate(invalid="ignore"):
        return np.fmin.reduce(along.real - np.sqrt(radius**2 - along.imag**2))


@pytest.mark.parametrize("distance", [0.7, 1.0, 1.5, 2.0])
@pytest.mark.parametrize("increment", [0.004, 0.009, 0.0175])
def test_silence_parts_two_legs_as_a_wall_behind_them_does(distance, increment):
    for bearing in np.linspace(0.25, 0.35, 20):
        legs = (distance + np.array([-0.085j, 0.085j])) * np.exp(1j * bearing)
        ranges = circles(*legs, increment=increment)
        walled = cut(np.nan_to_num(ranges, nan=4.0), increment)
        is_leg = [segment.distance < 3 for segment in walled.items]
        assert cut(ranges, increment).counts.tolist() == walled.counts[is_leg].tolist()


@pytest.mark.parametrize("radius", [0.06, 0.2])
def test_a_dark_patch_leaves_a_leg_or_a_body_whole(radius):
    ranges = circles(1.5 * np.exp(0.3j), radius=radius, increment=0.005)
    (whole,) = cut(ranges, 0.005).items
    ranges[58:63] = np.nan
    (patched,) = cut(ranges, 0.005).items
    assert patched.breadth == pytest.approx(whole.breadth, rel=0.02)


def test_dark_patches_leave_a_wall_whole():
    ranges = 1.5 / np.cos(np.linspace(-0.5, 0.5, 101))
    ranges[np.arange(101) % 12 > 8] = np.inf
    assert len(cut(ranges).items) == 1


@pytest.mark.parametrize("pitch", [2, 3, 10])
def test_regular_holes_make_a_coarser_scan(pitch):
    dense = circles(2 + 0.9j, 2 + 1.1j, 1 + 0.2j)
    holed = np.full(len(dense) * pitch, np.inf)
    holed[::pitch] = dense
    expected, found = cut(dense), cut(holed, 0.01 / pitch)
    assert found.beams.tolist() == (expected.beams * pitch).tolist()
    for name in "spacing", "breadth", "width":
        values = [[getattr(each, name) for each in scan.items] for scan in (found, expected)]
        assert values[0] == pytest.approx(values[1])
    assert found.image.range_at(0.205) == pytest.approx(expected.image.range_at(0.2), abs=0.01)


@pytest.mark.parametrize("pitch", [1.0, 1.2, 1.5, 1.9, 2.4, 3.7])
def test_the_spacing_is_that_of_the_returns(pitch):
    ranges = np.full(400, np.inf)
    ranges[(np.arange(100) * pitch).round().astype(int)] = 2.0
    (wall,) = cut(ranges).items
    assert wall.spacing == pytest.approx(0.02 * pitch, rel=0.02)
