"""Which segments lie beside which, by bearing. A fixed window keeps the cost linear."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints

STEPS = np.array([-1, 1, -2, 2, -3, 3, -4, 4])[:, None]
OPEN = 10.0  # m: the distance to nothing at all


class Neighbours(NamedTuple):
    """Index tables for `n` segments. They wrap round, so a full circle has no seam."""

    around: Ints  # (8, n): the segment at each of STEPS
    absent: Floats  # (8, n): OPEN where there are too few segments for that step, else 0
    facing: Ints  # (2, n): for each end of a segment, the flat index of the end next to it
    own: Ints  # (n,)


@lru_cache(maxsize=256)
def neighbours(count: int) -> Neighbours:
    own = np.arange(count)
    around = (own + STEPS) % max(count, 1)
    absent = np.zeros(around.shape)
    absent[max(count - 1, 0) :] = OPEN
    return Neighbours(around, absent, np.array((around[0] + count, around[1])), own)
