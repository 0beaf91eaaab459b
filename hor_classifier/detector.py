"""A model applied to a stream of scans."""

from __future__ import annotations

import math
import os
from dataclasses import replace

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.errors import InputError, ModelError
from hor_classifier.model import Model
from hor_classifier.perception.features.extractor import FeatureExtractor
from hor_classifier.perception.map_prior import Occupancy
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.people import PeopleFinder
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.scored import People
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.settings import RobotSettings
from hor_classifier.result import Result, ScoredSegments

MAX_MAGNITUDE = 1e30  # of a feature or a position; its square must not overflow
ROWS_AT_ONCE = 2000  # of a table, which bounds the memory that a classifier takes


class Detector:
    """Finds the people in scans, which must be given in the order they were taken.

        people = detector.detect(Scan.from_message(message)).people
        people.x[people.probability > 0.5]

    `occupancy` may be set to a map in the common frame; it applies to scans that have a pose.
    `settings` are those of RobotSettings: `robot_radius`, `map_trust` and `memory`.
    """

    def __init__(self, model: Model, prior: float | None = None, **settings: float) -> None:
        self.model = model
        self.prior = prior
        self.settings = RobotSettings(**settings)
        self.occupancy: Occupancy | None = None
        self._extractor = self._finder = None
        names = model.feature_names
        if model.segmentation:
            self._extractor = FeatureExtractor(model.segmentation, names)
        if model.grouping:
            self._finder = PeopleFinder(names, model.grouping, model.tracking, self.settings)

    @classmethod
    def load(
        cls,
        name_or_path: str | os.PathLike[str] = "default",
        prior: float | None = None,
        **settings: float,
    ) -> Detector:
        """A detector for `default`, `single_scan`, `naive_bayes` or a model file."""
        return cls(Model.load(name_or_path), prior, **settings)

    @property
    def prior(self) -> float | None:
        """The share of segments expected to be people; None means the model's own."""
        return self._prior

    @prior.setter
    def prior(self, prior: float | None) -> None:
        if prior is not None and not 0 < prior < 1:
            raise InputError(f"prior must be above 0 and below 1, not {prior}")
        self._prior = prior
        self._shift = 0.0 if prior is None else _logit(prior) - _logit(self.model.prior)

    def detect(self, scan: Scan, pose: Pose | None = None, odometry: Pose | None = None) -> Result:
        """Score a scan's segments and people.

        With the scanner's `pose` in a frame common to all scanners, people are given in that
        frame, and one seen by several scanners is one person. `odometry` is the scanner's pose by
        the robot's wheels; it informs motion, and does not change the output frame.
        """
        if self._extractor is None:
            raise ModelError("this model was fitted to features alone, and cannot read scans")
        _check_pose(pose)
        observation, cut = self._extractor.observe(scan, odometry)
        return self._judge(observation, pose, cut)

    def classify(self, observation: Observation, pose: Pose | None = None) -> Result:
        """As `detect`, from features computed elsewhere. They are matched by name."""
        _check_pose(pose)
        if observation.odometry is not None:
            if not isinstance(observation.odometry[0], Pose):
                raise InputError("odometry must be a Pose and a confidence, or else None")
            _check_pose(observation.odometry[0])
            if not (0 <= observation.odometry[1] <= 1 and observation.velocity_variance >= 0):
                raise InputError("odometry needs a confidence of 0 to 1, and a variance from 0 up")
        seen = observation.select(self.model.feature_names)
        if not (abs(seen.features) < MAX_MAGNITUDE).all():
            raise InputError("the input holds features that are not finite, or absurdly large")
        if self.model.grouping and not (np.abs(seen.position) < MAX_MAGNITUDE).all():
            raise InputError("grouping segments into people needs a finite x and y for each")
        return self._judge(seen, pose, None)

    def _judge(self, seen: Observation, pose: Pose | None, cut: Segments | None) -> Result:
        log_odds = self.model.log_odds(seen.features)
        if self._finder is None:
            people = People.nobody()
        else:
            people = self._finder.find(seen, log_odds, pose, self.occupancy)
        # The prior moves the outputs only, so that a track never counts it twice.
        if self._shift:
            log_odds = log_odds + self._shift
            people.log_odds[:] += self._shift
        segments = ScoredSegments(seen.position, log_odds, seen.features, self.model)
        return Result(seen, segments, people, cut)


def classify_rows(
    model: Model, features: Floats, prior: float | None = None
) -> tuple[Floats, Floats]:
    """Log-odds and posteriors of any number of rows, which are no scan and so make no people."""
    detector = Detector(replace(model, grouping=None, tracking=None), prior)
    parts = [
        detector.classify(Observation(np.zeros(len(rows), complex), model.feature_names, rows))
        for rows in np.array_split(features, len(features) // ROWS_AT_ONCE + 1)
    ]
    return (
        np.concatenate([part.segments.log_odds for part in parts]),
        np.concatenate([part.segments.posteriors for part in parts]),
    )


def _check_pose(pose: Pose | None) -> None:
    if pose is not None and not abs(pose.x) + abs(pose.y) + abs(pose.yaw) < MAX_MAGNITUDE:
        raise InputError(f"the scanner's pose is not finite: {pose}")


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))
