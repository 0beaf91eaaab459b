"""A model applied to a stream of scans."""

from __future__ import annotations

import itertools
import math
from pathlib import Path

import numpy as np

from hor_classifier.arrays import Floats
from hor_classifier.errors import InputError, ModelError
from hor_classifier.model import Model
from hor_classifier.perception.ground import Ground
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.observer import MAX_SCANNERS, Observer
from hor_classifier.perception.occupancy import Occupancy
from hor_classifier.perception.people import Candidate, group
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segments import Segments
from hor_classifier.perception.tracks import POSITION_VARIANCE, Tracker
from hor_classifier.results import People, Result, ScoredSegments


class Detector:
    """Finds people in scans given in the order they were taken."""

    def __init__(self, model: Model, prior: float | None = None) -> None:
        self.model = model
        self.prior = prior
        self.occupancy: Occupancy | None = None
        self._observer = model.segmentation and Observer(model.segmentation, model.feature_names)
        self._trackers = {}
        self._ids = itertools.count()

    @classmethod
    def load(cls, model: str | Path = "default", prior: float | None = None) -> Detector:
        return cls(Model.load(model), prior)

    @property
    def prior(self) -> float | None:
        return self._prior

    @prior.setter
    def prior(self, prior: float | None) -> None:
        if prior is not None and not 0 < prior < 1:
            raise InputError(f"prior must be above 0 and below 1, not {prior}")
        self._prior = prior
        self._shift = 0.0 if prior is None else _logit(prior) - _logit(self.model.prior)

    def detect(self, scan: Scan, pose: Pose | None = None) -> Result:
        if self._observer is None:
            raise ModelError("this model was fitted to a feature table and cannot read scans")
        observation, outlines = self._observer.observe(scan)
        return self._judge(observation, observation.features, pose, outlines)

    def classify(self, observation: Observation, pose: Pose | None = None) -> Result:
        names = self.model.feature_names
        if missing := [name for name in names if name not in observation.names]:
            raise InputError(f"the input lacks features that the model needs: {', '.join(missing)}")
        features = observation.features[:, [observation.names.index(name) for name in names]]
        if not (np.isfinite(features).all() and np.isfinite(observation.position).all()):
            raise InputError("the input holds features or positions that are not finite")
        return self._judge(observation, features, pose, None)

    def _judge(self, observation, features, pose, outlines) -> Result:
        log_odds = self.model.log_odds(features)
        segments = ScoredSegments(observation.position, log_odds + self._shift, features, self.model)
        candidates = []
        if self.model.grouping:
            position = observation.position if pose is None else pose.apply(observation.position)
            if pose is not None and self.occupancy:
                log_odds = log_odds - self.occupancy.penalty(position)
            names = self.model.feature_names
            width = features[:, names.index("width")] if "width" in names else np.full(len(position), 0.15)
            candidates = group(position, width, log_odds, self.model.grouping)
        if not self.model.tracking:
            n = len(candidates)
            people = People(np.array([c.position for c in candidates], complex), np.array([c.log_odds + self._shift for c in candidates]), np.full(n, -1), np.full(n, complex(math.nan, math.nan)), np.full(n, POSITION_VARIANCE), [c.members for c in candidates])
            return Result(observation, segments, people, outlines)
        key = observation.frame_id if pose is None else None
        tracker, ground = self._trackers[key] = self._trackers.pop(key, None) or (Tracker(self.model.tracking, self._ids), Ground())
        if len(self._trackers) > MAX_SCANNERS:
            del self._trackers[next(iter(self._trackers))]
        time = observation.stamp_ns / 1e9
        frame = ground.locate(time, observation.frame_id, observation.odometry, pose or Pose())
        tracker.update(time, observation.frame_id, candidates, [frame.apply(c.position) for c in candidates])
        back, T = frame.inverse(), tracker.tracks
        people = People(back.apply(np.array([t.position + t.velocity * (time - t.time) for t in T], complex)), np.array([tracker.log_odds(t) + self._shift for t in T]), np.array([t.id for t in T], np.intp), back.rotate(np.array([t.velocity for t in T], complex)), np.array([t.variance for t in T]), [t.members for t in T])
        return Result(observation, segments, people, outlines)


def _logit(probability: float) -> float:
    return math.log(probability / (1 - probability))
