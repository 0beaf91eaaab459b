"""Follow people from scan to scan, in a frame fixed to the ground."""

import math
from collections.abc import Iterator
from operator import attrgetter

from hor_classifier.perception import geometry
from hor_classifier.perception.clock import MIN_STEP
from hor_classifier.perception.leg_pairing import LegPairing, Part, Scorecard
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.tracking.association import Association
from hor_classifier.perception.tracking.evidence import Evidence, Footing
from hor_classifier.perception.tracking.existence import Existence
from hor_classifier.perception.tracking.kalman import KalmanFilter, Noise
from hor_classifier.perception.tracking.likelihood import Likelihood
from hor_classifier.perception.tracking.settings import Tracking
from hor_classifier.perception.tracking.static_map import StaticMap
from hor_classifier.perception.tracking.track import Track

MAX_TRACKS = 500  # the likeliest are kept, which bounds the work of association
SHORTEST_STEP = MIN_STEP  # as a C number
FIRST_STEP, FIRST_JUMP = 0.1, 0.1  # s, m: what a first sighting counts for
NUDGED = 0.05  # m, and rad: a robot that moves further is no longer parked
MAP_BEGUN, MAP_FILLED = 0.7, 1.7  # s of being parked
GROUNDED = 0.5  # the confidence in its own motion without which a robot cannot know that it is
FRAGMENT = 0.3  # m: what is left over this close to a person is their hand, hem or bag
WALKER = 0.3  # of belief times having walked
OVERLAP = 0.35  # s: for which a track may have run beside the one that it succeeds
EVEN = 0.5  # the belief above which a track counts as a person
INSIDE = 0.5  # of someone's elbow room, which their body fills
YOUNG = 1.0  # s
HALF_STRIDE = 0.3  # m by which two tracks of one person may differ
OVERLOOKED = 0.1  # the chance that someone is there after all, when their place seemed empty
HYSTERESIS, HOPELESS = 0.5, -6.0  # log-odds: below those that start a track, and of its score
# What was never taken for a person is not worth remembering once it is unlikely to be there.
FORGOTTEN, BRIEFLY = 0.3, 1.0  # existence, s


