"""From scored segments to people: the second half of the data path."""

import math
from collections.abc import Hashable, Iterator
from functools import partial
from operator import attrgetter

import numpy as np

from hor_classifier.arrays import Floats, Points
from hor_classifier.perception import geometry
from hor_classifier.perception.leg_pairing import LegPairing, Part
from hor_classifier.perception.map_prior import Occupancy
from hor_classifier.perception.observation import Observation
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import PerScanner
from hor_classifier.perception.scored import COLUMNS, People
from hor_classifier.perception.settings import Grouping, RobotSettings
from hor_classifier.perception.tracking.frames import Ground
from hor_classifier.perception.tracking.settings import Tracking
from hor_classifier.perception.tracking.timeline import Timeline
from hor_classifier.perception.tracking.tracker import Tracker

PEOPLE_FEATURES = ("width", "carried", "escorting")  # read here, where the model has them
USUAL_WIDTH = 0.15  # m, for segments that come without a `width` feature
WIDEST_PART = 1.0  # m: anything wider is left out, unless it is likely enough to start a person
# Posts on the robot may stand just like legs. The hips of someone who pushes it are wider.
SURELY_CARRIED, WIDEST_POST = 0.5, 0.2  # m
# Motion features are blind to a torso that keeps its range, so it gets what they would have given.
MOVING_TORSO = 2.5  # log-odds
UNTRACKED_VARIANCE = 0.08**2  # m²
LEAST_EXISTENCE = 0.05  # of a track that is published
MAPPING_PERIOD = 0.28  # s between the scans of one scanner that go into the static map
ID_MASK = 2**31 - 1
UNKNOWN = float("nan")

X, Y, LOG_ODDS, ID, VX, VY, VARIANCE, VELOCITY_VARIANCE, AGE, UNSEEN, YAW = range(len(COLUMNS))
FIRST_CUE = len(COLUMNS)


class PeopleFinder:
    """Each scanner is tracked on its own, except that scans with a pose share one tracker."""

    def __init__(
        self,
        names: tuple[str, ...],
        grouping: Grouping,
        tracking: Tracking | None,
        robot: RobotSettings,
    ) -> None:
        self._width_column, self._carried_column, self._escorting_column = [
            names.index(name) if name in names else -1 for name in PEOPLE_FEATURES
        ]
        self._input_scale = grouping.input_scale
        self._robot_radius, self._map_trust = robot.robot_radius, robot.map_trust
        self._pairing = LegPairing(grouping)
        self._scenes = None
        if tracking:
            ids = iter(range(2**62))  # Unlike itertools.count, this can be copied.
            self._scenes = PerScanner(partial(Scene, self._pairing, tracking, robot.memory, ids))

    def find(
        self, seen: Observation, log_odds: Floats, pose: Pose | None, occupancy: Occupancy | None
    ) -> People:
        """`seen` must have the features named at the start, and a finite position for each row."""
        parts = self._parts(seen.position, seen.features, log_odds)
        if pose is not None:
            for part in parts:
                part.position = pose.apply_one(part.position)
                if occupancy is not None:
                    part.log_odds -= self._map_trust * occupancy.nearness(part.position)
        if self._scenes is None or not (seen.stamp_ns or seen.time_ns):
            return self._untracked(parts)
        scanner = seen.topic, seen.frame_id
        scene = self._scenes[scanner if pose is None else None]
        return scene.follow(seen, scanner, parts, pose)

    def _parts(self, position: Points, features: Floats, log_odds: Floats) -> list[Part]:
        """The segments that may belong to a person, in order of bearing."""
        last_column = max(self._width_column, self._carried_column, self._escorting_column)
        if not len(position) == len(features) == len(log_odds) or features.shape[1] <= last_column:
            raise ValueError("the segments' arrays disagree in shape")
        parts: list[Part] = []
        descents, last_bearing = 0, -math.pi
        for index in range(len(position)):
            width = features[index, self._width_column] if self._width_column >= 0 else USUAL_WIDTH
            scaled, distance = log_odds[index] * self._input_scale, abs(position[index])
            if width > WIDEST_PART and scaled <= self._pairing.min_log_odds:
                continue
            carried = features[index, self._carried_column] if self._carried_column >= 0 else 0.0
            if carried > SURELY_CARRIED and width < WIDEST_POST and distance < self._robot_radius:
                continue
            if self._escorting_column >= 0:
                escorting = geometry.clip(features[index, self._escorting_column], 0, 1)
                scaled += escorting * max(MOVING_TORSO - scaled, 0.0)
            part = Part()
            part.index, part.position, part.width = index, position[index], max(width, 0.0)
            part.log_odds, part.distance = scaled, distance
            part.bearing = geometry.bearing(part.position)
            descents += 1 if part.bearing < last_bearing else 0
            last_bearing = part.bearing
            parts.append(part)
        if descents:
            parts.sort(key=attrgetter("bearing"))
        return parts

    def _untracked(self, parts: list[Part]) -> People:
        bodies, card = self._pairing.pair(parts), self._pairing.card
        array = table = np.empty((len(bodies), FIRST_CUE + len(card.names)))
        members = []
        for row in range(len(bodies)):
            body = bodies[row]
            for column in range(FIRST_CUE):
                table[row, column] = UNKNOWN
            table[row, X], table[row, Y] = body.position.real, body.position.imag
            table[row, LOG_ODDS] = self._pairing.score(body)
            table[row, ID], table[row, VARIANCE] = -1, UNTRACKED_VARIANCE
            table[row, AGE] = table[row, UNSEEN] = 0.0
            card.copy_to(table, row, FIRST_CUE)
            members.append(body.members())
        return People(array, members, card.names, card.weights)


