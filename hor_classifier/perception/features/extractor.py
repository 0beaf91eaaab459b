"""From scans to features: the first half of the data path, shared by training and detection."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from hor_classifier.errors import ModelError
from hor_classifier.perception.features.arras import CLASSIC_FEATURES, classic_features
from hor_classifier.perception.features.motion import MOTION_FEATURES, History
from hor_classifier.perception.features.shape import SCAN_FEATURES, scan_features
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.recent import PerScanner
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segmentation, Segments, segment
from hor_classifier.perception.sweep import clean

DEFAULT_FEATURES = SCAN_FEATURES + MOTION_FEATURES
FEATURES = DEFAULT_FEATURES + CLASSIC_FEATURES


class Observer:
    """Computes the named features of each scan, keeping motion history for each `frame_id`."""

    def __init__(self, segmentation: Segmentation, names: Sequence[str]) -> None:
        if unknown := [name for name in names if name not in FEATURES]:
            raise ModelError(f"scans have no feature named {', '.join(unknown)}")
        self._segmentation = segmentation
        self._names = tuple(names)
        self._uses_motion = not set(names).isdisjoint(MOTION_FEATURES)
        self._uses_classic = not set(names).isdisjoint(CLASSIC_FEATURES)
        computed = (
            SCAN_FEATURES
            + MOTION_FEATURES * self._uses_motion
            + CLASSIC_FEATURES * self._uses_classic
        )
        self._rows = [computed.index(name) for name in names]
        self._histories = PerScanner(History)

    def observe(self, scan: Scan) -> tuple[Observation, Segments]:
        sweep = clean(scan)
        segments = segment(sweep, self._segmentation)
        rows, odometry = scan_features(segments), None
        if self._uses_motion:
            history = self._histories[scan.frame_id]
            rows += history.update(scan.stamp_ns, sweep, segments)
            odometry = history.odometry
        if self._uses_classic:
            rows += classic_features(segments)
        features = np.array([rows[row] for row in self._rows], np.float64).T
        observation = Observation(
            segments.centre, self._names, features, scan.stamp_ns, scan.frame_id, odometry
        )
        return observation, segments
