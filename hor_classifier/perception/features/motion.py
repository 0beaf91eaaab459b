"""Motion features: what earlier scans saw at the place where each segment is now."""

from hor_classifier.perception import geometry
from hor_classifier.perception.clock import MIN_STEP, Clock, has_jumped
from hor_classifier.perception.features.table import FeatureTable
from hor_classifier.perception.observation import Observation, Odometry
from hor_classifier.perception.odometry.estimator import MotionEstimator
from hor_classifier.perception.odometry.keyframes import Keyframe, PlaceHistory
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segment, Segments
from hor_classifier.perception.self_filter import SelfFilter

MOTION_FEATURES = ("was_free", "was_clear", "was_occupied", "unmoved", "beside_free", "carried")

KEY_PERIOD = 0.28  # s between keyframes
LAGS = (1, 2, 4, 7, 12, 23)  # which keyframes are consulted, counting back
WIDEST_MOVER = 0.6  # m: anything wider is taken to stand still
MOVER_WEIGHT = 0.6  # what narrower things count for in scan matching
MARGIN = 0.04  # m to either side of a segment, for the error in the scanner's motion
BOLTED_ON = 0.15  # m: what has kept its range for this far is part of the robot
BESIDE = 0.7  # m


class History:
    """One scanner's recent past. It starts afresh when time jumps."""

    def __init__(self) -> None:
        self._clock, self._fault = Clock(), ""
        self._forget()

    def _forget(self) -> None:
        self._estimator, self._self_filter = MotionEstimator(), SelfFilter()
        self._keyframes: list[Keyframe] = []  # the latest first
        self._places: list[PlaceHistory] = []  # one for each segment of the last scan
        self._key_age = 0.0
        self._blind_time = 0.0  # s for which the scanner's motion could not be seen

    @property
    def odometry(self) -> Odometry:
        return Odometry(self._estimator.pose, self._estimator.confidence)

    def annotate(self, observation: Observation) -> None:
        """Tell the last scan's observation when and where it was taken."""
        observation.time_ns, observation.odometry = self._clock.time_ns, self.odometry
        observation.velocity_variance = 1 - self._estimator.confidence
        if self._fault:
            scanner = observation.topic or observation.frame_id or "the scanner"
            observation.notices = (f"{scanner}: {self._fault}",)

    def update(self, scan: Scan, segments: Segments, wheels: Pose | None) -> None:
        """Take the next scan."""
        previous_ns = self._clock.time_ns
        self._fault = self._clock.advance(scan.stamp_ns, scan.received_ns)
        if has_jumped(previous_ns, self._clock.time_ns):
            self._forget()
        dt = max((self._clock.time_ns - previous_ns) / 1e9, MIN_STEP)
        self._places = [PlaceHistory() for _ in range(len(segments.items))]
        if self._keyframes:
            moved = self._estimator.moved_since_key()
            for segment in segments.items:
                segment.carried = self._self_filter.carried(segments, segment, moved)
                is_loose = segment.carried < BOLTED_ON
                segment.stillness = 1.0 if _is_wall(segment) else MOVER_WEIGHT if is_loose else 0.0
            self._estimator.advance(dt, segments)
            self._blind_time += (1 - self._estimator.confidence) * dt
            self._key_age += dt
            for lag in LAGS:
                self._consult(self._keyframes[min(lag, len(self._keyframes)) - 1], segments)
        if segments.items and (not self._keyframes or self._key_age >= KEY_PERIOD):
            self._add_keyframe(segments)

    def describe(self, segments: Segments, index: int, row: FeatureTable) -> None:
        """Write MOTION_FEATURES."""
        segment, place = segments.items[index], self._places[index]
        beside_free, count = 0.0, len(segments.items)
        for side in range(2):
            other_index = (index + (count - 1 if side else 1)) % count
            other, other_place = segments.items[other_index], self._places[other_index]
            if not _is_wall(other) and abs(other.middle - segment.middle) < BESIDE:
                beside_free = max(beside_free, other_place.free * _solidity(other))
        row.add(place.free if segment.carried < BOLTED_ON else 0.0)
        row.add((place.free + place.silent) * _solidity(segment))
        row.add(place.occupied)
        row.add(place.unmoved)
        row.add(beside_free)
        row.add(segment.carried)

    def _consult(self, keyframe: Keyframe, segments: Segments) -> None:
        """A keyframe counts for nothing if the robot has since moved unseen, or if walls have."""
        trust = geometry.clip(1.5 - 5 * (self._blind_time - keyframe.blind_time), 0, 1)
        if trust == 0:
            return
        walls, wall_points = PlaceHistory(), 20
        for segment in segments.items:
            if _is_wall(segment):
                self._look_at(keyframe, segment, segment.count, walls)
                wall_points += segment.count
        trust *= geometry.clip(1.3 - 5 * walls.free / wall_points, 0, 1)
        for index in range(len(segments.items)):
            self._look_at(keyframe, segments.items[index], trust / len(LAGS), self._places[index])

    def _look_at(
        self, keyframe: Keyframe, segment: Segment, weight: float, seen: PlaceHistory
    ) -> None:
        half_width = min(segment.width, WIDEST_MOVER) / 2 + MARGIN
        keyframe.look_at(self._estimator.pose.apply_one(segment.middle), half_width, weight, seen)

    def _add_keyframe(self, segments: Segments) -> None:
        self._keyframes.insert(0, Keyframe(segments.image, self._estimator.pose, self._blind_time))
        del self._keyframes[max(LAGS) :]
        self._self_filter.remember(segments.image, self._estimator.moved_since_key())
        self._estimator.set_key(segments)
        self._key_age = 0.0


def _is_wall(segment: Segment) -> bool:
    """Walls that run all the way round have their ends close together."""
    return max(segment.width, segment.breadth) > WIDEST_MOVER


def _solidity(segment: Segment) -> float:
    """Beams easily pass to either side of something that only one or two of them hit."""
    return min(segment.count - 0.7, 3.0) / 3 if segment.carried < BOLTED_ON else 0.0
