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
