import math

import numpy as np
import pytest

from hor_classifier import Scan
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.tracking.existence import Existence
from hor_classifier.perception.tracking.settings import Tracking

SETTINGS = Tracking()


@pytest.mark.parametrize(
    ("measured", "place", "chance"),
    [
        (6.0, 3, SETTINGS.seen_in_the_open),
        (math.inf, 3, SETTINGS.seen_in_silence),
        (1.0, 3, 0),
        (6.0, -3, 0),
    ],
    ids=["seen through", "silent", "hidden", "out of view"],
)
def test_the_chance_of_being_seen_follows_the_view(measured, place, chance):
    image = RangeImage(Scan(np.full(181, measured), -math.pi / 2, math.radians(1)))
    assert Existence(SETTINGS).look(image, place, 0.1).visibility == pytest.approx(chance)


def test_a_miss_says_nothing_of_someone_hidden():
    assert Existence(SETTINGS).after_a_miss(0.7, 0.0, 0.1) == pytest.approx(0.7)


def test_a_fast_scanner_is_no_quicker_to_give_someone_up():
    existence, left = Existence(SETTINGS), 0.9
    for _ in range(4):
        left = existence.after_a_miss(left, 0.8, 0.025)
    assert left == pytest.approx(existence.after_a_miss(0.9, 0.8, 0.1))
