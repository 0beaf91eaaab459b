"""Follow people from scan to scan, in a frame fixed to the ground."""

import math
from collections.abc import Iterator
from operator import attrgetter

from hor_classifier.perception import geometry
from hor_classifier.perception.leg_pairing import LegPairing, Part, Scorecard
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.tracking import association, kalman
from hor_classifier.perception.tracking.association import Association
from hor_classifier.perception.tracking.existence import Existence
from hor_classifier.perception.tracking.kalman import KalmanFilter, Noise
from hor_classifier.perception.tracking.settings import Tracking
from hor_classifier.perception.tracking.static_map import StaticMap
from hor_classifier.perception.tracking.track import Track

MAX_TRACKS = 500  # the likeliest are kept, which bounds the work of association
SHORTEST_STEP = 0.01  # s: what a scan counts for when time has not advanced
FIRST_STEP = 0.1  # s: and what the first sighting does
HOPELESS = -6.0  # log-odds
# What was never taken for a person is not worth remembering once it is unlikely to be there.
FORGOTTEN, BRIEFLY = 0.3, 1.0  # existence, s
FRAGMENT = 0.3  # m: what is left over this close to a track is its hand, hem or bag
CLAIMED = 0.25  # m round a walker's parts, beyond half their width, that stay off the static map
WALKER = 0.3  # of belief times having walked
MAPPING_STEP, MAPPING_REACH = 0.04, 10.0  # m between the returns that are mapped, and their range
OVERLAP = 0.3  # s for which a new track may have run beside the one that it succeeds


