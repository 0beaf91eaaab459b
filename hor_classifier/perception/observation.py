"""The segments of one scan with their features: the halfway point of the data path."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.errors import InputError
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage


class Odometry(NamedTuple):
    """The scanner's pose over the ground, and how well (0 to 1) its velocity is known."""

    pose: Pose
    confidence: float


@dataclass(eq=False)
class Observation:
    """`n` segments at `position` (x + iy in the scanner's frame), with `(n, len(names))` features.

    `odometry` comes with motion features, from scan matching. The range `image` tells the tracker
    what is hidden.
    """

    position: Points
    names: tuple[str, ...]
    features: Floats
    stamp_ns: int = 0
    frame_id: str = ""
    odometry: Odometry | None = None
    image: RangeImage | None = None
    topic: str = ""
    time_ns: int | None = None  # the stamp, mended if it does not advance; None means `stamp_ns`
    notices: tuple[str, ...] = ()  # sentences about faulty input, each given once
    velocity_variance: float = 0.0  # m²/s², each axis, of the scanner's velocity over the ground

    def column(self, name: str) -> Floats | None:
        return self.features[:, self.names.index(name)] if name in self.names else None

    def select(self, names: tuple[str, ...]) -> Observation:
        """Only these features, in this order. Checks the arrays, which a user may have made."""
        if missing := [name for name in names if name not in self.names]:
            raise InputError(f"the input lacks features that the model needs: {', '.join(missing)}")
        try:
            position, features = (
                np.asarray(self.position, complex),
                np.asarray(self.features, float),
            )
        except (TypeError, ValueError) as error:
            raise InputError(f"positions and features must be numbers: {error}") from error
        shape = position.size, len(self.names)
        if position.ndim != 1 or (features.shape != shape and (position.size or features.size)):
            raise InputError(
                f"expected n positions as x + iy and features of shape (n, {shape[1]}), "
                f"not shapes {position.shape} and {features.shape}"
            )
        features = features.reshape(shape)[:, [self.names.index(name) for name in names]]
        return replace(self, position=position, names=names, features=features)
