"""From scored segments to people: the map, grouping, and tracking across scans and scanners."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import mul

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.perception.leg_pairing import Candidate, Grouping, group
from hor_classifier.perception.map_prior import Occupancy
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import PerScanner
from hor_classifier.perception.scored import Scored
from hor_classifier.perception.tracking.evidence import SPOT_RADIUS
from hor_classifier.perception.tracking.frames import Ground
from hor_classifier.perception.tracking.track import POSITION_VARIANCE
from hor_classifier.perception.tracking.tracker import Tracker, Tracking

PEOPLE_FEATURES = ("width", "carried")  # read here, where the model has them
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
        self._followers = None
        if grouping and tracking:
            ids = iter(range(2**62))  # Unlike itertools.count, this can be copied.
            self._followers = PerScanner(partial(_Follower, grouping, tracking, ids))

    def find(
        self, seen: Observation, log_odds: Floats, pose: Pose | None, occupancy: Occupancy | None
    ) -> People:
        """The segments must be in order of bearing, as a scan gives them."""
        if self._grouping is None:
            return _untracked([])
        position, log_odds = seen.position, log_odds * self._grouping.input_scale
        if (carried := seen.column("carried")) is not None:
            for part in np.flatnonzero(
                (carried > 1) & (_width(seen) < 0.2) & (abs(position) < 0.8)
            ):
                log_odds[part] = -np.inf
        if pose is not None:
            position = pose.apply(position)
            if occupancy is not None:
                log_odds = log_odds - occupancy.penalty(position)
        if self._followers is None:
            return _untracked(group(position, _width(seen), log_odds, self._grouping))
        follower = self._followers[seen.frame_id if pose is None else None]
        return follower.follow(seen, position, log_odds, pose)

    def find_in_any_order(
        self, seen: Observation, log_odds: Floats, pose: Pose | None, occupancy: Occupancy | None
    ) -> People:
        if self._grouping is None:  # Spares a table of features the copy.
            return _untracked([])
        order = np.angle(seen.position).argsort()
        seen = replace(seen, position=seen.position[order], features=seen.features[order])
        people = self.find(seen, log_odds[order], pose, occupancy)
        people.members = [order[list(members)].tolist() for members in people.members]
        return people


class _Follower:
    """Groups and tracks over the ground, and reports in the output frame."""

    def __init__(self, grouping: Grouping, tracking: Tracking, ids: Iterator[int]) -> None:
        self._grouping, self._weights = grouping, tracking.weights
        self._ground, self._tracker = Ground(), Tracker(tracking, ids)

    def follow(
        self, seen: Observation, position: Points, log_odds: Floats, pose: Pose | None
    ) -> People:
        frame, tracker = self._ground.locate(seen, pose), self._tracker
        position = frame.apply(position)
        if spots := tracker.spots():
            # One leg in view looks like a post, but where someone has stopped it is still them.
            is_at_spot = abs(np.subtract.outer(spots, position)).min(axis=0) < SPOT_RADIUS
            least = np.where(is_at_spot, self._grouping.min_log_odds + 0.1, -np.inf)
            log_odds = np.maximum(log_odds, least)
        candidates = group(position, _width(seen), log_odds, self._grouping)
        grounded = seen.odometry.confidence if seen.odometry else 0.0
        time_ns = seen.stamp_ns if seen.time_ns is None else seen.time_ns
        tracker.update(time_ns, seen.frame_id, candidates, grounded)

        tracks, to_output = tracker.tracks, frame.inverse()
        cues = [track.evidence.cues(track.unseen * track.is_hidden) for track in tracks]
        return People(
            to_output.apply(np.array([t.position_at(tracker.time) for t in tracks], np.complex128)),
            np.array([sum(map(mul, self._weights, each)) for each in cues]),
            np.array([track.id & MAX_ID for track in tracks], np.intp),
            to_output.rotate(np.array([track.steady_velocity for track in tracks], np.complex128)),
            np.array([track.variance for track in tracks]),
            [track.members for track in tracks],
            cues,
        )


def _width(seen: Observation) -> Floats:
    width = seen.column("width")
    return np.full(len(seen.position), USUAL_WIDTH) if width is None else width


def _untracked(candidates: list[Candidate]) -> People:
    size = len(candidates)
    position, log_odds, members, _, cues = zip(*candidates, strict=True) if size else ((),) * 5
    return People(
        np.array(position, np.complex128),
        np.array(log_odds),
        np.array([-1] * size, np.intp),
        np.array([complex(math.nan, math.nan)] * size, np.complex128),
        np.array([POSITION_VARIANCE] * size),
        members,
        cues,
    )