class Tracker:
    """The tracks of one scanner, or of several that share a frame."""

    def __init__(
        self, settings: Tracking, pairing: LegPairing, memory: float, ids: Iterator[int]
    ) -> None:
        self._pairing, self._memory, self._ids = pairing, memory, ids
        self._min_log_odds = settings.min_log_odds
        self._elbow_room = settings.elbow_room
        self._return_gain = settings.return_gain
        self._noise = Noise(settings)
        self._association = Association(settings, self._noise, self._pairing.max_span)
        self._existence = Existence(settings)
        self.static_map = StaticMap()
        self.card = Scorecard(settings.weights)
        self.reset()

    def reset(self) -> None:
        self.tracks: list[Track] = []
        self.static_map.clear()

    def update(
        self,
        parts: list[Part],
        image: RangeImage | None,
        scanner: Pose,
        dt: float,
        grounded: float,
    ) -> None:
        """Take a scan from `dt` after the latest, which is negative for one that comes late.

        `scanner` is its pose on the ground, and `grounded`, 0 to 1, how well its motion is known.
        """
        from_ground, step = scanner.inverse(), max(dt, SHORTEST_STEP)
        self._predict(dt, step)
        self._correct(parts, max(-dt, 0.0), grounded)
        self._account_for_misses(image, from_ground, step)
        self._start_tracks(parts, grounded)
        self._judge()
        self.static_map.review(image, from_ground, step)

    def _predict(self, dt: float, step: float) -> None:
        for track in self.tracks:
            if dt > 0:
                track.kalman.predict(dt, self._noise)
                track.age += dt
            track.body = None
            track.unseen += step
            track.existence = self._existence.predicted(track.existence, step)

    def _correct(self, parts: list[Part], lateness: float, grounded: float) -> None:
        claims = self._association.assign(self.tracks, parts, self.static_map, lateness)
        for claim in claims:
            if claim.held is not None:
                track, body = claim.track, association.body_of(claim.held)
                body.take()
                body.log_odds = self._pairing.score(body)
                error = body.position - claim.expected
                track.kalman.correct(error, self._noise.of_body(body), track.unseen)
                track.crowding = self._to_likelier(track.kalman.position, track.score)
                track.see(body, track.unseen, grounded, min(abs(error), 0.5))
        for track in self.tracks:
            if track.body is not None and track.belief > 0.5:
                for part in parts:
                    if not part.is_taken and abs(part.position - track.body.position) < FRAGMENT:
                        part.is_taken = True

    def _account_for_misses(self, image: RangeImage | None, from_ground: Pose, dt: float) -> None:
        for track in self.tracks:
            if track.body is None:
                place = from_ground.apply_one(track.kalman.position)
                visibility = self._existence.visibility(
                    image, place, math.sqrt(track.kalman.variance)
                )
                # Nobody can hide where someone else stands.
                overlap = 2 - 2 * self._to_seen(track.kalman.position) / self._elbow_room
                visibility = max(visibility, min(overlap, 0.9))
                track.existence = self._existence.after_a_miss(track.existence, visibility, dt)
                track.miss(visibility, dt)

    def _start_tracks(self, parts: list[Part], grounded: float) -> None:
        """Only what no track explains starts one."""
        started = 0
        for body in self._pairing.pair(parts):
            if body.log_odds > self._min_log_odds and started < MAX_TRACKS:
                if self._to_seen(body.position) < self._elbow_room:
                    continue
                for part in body.parts:
                    part.staticness = self.static_map.at(part.position)
                track = Track(
                    next(self._ids), KalmanFilter(body.position, self._noise.of_body(body))
                )
                track.crowding = self._to_likelier(body.position, 0.0)
                track.see(body, FIRST_STEP, grounded, 0.1)
                self.tracks.append(track)
                started += 1

    def _to_likelier(self, place: complex, score: float) -> float:
        """The distance to the nearest person who is seen, and likelier than this."""
        nearest = 1e9
        for other in self.tracks:
            if other.score > max(score, 0.0) and other.existence > 0.5:
                nearest = min(nearest, abs(other.kalman.position - place))
        return nearest

    def _to_seen(self, place: complex) -> float:
        """The distance to the nearest person in this scan."""
        nearest = 1e9
        for other in self.tracks:
            if other.score > 0 and other.body is not None:
                nearest = min(nearest, abs(other.kalman.position - place))
        return nearest

    def _judge(self) -> None:
        for track in self.tracks:
            track.judge(self.card)
            if track.score > 0 and track.body is not None and not track.was_believed:
                track.was_believed = True
                self._recognise(track)
        kept = []
        for track in self.tracks:
            if self._is_worth_keeping(track):
                kept.append(track)
        if len(kept) > MAX_TRACKS:
            kept.sort(key=attrgetter("score"), reverse=True)
            del kept[MAX_TRACKS:]
        self.tracks = kept

    def _recognise(self, newcomer: Track) -> None:
        """Someone who appears where another was lost, and only since then, is that person."""
        best, most = None, 0.0
        for lost in self.tracks:
            if (
                lost.was_believed
                and lost.body is None
                and lost.existence > 0
                and newcomer.age < lost.unseen + OVERLAP
            ):
                variance = lost.kalman.variance + newcomer.kalman.variance + 0.09
                gain = self._return_gain + kalman.log_density(
                    newcomer.kalman.position - lost.kalman.position, variance
                )
                if gain > most:
                    best, most = lost, gain
        if best is not None:
            newcomer.succeed(best)
            best.existence = 0.0

    def _is_worth_keeping(self, track: Track) -> bool:
        if track.body is not None:
            return track.score > HOPELESS and (
                track.was_believed or track.looks() > self._min_log_odds - 0.5
            )
        if track.was_believed:
            return track.existence > 0 and track.unseen <= self._memory
        return track.existence > FORGOTTEN and track.unseen <= BRIEFLY

    def remember(
        self, parts: list[Part], image: RangeImage | None, scanner: Pose, dt: float
    ) -> None:
        """Write all that the last scan saw to the static map, but for those who walk."""
        claimed: list[Part] = []
        for track in self.tracks:
            if track.body is not None and track.belief * track.walked > WALKER:
                claimed += track.body.parts
        self.static_map.begin(dt)
        for part in parts:
            if part.distance < MAPPING_REACH:
                self._mark(part.position, claimed)
        if image is None:
            return
        direction, turn = geometry.unit(image.first_bearing), geometry.unit(image.increment)
        last = 0j
        for beam in range(image.count):
            point = direction * image.ranges[beam]
            gap = point - last
            if 0 < image.ranges[beam] < MAPPING_REACH and abs(gap) > MAPPING_STEP:
                self._mark(scanner.apply_one(point), claimed)
                last = point
            direction = direction * turn

    def _mark(self, point: complex, claimed: list[Part]) -> None:
        for part in claimed:
            offset, radius = point - part.position, part.width / 2 + CLAIMED
            if offset.real * offset.real + offset.imag * offset.imag < radius * radius:
                return
        self.static_map.mark(point)
