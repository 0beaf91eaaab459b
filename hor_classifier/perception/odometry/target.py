"""The earlier scan that new ones are matched to, for as long as it serves."""

from hor_classifier.perception import geometry
from hor_classifier.perception.odometry.icp import Match
from hor_classifier.perception.odometry.surface import Surface
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.segmentation import Segments

MAX_CONFLICT = 0.35  # of the support: a match with more is in doubt
MIN_SUPPORT = 0.3  # the share of the target that must bear out a less likely guess
MARGIN = 0.05  # the share by which a less likely guess must fit better
MIN_WEIGHT = 0.6  # m of wall: once lost among fewer, a search finds only chance fits
MAX_SLACK = 0.6  # m, from which ICP still finds its way
SECTOR, MAX_SECTORS = 0.4, 4  # rad that each guess of a wide search covers; guesses to either side
STRETCHING_SPIN = 0.2  # rad/s: a slower turn stretches a sweep by less than the noise
# Things that the robot has passed by so many metres, as foreseen, do not go along with it.
PASSING, PASSING_CREDIT = 0.12, 2.0
SETTLING = 0.12  # s before people have moved enough to be told from the ground

# The view has changed after so many metres or radians, or once less than this share is confirmed.
MAX_SHIFT, MAX_TURN, FRESH = 0.3, 0.25, 0.6
LIFE, BLIND_LIFE = 1.0, 0.3  # s, unless at rest; motion that is not seen soon outruns the slack
# To be at rest is to stay so near, in metres, and so little off the surfaces, for so many seconds.
REST_SHIFT, REST_GAP, REST_TIME = 0.04, 0.006, 0.25
UNREST = 0.5  # s: a briefer move may be a bad match, whose error a new target would keep
HYSTERESIS = 2.0  # times as far off, to cease to be


class Target:
    """A scan's surface at its `pose`, with the latest `match` to it.

    A scanner at rest keeps its target while people come and go, and hands on the very same pose
    when it takes another. So it neither jitters nor drifts.
    """

    def __init__(self, segments: Segments, pose: Pose) -> None:
        self.pose, self.match = pose, Match()
        self._surface = Surface(segments)
        self._age = self._time_stale = self._time_moving = 0.0
        self._has_rested = False
        # Of the last scan. The first is given the benefit of the doubt.
        self.is_at_rest, self._was_held, self.last_seen = True, True, 1.0
        self._seen_when_taken = 1.0

    def successor(self, segments: Segments, pose: Pose) -> "Target":
        target = Target(segments, pose)
        target.is_at_rest, target._was_held = self.is_at_rest, self._was_held
        target._has_rested = self._has_rested and self.is_at_rest and self.last_seen == 1
        target.last_seen = target._seen_when_taken = self.last_seen
        return target

    def expect(self, segments: Segments, dt: float, shift: complex, stretch: float) -> None:
        """Begin on a scan, in whose sweep the scanner is thought to go and turn so far."""
        self._segments, self._shift, self._stretch = segments, shift, stretch
        self._age += dt

    def follow(self, guess: Pose, spin: float, has_wheels: bool) -> bool:
        """Match from the likeliest guess. True if no other need be tried."""
        self._may_stretch, self._has_wheels = abs(spin) > STRETCHING_SPIN, has_wheels
        self.match = match = self._start(guess, 0.0)
        self._refine(match, 0.0)
        if self.is_at_rest and self._age > SETTLING and self._is_unmoved():
            match.seen = max(match.seen, match.rest_seen)
            if match.seen == 1 and match.support > match.conflict:
                match.is_held = True
                return True
        if not self._was_held and self._surface.weight < MIN_WEIGHT:
            return True
        return self.is_good(match) and (has_wheels or match.seen == match.most_seen)

    def retry(self, guess: Pose, slack: float, is_likely: bool) -> bool:
        """Match from a guess that may be off by `slack`, and keep the better. True if good."""
        self._keep_better(self._start(guess, 0.0), slack, is_likely)
        return self.is_good(self.match)

    def search(self, guess: Pose, slack: float, turn: float, stretch_per_turn: float) -> None:
        """Try every heading within `turn` of a guess, for a robot that began or ceased to turn."""
        sectors = int(geometry.clip(turn / SECTOR + 0.5, 0, MAX_SECTORS))
        for sector in range(-sectors, sectors + 1):
            match = self._start(guess, sector * SECTOR)
            match.search_turn(self._surface, self._segments, SECTOR)
            match.stretch = geometry.wrapped(self.pose.yaw + match.yaw - guess.yaw)
            match.stretch *= stretch_per_turn
            match.may_stretch = True
            self._keep_better(match, max(slack, MAX_SLACK / 2), False)

    def settle(self, dt: float) -> Pose:
        """End on a scan, and give its pose over the ground."""
        match = self.match
        self.is_at_rest = (self.is_at_rest or self._age > REST_TIME) and self._is_unmoved()
        self._was_held, self.last_seen = match.is_held, match.seen
        is_fresh = match.seen == 1 and match.support >= FRESH * self._surface.weight
        self._time_stale = 0.0 if self.is_at_rest and is_fresh else self._time_stale + dt
        self._time_moving = 0.0 if self.is_at_rest else self._time_moving + dt
        self._has_rested = self._has_rested or (self.is_at_rest and is_fresh)
        position = self.pose.apply_one(match.position)
        return Pose(position.real, position.imag, geometry.wrapped(self.pose.yaw + match.yaw))

    def is_good(self, match: Match) -> bool:
        return match.conflict < MAX_CONFLICT * match.support

    def is_spent(self) -> bool:
        match = self.match
        if geometry.length(match.position) > MAX_SHIFT or abs(match.yaw) > MAX_TURN:
            return True
        if self._has_rested and self._time_moving < UNREST:
            return self.is_at_rest and self._time_stale > LIFE
        return (
            self._time_stale > LIFE
            or (self._age > SETTLING and match.support < FRESH * self._surface.weight)
            or (self._age > BLIND_LIFE and match.seen < 1)
        )

    def _start(self, guess: Pose, turn: float) -> Match:
        match = Match.__new__(Match)
        position = (guess.position - self.pose.position) * self.pose.turn.conjugate()
        yaw = geometry.wrapped(guess.yaw + turn - self.pose.yaw)
        match.start(position, yaw, self._shift, self._stretch)
        match.may_stretch = self._may_stretch
        match.most_seen = 1.0 if self._age > SETTLING else self._seen_when_taken
        return match

    def _refine(self, match: Match, slack: float) -> None:
        if not self._has_wheels and geometry.length(match.position) > PASSING + slack:
            match.credit = PASSING_CREDIT
        match.refine(self._surface, self._segments, slack)

    def _keep_better(self, match: Match, slack: float, is_likely: bool) -> None:
        self._refine(match, min(slack, MAX_SLACK))
        gain = match.support - match.conflict - self.match.support + self.match.conflict
        weight = self._surface.weight
        if is_likely:
            is_better = gain > 0 and (self.match.is_held or self.is_good(match))
        else:
            is_ample = gain > MARGIN * weight and match.support > MIN_SUPPORT * weight
            is_better = is_ample and self.is_good(match)
        if match.is_held and is_better:
            self.match = match

    def _is_unmoved(self) -> bool:
        shift, turn, surface = self.match.position, self.match.yaw, self._surface
        if geometry.length(shift) > REST_SHIFT:
            return False
        gap = (REST_GAP + surface.blur) * (HYSTERESIS if self.is_at_rest else 1.0)
        return surface.displacement(shift, turn) < gap
