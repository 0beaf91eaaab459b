"""Motion features: what earlier scans saw at the place where each segment is now."""

from hor_classifier.perception import geometry
from hor_classifier.perception.clock import MIN_STEP, Clock, has_jumped
from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.observation import Observation, Odometry
from hor_classifier.perception.odometry import surface
from hor_classifier.perception.odometry.estimator import MotionEstimator
from hor_classifier.perception.odometry.keyframes import Keyframe, Place
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segment, Segments
from hor_classifier.perception.self_filter import SelfFilter

MOTION_FEATURES = (
    "was_free",
    "was_clear",
    "was_occupied",
    "unmoved",
    "beside_free",
    "carried",
    "frozen_stride",
    "escorting",
)

KEY_PERIOD = 0.28  # s between keyframes: a stride moves a leg clear of where it was
LAGS = (1, 2, 4, 7, 12, 23)  # which keyframes are consulted, counting back
MAX_HALF_WIDTH = 0.3  # m of a segment that are probed, to either side of its middle
MARGIN = 0.04  # m added to that, for the error in the scanner's motion
BOLTED_ON = 0.15  # m: what has kept its range for this far is part of the robot
HAS_MOVED = 0.3  # of `was_free`: such a segment is no ground to match against
HAS_STAYED = 0.33  # of `was_occupied`: such a segment counts twice
STAYING_LAG = 4  # keyframes: longer than a stride
BESIDE = 0.7  # m between the legs of one person, at most
# Trust in a keyframe falls from 1 to 0 between each of these pairs: the metres of drift since,
# and the share of the walls' returns that lie where it saw free space.
LITTLE_DRIFT, MUCH_DRIFT = 0.05, 0.12
WALLS_STILL, WALLS_MOVED = 0.06, 0.26
UNSEEN_WALL = 20  # returns taken to be still, so that one wide mover does not discredit a keyframe
NARROWEST_TORSO, WIDEST_TORSO, ROUNDED = 0.28, 0.65, 0.03  # m; the last is of `bulge`
FLIMSY, SOLID = 0.7, 3.7  # returns: beams easily pass to either side of a segment with few


