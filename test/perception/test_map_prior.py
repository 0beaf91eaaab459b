import numpy as np
import pytest

from hor_classifier import Pose
from hor_classifier.perception.map_prior import Occupancy


@pytest.mark.parametrize("origin", [Pose(), Pose(3, -2, 1.0), Pose(1, 1, -2.0, mirrored=True)])
def test_nearness_fades_with_the_distance_to_an_obstacle(origin):
    cells = np.zeros((40, 60), np.int8)
    cells[:, 20], cells[:, 40] = 100, -1
    grid = Occupancy(cells, 0.05, origin)
    places = [1.02 + 1j, 1.11 + 1j, 1.4 + 1j, 2.02 + 1j, -5 - 5j]
    assert [grid.nearness(origin.apply(place)) for place in places] == [1, 1, 0, 0, 0]
