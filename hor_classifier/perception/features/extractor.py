"""From scans to features: the first half of the data path, shared by training and detection."""

from collections.abc import Sequence

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.errors import ModelError
from hor_classifier.perception.features import arras, context, shape
from hor_classifier.perception.features.arras import CLASSIC_FEATURES
from hor_classifier.perception.features.context import CONTEXT_FEATURES
from hor_classifier.perception.features.motion import MOTION_FEATURES, History
from hor_classifier.perception.features.shape import SHAPE_FEATURES
from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import PerScanner, Scan
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.settings import Segmentation

SCAN_FEATURES = SHAPE_FEATURES + CONTEXT_FEATURES
DEFAULT_FEATURES = SCAN_FEATURES + MOTION_FEATURES
TEXTBOOK_FEATURES = ("width", *CLASSIC_FEATURES)
FEATURES = DEFAULT_FEATURES + CLASSIC_FEATURES


class FeatureExtractor:
    """Computes the named features of each scan, keeping motion history for each scanner."""

    def __init__(self, segmentation: Segmentation, names: Sequence[str]) -> None:
        unknown = [name for name in names if name not in FEATURES]
        if unknown:
            raise ModelError(f"scans have no feature named {', '.join(unknown)}")
        self._segmentation = segmentation
        self._names = tuple(names)
        self._uses_motion = not set(names).isdisjoint(MOTION_FEATURES)
        self._uses_classic = not set(names).isdisjoint(CLASSIC_FEATURES)
        self._table = FeatureTable(
            SCAN_FEATURES
            + (MOTION_FEATURES if self._uses_motion else ())
            + (CLASSIC_FEATURES if self._uses_classic else ()),
            self._names,
        )
        self._histories = PerScanner(History)

    def observe(self, scan: Scan, odometry: Pose | None = None) -> tuple[Observation, Segments]:
        segments = Segments(RangeImage(scan), self._segmentation)
        history = None
        if self._uses_motion:
            history = self._histories[scan.topic, scan.frame_id]
            history.update(scan, segments, odometry)
        shape.measure(segments)
        features = self._table.start(len(segments.items))
        for index in range(len(segments.items)):
            self._table.next_row()
            shape.describe(segments, segments.items[index], self._table)
            context.describe(segments, index, self._table)
            if history is not None:
                history.describe(segments, index, self._table)
            if self._uses_classic:
                arras.describe(segments, segments.items[index], self._table)
        observation = Observation(
            _centres(segments),
            self._names,
            features,
            scan.stamp_ns,
            scan.frame_id,
            None,
            segments.image,
            scan.topic,
        )
        if history is not None:
            history.annotate(observation)
        return observation, segments


def _centres(segments: Segments) -> Points:
    array = centres = np.empty(len(segments.items), np.complex128)
    for index in range(len(segments.items)):
        segment = segments.items[index]
        centres[index] = segment.centre
    return array