class History:
    """One scanner's recent past. It starts afresh when time jumps."""

    def __init__(self) -> None:
        self._clock, self._fault = Clock(), ""
        self._time_ns = 0
        self._places: list[Place] = []  # at least one for each segment of the last scan
        self._forget()

    def _forget(self) -> None:
        self._estimator = MotionEstimator()
        self._self_filter: SelfFilter | None = None
        self._keyframes: list[Keyframe] = []  # the latest first
        self._key_age = 0.0

    @property
    def odometry(self) -> Odometry:
        return Odometry(self._estimator.pose, self._estimator.confidence())

    def update(self, scan: Scan, segments: Segments, wheels: Pose | None) -> None:
        """Take the next scan, and deskew its segments."""
        dt = self._time_step(scan)
        self._image = self._estimator.advance(dt, scan, segments, wheels)
        self._place(segments)
        if self._keyframes:
            for lag in LAGS:
                self._consult(self._keyframes[min(lag, len(self._keyframes)) - 1], segments)
        self._mark_movers(segments)
        self._estimator.renew_target(segments)
        if self._self_filter is not None:
            self._self_filter.move(self._estimator.pose, self._estimator.confidence())
        self._key_age += dt
        if segments.items and (not self._keyframes or self._key_age >= KEY_PERIOD):
            self._add_keyframe(segments)

    def annotate(self, observation: Observation) -> None:
        """Tell the last scan's observation when and where it was taken."""
        observation.time_ns, observation.image = self._time_ns, self._image
        observation.odometry = self.odometry
        observation.velocity_variance = self._estimator.variance
        if self._fault:
            scanner = observation.topic or observation.frame_id or "the scanner"
            observation.notices = (f"{scanner}: {self._fault}",)

    def describe(self, segments: Segments, index: int, row: FeatureTable) -> None:
        """Write MOTION_FEATURES."""
        segment, place = segments.items[index], self._places[index]
        last = len(segments.items) - 1
        before = self._free_beside(segments, segment, index - 1 if index else last)
        after = self._free_beside(segments, segment, index + 1 if index < last else 0)
        row.add(place.free if segment.carried < BOLTED_ON else 0.0)
        row.add((place.free + place.silent) * _solidity(segment))
        row.add(place.occupied)
        row.add(place.unmoved)
        row.add(max(before, after))
        row.add(segment.carried)
        row.add(place.unmoved * segment.striding)
        row.add(geometry.ramp(segment.carried, 0, 2 * BOLTED_ON) if _is_torso(segment) else 0.0)

    def _free_beside(self, segments: Segments, segment: Segment, index: int) -> float:
        other, place = segments.items[index], self._places[index]
        if not place.free or surface.is_wide(other):
            return 0.0
        is_near = geometry.length(other.middle - segment.middle) < BESIDE
        return place.free * _solidity(other) if is_near else 0.0

    def _time_step(self, scan: Scan) -> float:
        """Seconds since the last scan, or 0 where history begins."""
        self._fault = self._clock.advance(scan.stamp_ns, scan.received_ns)
        previous_ns, self._time_ns = self._time_ns, self._clock.time_ns
        if not previous_ns or has_jumped(previous_ns, self._time_ns):
            self._forget()
            return 0.0
        return max((self._time_ns - previous_ns) / 1e9, MIN_STEP)

    def _place(self, segments: Segments) -> None:
        while len(self._places) < len(segments.items):
            self._places.append(Place())
        pose = self._estimator.pose
        for index in range(len(segments.items)):
            segment, place = segments.items[index], self._places[index]
            half_width = min(segment.width / 2, MAX_HALF_WIDTH) + MARGIN
            place.reset(segment.middle * pose.turn + pose.position, half_width)

    def _consult(self, keyframe: Keyframe, segments: Segments) -> None:
        """A keyframe counts for nothing if the robot has since moved unseen, or if walls have."""
        trust = geometry.ramp(self._estimator.drift - keyframe.drift, MUCH_DRIFT, LITTLE_DRIFT)
        if not trust:
            return
        moved, walls = 0.0, UNSEEN_WALL
        for index in range(len(segments.items)):
            segment, place = segments.items[index], self._places[index]
            place.look_from(keyframe)
            if surface.is_wide(segment):
                moved += segment.count * place.was_free
                walls += segment.count
        weight = trust * geometry.ramp(moved / walls, WALLS_MOVED, WALLS_STILL) / len(LAGS)
        for index in range(len(segments.items)):
            place = self._places[index]
            place.count(weight)

    def _mark_movers(self, segments: Segments) -> None:
        """Set each segment's `carried` and `stillness`."""
        for index in range(len(segments.items)):
            segment, place = segments.items[index], self._places[index]
            if self._self_filter is not None:
                segment.carried = self._self_filter.carried(segments, segment)
            # The walls of a corridor keep their range too.
            is_part = segment.carried >= BOLTED_ON and not surface.is_wide(segment)
            has_moved = is_part or place.free > HAS_MOVED
            segment.stillness = 0.0 if has_moved else 1 + self._has_stayed(place)

    def _has_stayed(self, place: Place) -> float:
        """0 to 1. Trusted or not, no person keeps the very same spot before a driving robot."""
        if not place.occupied and len(self._keyframes) >= STAYING_LAG:
            keyframe = self._keyframes[STAYING_LAG - 1]
            if keyframe.pose is self._estimator.pose:
                place.look_from(keyframe)
                return place.is_unmoved
        return geometry.ramp(place.occupied, 0, HAS_STAYED)

    def _add_keyframe(self, segments: Segments) -> None:
        pose = self._estimator.pose
        self._keyframes.insert(0, Keyframe(self._image, pose, self._estimator.drift))
        del self._keyframes[max(LAGS) :]
        self._key_age = 0.0
        if self._self_filter is None:
            self._self_filter = SelfFilter(segments.image, pose)
        else:
            self._self_filter.remember(segments.image, pose)


def _is_torso(segment: Segment) -> bool:
    """Whoever pushes the robot keeps their range as its own parts do, which hides their motion."""
    is_sized = segment.breadth > NARROWEST_TORSO and segment.width < WIDEST_TORSO
    return is_sized and segment.bulge > ROUNDED


def _solidity(segment: Segment) -> float:
    return geometry.ramp(segment.count, FLIMSY, SOLID) if segment.carried < BOLTED_ON else 0.0
