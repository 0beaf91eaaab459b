"""Motion features: what earlier scans saw at the place where each segment is now."""

from __future__ import annotations

import cmath

import numpy as np

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.perception.clock import MIN_STEP, has_jumped
from hor_classifier.perception.features.neighbours import neighbours
from hor_classifier.perception.observation import Odometry
from hor_classifier.perception.odometry.estimator import Odometer
from hor_classifier.perception.odometry.keyframes import LAGS, KeyScans, ranges_by_bin
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.self_filter import Fixtures
from hor_classifier.perception.sweep import Sweep

MOTION_FEATURES = ("was_free", "was_clear", "was_occupied", "unmoved", "beside_free", "carried")

KEY_PERIOD = 0.28  # s between the scans that are remembered
WIDEST_MOVER = 0.6  # m: anything wider is taken to stand still
MOVER_WEIGHT = 0.6  # what narrower things count for in scan matching
MARGIN = 0.04  # m to either side of a segment, for the error in the scanner's motion
BOLTED_ON = 0.15  # m: what has kept its range for this far is part of the robot
BESIDE = 0.7  # m
QUARTERS = np.array([[1], [2], [3]])


class History:
    """One scanner's recent past. It starts afresh when time jumps."""

    def __init__(self) -> None:
        self._stamp_ns = 0
        self._forget()

    def _forget(self) -> None:
        self._odometer, self._keys, self._fixtures = Odometer(), KeyScans(), Fixtures()
        self._key_age = 0.0
        self._blind_time = 0.0  # s for which the scanner's motion could not be seen

    @property
    def odometry(self) -> Odometry:
        shift, turn = self._odometer.shift, self._odometer.turn
        return Odometry(Pose(shift.real, shift.imag, cmath.phase(turn)), self._odometer.confidence)

    def update(self, stamp_ns: int, sweep: Sweep, segments: Segments) -> list[Floats]:
        """Take the next scan, and give one array for each name in MOTION_FEATURES."""
        if has_jumped(self._stamp_ns, stamp_ns):
            self._forget()
        dt, self._stamp_ns = max((stamp_ns - self._stamp_ns) / 1e9, MIN_STEP), stamp_ns
        odometer, is_first = self._odometer, not self._keys
        if is_first:
            features = [np.zeros(len(segments.starts))] * len(MOTION_FEATURES)
        else:
            # The middle point lies on the surface, where the centre of a corner does not.
            quartiles = segments.points[segments.starts + (segments.counts * QUARTERS >> 2)]
            middle = quartiles[1]
            carried = self._fixtures.carried(quartiles, odometer.moved_since_key)
            # Walls that run all the way round have their ends close together.
            is_wall = np.maximum(segments.width, segments.counts * segments.spacing) > WIDEST_MOVER
            is_loose = carried < BOLTED_ON
            odometer.advance(dt, segments, np.maximum(is_wall, MOVER_WEIGHT * is_loose))
            self._blind_time += (1 - odometer.confidence) * dt
            self._key_age += dt
            features = [*self._compare(segments, middle, is_wall, is_loose), carried]
        if len(segments.starts) and (is_first or self._key_age >= KEY_PERIOD):
            ranges = ranges_by_bin(sweep)
            self._keys.add(ranges, odometer.turn, odometer.shift, self._blind_time)
            self._fixtures.remember(ranges, odometer.moved_since_key)
            odometer.set_key(sweep, segments)
            self._key_age = 0.0
        return features

    def _compare(
        self, segments: Segments, middle: Points, is_wall: Mask, is_loose: Mask
    ) -> list[Floats]:
        places = middle * self._odometer.turn + self._odometer.shift
        half_widths = np.minimum(segments.width, WIDEST_MOVER) * 0.5 + MARGIN
        testimony = self._keys.testify(places, half_widths)
        shares = self._trust(testimony[0], is_wall * segments.counts).dot(testimony)
        free = shares[0] * is_loose
        # Beams easily pass to either side of something that only one or two of them hit.
        solid = np.minimum(segments.counts - 0.7, 3) * is_loose / 3
        clear = (free + shares[1]) * solid
        adjacent = neighbours(len(free)).around[:2]
        beside = (free * solid * ~is_wall)[adjacent] * (abs(middle[adjacent] - middle) < BESIDE)
        return [free, clear, shares[2], shares[3], np.maximum(beside[0], beside[1])]

    def _trust(self, free: Floats, wall_points: Ints) -> Floats:
        """Each key scan's weight: none if the robot has since moved unseen, or if walls have."""
        total = sum(wall_points.tolist()) + 20
        return np.array(
            [
                _unit(1.5 - 5 * (self._blind_time - blind_time))
                * _unit(1.3 - 5 * misplaced / total)
                / len(LAGS)
                for blind_time, misplaced in zip(
                    self._keys.doubts, free.dot(wall_points).tolist(), strict=True
                )
            ]
        )


def _unit(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else value