class Tracker:
    """The tracks of one scanner, or of several that share a frame."""

    def __init__(
        self, settings: Tracking, pairing: LegPairing, memory: float, ids: Iterator[int]
    ) -> None:
        self._pairing, self._memory, self._ids = pairing, memory, ids
        self._min_log_odds, self._elbow_room = settings.min_log_odds, settings.elbow_room
        self._return_gain = settings.return_gain
        self._noise, self._existence = Noise(settings), Existence(settings)
        self.static_map, self._footing = StaticMap(), Footing()
        likelihood = Likelihood(settings, self._noise, self.static_map, self._pairing.max_span)
        self._association = Association(settings, likelihood)
        self.card = Scorecard(settings.weights)
        self.reset()

    def reset(self) -> None:
        self.tracks: list[Track] = []
        self.static_map.clear()
        self._parking_place, self._parked_for = Pose(), 0.0

    def update(self, parts: list[Part], image: RangeImage | None, scanner: Pose, dt: float) -> None:
        """Take a scan from `dt` after the latest, which is negative for one that comes late."""
        from_ground, step = scanner.inverse(), max(dt, SHORTEST_STEP)
        self._predict(dt, step)
        self._look(image, from_ground)
        self._correct(parts, max(-dt, 0.0))
        self._account_for_misses(step)
        self._start_tracks(parts)
        self._judge()
        self._prune()
        self.static_map.review(image, from_ground, step)

    def move(self, robot: Pose, confidence: float, dt: float) -> None:
        """Take the robot's pose on the ground, and how well (0 to 1) its motion is known."""
        parked = self._parking_place
        shift = abs(robot.position - parked.position) + abs(robot.turn - parked.turn)
        self._parked_for += max(dt, 0.0)
        if shift > NUDGED or confidence < GROUNDED:
            self._parking_place, self._parked_for = robot, 0.0
        self._footing.grounded = confidence
        self._footing.parked = geometry.ramp(self._parked_for, MAP_BEGUN, MAP_FILLED)

    def walking_parts(self) -> list[Part]:
        """What stays off the static map."""
        parts: list[Part] = []
        for track in self.tracks:
            if track.body is not None and track.belief * track.evidence.walked > WALKER:
                parts += track.body.parts
        return parts

    def _predict(self, dt: float, step: float) -> None:
        for track in self.tracks:
            if dt > 0:
                track.kalman.predict(dt, self._noise)
                track.age += dt
            track.body = None
            track.unseen += step
            track.existence = self._existence.predicted(track.existence, step)

    def _look(self, image: RangeImage | None, from_ground: Pose) -> None:
        for track in self.tracks:
            place = from_ground.apply_one(track.kalman.position)
            track.view = self._existence.look(image, place, math.sqrt(track.kalman.variance))

    def _correct(self, parts: list[Part], lateness: float) -> None:
        for claim in self._association.assign(self.tracks, parts, lateness):
            if claim.held is not None:
                track, body = claim.track, claim.held.body()
                body.take()
                body.log_odds = self._pairing.score(body)
                error = body.position - claim.expected
                track.kalman.observe(body, error, track.unseen, self._noise)
                track.see(body, abs(error), track.unseen)
        for track in self.tracks:
            if track.body is not None and track.score > 0:
                for part in parts:
                    if not part.is_taken and abs(part.position - track.body.position) < FRAGMENT:
                        part.is_taken = True

    def _account_for_misses(self, dt: float) -> None:
        for track in self.tracks:
            if track.body is None:
                # Nobody can hide where someone else stands.
                view, to_seen = track.view, self._to_seen(track.kalman.position)
                self._existence.expose(view, geometry.ramp(to_seen / self._elbow_room, 1, INSIDE))
                track.existence = self._existence.after_a_miss(track.existence, view.visibility, dt)
                track.evidence.add_miss(view, dt)

    def _start_tracks(self, parts: list[Part]) -> None:
        """Only what no track explains starts one."""
        started = 0
        for body in self._pairing.pair(parts):
            if body.log_odds <= self._min_log_odds or started == MAX_TRACKS:
                continue
            if self._to_seen(body.position) >= self._elbow_room:
                for part in body.parts:
                    part.staticness = self.static_map.at(part.position)
                speed = self._noise.first_speed
                state = KalmanFilter(body.position, self._noise.of_body(body, speed), speed)
                track = Track(next(self._ids), state, Evidence(body.position, self._footing))
                track.see(body, FIRST_JUMP, FIRST_STEP)
                self.tracks.append(track)
                started += 1

    def _to_seen(self, place: complex) -> float:
        """The distance to the nearest person in this scan, or their elbow room if that is less."""
        nearest = self._elbow_room
        for other in self.tracks:
            if other.body is not None and other.belief > EVEN:
                nearest = min(nearest, abs(other.kalman.position - place))
        return nearest

    def _judge(self) -> None:
        for track in self.tracks:
            track.judge(self.card)
            if track.belief > EVEN and not track.was_believed:
                track.was_believed = True
                self._recognise(track)

    def _recognise(self, newcomer: Track) -> None:
        """Someone who appears where another was lost, and only since then, is that person."""
        best, most = None, 0.0
        for lost in self.tracks:
            is_missing = lost.body is None and newcomer.age < lost.unseen + OVERLAP
            # Two young tracks may each have had one leg of a person, until one of them won.
            is_outdone = lost.score < 0 and max(lost.age, newcomer.age) < YOUNG
            if lost.was_believed and lost.existence > 0 and (is_missing or is_outdone):
                gain = self._return_gain + math.log(max(lost.existence, OVERLOOKED))
                apart = newcomer.kalman.position - lost.kalman.position
                gain += lost.kalman.log_likelihood(apart, newcomer.kalman.variance + HALF_STRIDE**2)
                if gain > most:
                    best, most = lost, gain
        if best is not None:
            newcomer.succeed(best)

    def _prune(self) -> None:
        kept = []
        for track in self.tracks:
            if self._is_worth_keeping(track):
                kept.append(track)
        if len(kept) > MAX_TRACKS:
            kept.sort(key=attrgetter("score"), reverse=True)
            kept.sort(key=attrgetter("unseen"))  # The remembered never crowd out those in view.
            del kept[MAX_TRACKS:]
        self.tracks = kept

    def _is_worth_keeping(self, track: Track) -> bool:
        if track.existence == 0:
            return False
        if track.body is None and track.was_believed:
            return track.unseen <= self._memory
        if track.body is None:
            return track.existence > FORGOTTEN and track.unseen <= BRIEFLY
        looks = max(track.evidence.recent.value, track.evidence.lasting.value)
        return track.score > HOPELESS and (
            track.was_believed or looks > self._min_log_odds - HYSTERESIS
        )