class Scene:
    """Tracks over the ground, and reports in the output frame."""

    def __init__(
        self, pairing: LegPairing, tracking: Tracking, memory: float, ids: Iterator[int]
    ) -> None:
        self._tracker = Tracker(tracking, pairing, memory, ids)
        self._timeline, self._ground = Timeline(), Ground()
        self._max_unseen = tracking.max_unseen

    def follow(
        self, seen: Observation, scanner: Hashable, parts: list[Part], pose: Pose | None
    ) -> People:
        tracker, timeline, ground = self._tracker, self._timeline, self._ground
        if not timeline.advance(seen, scanner):
            tracker.reset()
            ground = self._ground = Ground()
        frame = ground.locate(seen, scanner, timeline.time, pose)
        for part in parts:
            part.position = frame.apply_one(part.position)
        viewpoint = frame if pose is None else frame.compose(pose)
        tracker.move(ground.leader_pose, ground.confidence, timeline.step)
        tracker.update(parts, seen.image, viewpoint, timeline.step)
        unmapped = timeline.take_period(MAPPING_PERIOD)
        if unmapped:
            tracker.static_map.begin(unmapped)
            tracker.static_map.write(parts, seen.image, viewpoint, tracker.walking_parts())
        people = self._report(frame.inverse(), max(-timeline.step, 0.0), ground.velocity_variance)
        if timeline.notices:
            people.notices = timeline.notices
        return people

    def _report(self, to_output: Pose, lateness: float, own_velocity_variance: float) -> People:
        shown = []
        for track in self._tracker.tracks:
            if track.unseen <= self._max_unseen and track.existence > LEAST_EXISTENCE:
                shown.append(track)
        card = self._tracker.card
        array = table = np.empty((len(shown), FIRST_CUE + len(card.names)))
        members = []
        for row in range(len(shown)):
            track = shown[row]
            state = track.kalman
            position = to_output.apply_one(state.position - state.velocity * lateness)
            velocity = to_output.rotate_one(state.velocity)
            table[row, X], table[row, Y] = position.real, position.imag
            table[row, VX], table[row, VY] = velocity.real, velocity.imag
            table[row, LOG_ODDS], table[row, ID] = track.log_odds(), track.id & ID_MASK
            table[row, VARIANCE] = state.total_variance()
            table[row, VELOCITY_VARIANCE] = state.velocity_variance + own_velocity_variance
            table[row, AGE], table[row, UNSEEN] = track.age, track.unseen
            table[row, YAW] = UNKNOWN
            if track.heading != 0:
                table[row, YAW] = geometry.bearing(to_output.rotate_one(track.heading))
            track.evidence.describe(track.unseen, card)
            card.copy_to(table, row, FIRST_CUE)
            members.append([] if track.body is None else track.body.members())
        return People(array, members, card.names, card.weights)
