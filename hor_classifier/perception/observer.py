"""From scans to features: the first half of the data path, shared by training and detection."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from hor_classifier.errors import ModelError
from hor_classifier.perception.features import SCAN_FEATURES, scan_features
from hor_classifier.perception.motion import MOTION_FEATURES, History
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segments import Segmentation, Segments, segment
from hor_classifier.perception.sweep import clean

FEATURES = SCAN_FEATURES + MOTION_FEATURES
MAX_SCANNERS = 16


class Observer:
    """Computes the named features of each scan, keeping motion history for each `frame_id`."""

    def __init__(self, segmentation: Segmentation, names: Sequence[str]) -> None:
        if unknown := [name for name in names if name not in FEATURES]:
            raise ModelError(f"these features cannot be computed from a scan: {', '.join(unknown)}")
        self._segmentation = segmentation
        self._names = tuple(names)
        self._uses_motion = not set(names).isdisjoint(MOTION_FEATURES)
        self._rows = [FEATURES.index(name) for name in names]
        self._histories: dict[str, History] = {}

    def observe(self, scan: Scan) -> tuple[Observation, Segments]:
        sweep = clean(scan)
        segments = segment(sweep, self._segmentation)
        rows = scan_features(sweep, segments)
        odometry = None
        if self._uses_motion:
            history = self._history(scan.frame_id)
            rows += history.update(scan.stamp_ns, sweep, segments)
            odometry = history.pose
        features = np.array([rows[row] for row in self._rows], np.float64).T
        observation = Observation(
            segments.centre, self._names, features, scan.stamp_ns, scan.frame_id, odometry
        )
        return observation, segments

    def _history(self, frame_id: str) -> History:
        """The scanner's history; past the limit, the one unused for longest is forgotten."""
        history = self._histories.pop(frame_id, None) or History()
        self._histories[frame_id] = history
        if len(self._histories) > MAX_SCANNERS:
            del self._histories[next(iter(self._histories))]
        return history
