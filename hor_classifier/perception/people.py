"""From scored segments to people: the map, grouping, and tracking across scans and scanners."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import mul

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.perception.ground import Ground
from hor_classifier.perception.grouping import Candidate, Grouping, group
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.occupancy import Occupancy
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.recent import per_scanner
from hor_classifier.perception.scored import Scored
from hor_classifier.perception.track import POSITION_VARIANCE
from hor_classifier.perception.tracker import Tracker, Tracking

USUAL_WIDTH = 0.15  # m, for segments that come without a `width` feature
MAX_ID = 2**31 - 1


@dataclass(eq=False)
class People(Scored):
    """Every candidate, in the output frame. Without tracking, `id` is -1 and velocity NaN."""

    id: Ints
    velocity: Points  # m/s over the ground, in the output frame's axes
    variance: Floats  # m², of x and of y alike
    members: Sequence[Sequence[int]]  # each one's segments; none while hidden from view
    cues: Sequence[Sequence[float]]  # what each one's log-odds are a weighted sum of

    @property
    def vx(self) -> Floats:
        return self.velocity.real

    @property
    def vy(self) -> Floats:
        return self.velocity.imag


class PeopleFinder:
    """Each scanner is tracked on its own, except that scans with a pose share one tracker."""

    def __init__(self, grouping: Grouping | None, tracking: Tracking | None) -> None:
        self._grouping = grouping
        self._follower_of = self._shared = None
        if tracking:
            follower = partial(_Follower, tracking, itertools.count())
            self._follower_of, self._shared = per_scanner(follower), follower()

    def find(
        self, seen: Observation, log_odds: Floats, pose: Pose | None, occupancy: Occupancy | None
    ) -> People:
        if self._grouping is None:
            return _untracked([])
        position = seen.position
        if pose is not None:
            position = pose.apply(position)
            if occupancy is not None:
                log_odds = log_odds - occupancy.penalty(position)
        if "width" in seen.names:
            width = seen.features[:, seen.names.index("width")]
        else:
            width = np.full(len(position), USUAL_WIDTH)
        if self._follower_of is None or self._shared is None:
            return _untracked(group(position, width, log_odds, self._grouping))
        follower = self._follower_of(seen.frame_id) if pose is None else self._shared
        frame = follower.ground.locate(seen, pose)
        candidates = group(frame.apply(position), width, log_odds, self._grouping)
        return follower.follow(seen, candidates, frame.inverse())


class _Follower:
    def __init__(self, tracking: Tracking, ids: itertools.count[int]) -> None:
        self.ground, self._tracker, self._weights = (
            Ground(),
            Tracker(tracking, ids),
            tracking.weights,
        )

    def follow(self, seen: Observation, candidates: list[Candidate], to_output: Pose) -> People:
        tracker = self._tracker
        grounded = seen.odometry.confidence if seen.odometry else 0.0
        tracker.update(seen.stamp_ns, seen.frame_id, candidates, grounded)
        tracks = tracker.tracks
        cues = [track.cues() for track in tracks]
        return People(
            to_output.apply(np.array([t.position_at(tracker.time) for t in tracks], np.complex128)),
            np.array([sum(map(mul, self._weights, each)) for each in cues]),
            np.array([track.id & MAX_ID for track in tracks], np.intp),
            to_output.rotate(np.array([track.velocity for track in tracks], np.complex128)),
            np.array([track.variance for track in tracks]),
            [track.members for track in tracks],
            cues,
        )


def _untracked(candidates: list[Candidate]) -> People:
    count = len(candidates)
    position, log_odds, members, cues = zip(*candidates, strict=True) if count else ((),) * 4
    return People(
        np.array(position, np.complex128),
        np.array(log_odds),
        np.array([-1] * count, np.intp),
        np.array([complex(math.nan, math.nan)] * count, np.complex128),
        np.array([POSITION_VARIANCE] * count),
        members,
        cues,
    )
