import numpy as np
import pytest

from hor_classifier.errors import InputError
from hor_classifier.recordings import EVERYWHERE, Region

AROUND = np.array([1, 1j, -1, -1j, complex(-1, -0.0), 5])


@pytest.mark.parametrize(
    ("region", "inside"),
    [
        (EVERYWHERE, [0, 1, 2, 3, 4, 5]),
        (Region.parse("-80, 100, 4"), [0, 1]),
        (Region.parse("135,225"), [2, 4]),
        (Region.parse("-10,10,8,2"), [5]),
        (Region(holes=(1.2 + 0j,)), [1, 2, 3, 4, 5]),
    ],
)
def test_contains(region, inside):
    assert np.flatnonzero(region.contains(AROUND)).tolist() == inside


@pytest.mark.parametrize("text", ["", "5", "a,b", "12,-80", "0,90,1,2", "nan,5", "1,2,3,4,5"])
def test_an_impossible_region_is_refused(text):
    with pytest.raises(InputError, match="region"):
        Region.parse(text)
