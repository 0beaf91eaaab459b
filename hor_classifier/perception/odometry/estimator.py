"""The scanner's own motion over the ground, from its scans and, if there are any, its wheels."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.odometry.deskew import Sweep
from hor_classifier.perception.odometry.icp import Match
from hor_classifier.perception.odometry.target import Target
from hor_classifier.perception.odometry.wheels import Wheels
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segments

ACCELERATION, MAX_SPIN = 2.0, 3.0  # m/s² and rad/s, of a robot among people
COASTING, TURN_COASTING = 5.0, 1.0  # s over which a velocity and a spin fade, if unconfirmed
SMOOTHING = 0.06  # s over which matched steps are averaged into a velocity
# The variance of the velocity on each axis, in m²/s²: when it is measured, up to where it
# still counts as known, from where it does not, and when nothing at all is known.
MEASURED, KNOWN, DOUBTFUL, UNKNOWN = 0.001, 0.01, 0.1, 0.5
DEVIATIONS = 3.0  # within which a prediction is taken to hold
WHEEL_SLIP = 0.03  # m of error for each metre or radian
WHEEL_JUMP = 0.1  # m beyond what acceleration explains
BLIND_SWAY = 0.5  # m/s at which things nearby shift through turns that nothing shows


class MotionEstimator:
    """Predicts each scan's pose, corrects it by ICP against an earlier scan, and deskews it.

    Poses are matched halfway through the sweep, where an error in the velocity biases them least.
    """

    def __init__(self) -> None:
        self.pose = Pose()  # at the stamp
        self.variance = UNKNOWN
        self.drift = 0.0  # m: a running total of the error that unseen motion may have added
        self._halfway = self.pose
        self._velocity, self._spin = 0j, 0.0  # in the scanner's own axes
        self._wheels, self._sweep = Wheels(), Sweep()
        self._target: Target | None = None
        self._last_image: RangeImage | None = None
        self._target_drift = self._time_unseen = self._time_skipped = 0.0

    def confidence(self) -> float:
        """From 0 to 1: whether the velocity over the ground is known."""
        return geometry.ramp(self.variance, DOUBTFUL, KNOWN)

    def advance(self, dt: float, scan: Scan, segments: Segments, wheels: Pose | None) -> RangeImage:
        """Locate a scan `dt` after the last. Deskews its segments, and gives their image."""
        self._sweep.read(scan, segments.image, dt)
        target = self._target
        if target is not None and self._is_sent_again(target, segments.image):
            self._time_skipped = dt
        else:
            dt, self._time_skipped = dt + self._time_skipped, 0.0
            self._wheels.read(wheels, dt)
            if target is not None:
                self._locate(target, segments, dt)
            self._wheels.anchor(self._halfway)
        self._last_image = segments.image
        if target is None or target.is_at_rest:
            self.pose = self._halfway if target is None else target.pose
            return segments.image
        self.pose = self._coasted(-self._sweep.middle)
        return self._sweep.deskew(segments, self._velocity, self._spin)

    def renew_target(self, segments: Segments) -> None:
        """Match the coming scans to the last one, if the target has served its time."""
        last = self._target
        if not segments.items or self._time_skipped or not (last is None or last.is_spent()):
            return
        pose = self.pose
        target = Target(segments, pose) if last is None else last.successor(segments, pose)
        self._target = target
        if target.is_at_rest:
            self._halfway = self.pose
        self._target_drift, self._time_unseen = self.drift, 0.0
        self._sweep.set_reference(0.0 if target.is_at_rest else self._spin, self.variance < KNOWN)

    def _is_sent_again(self, target: Target, image: RangeImage) -> bool:
        """Some drivers publish faster than they scan. A copy does not mean a stop."""
        if target.is_at_rest or self._time_skipped or target.last_seen < 1:
            return False
        return self._last_image is not None and image.equals(self._last_image)

    def _locate(self, target: Target, segments: Segments, dt: float) -> None:
        coasted = self._coasted(dt)
        rolled = self._rolled(coasted)
        duration = self._sweep.duration
        target.expect(segments, dt, self._velocity * duration, self._spin * duration)
        self._register(target, coasted, rolled, dt)
        pose, match = target.settle(dt), target.match
        self._wheels.compare(pose, match.is_held, match.seen)
        self._update_velocity(pose, match, rolled is not None, dt)
        self._update_uncertainty(match, rolled is not None, dt)
        self._sweep.check(self._spin, match.stretch, match.may_stretch and target.is_good(match))
        if target.is_at_rest and match.is_held:
            self._sweep.set_reference(0.0, True)
        self._halfway = pose

    def _coasted(self, time: float) -> Pose:
        """The constant-velocity model: along an arc."""
        if not time:
            return self._halfway
        turn = self._spin * time
        position = self._halfway.apply_one(self._velocity * time * geometry.unit(turn / 2))
        return Pose(position.real, position.imag, self._halfway.yaw + turn)

    def _rolled(self, coasted: Pose) -> Pose | None:
        """Where the wheels put the scanner, unless they cannot be believed."""
        rolled = self._wheels.pose
        if rolled is None or not self._wheels.is_usable():
            return None
        surprise = geometry.length(rolled.position - coasted.position)
        return rolled if surprise < WHEEL_JUMP + self._reach(self._wheels.duration) else None

    def _reach(self, time: float) -> float:
        """How far from the constant-velocity guess the scanner may get."""
        return DEVIATIONS * math.sqrt(self.variance) * time + ACCELERATION * time * time / 2

    def _register(self, target: Target, coasted: Pose, rolled: Pose | None, dt: float) -> None:
        """Try the likeliest guess, and less likely ones only while the match is poor."""
        guess = coasted if rolled is None else rolled
        if target.follow(guess, self._spin, rolled is not None):
            return
        slack = self._reach(dt + self._time_unseen)
        if target.retry(coasted, slack, rolled is None) or target.retry(
            self._halfway, slack, False
        ):
            return
        # A target taken at an unknown spin is as stretched as this scan, if the turn is steady.
        stretch_per_turn = self._sweep.duration / dt * self.confidence()
        unturned = Pose(guess.x, guess.y, self._halfway.yaw)
        target.search(unturned, slack, MAX_SPIN * dt, stretch_per_turn)

    def _update_velocity(self, pose: Pose, match: Match, is_rolled: bool, dt: float) -> None:
        turn = geometry.wrapped(pose.yaw - self._halfway.yaw)
        to_own_axes = (self._halfway.turn * geometry.unit(turn / 2)).conjugate()
        step = (pose.position - self._halfway.position) * to_own_axes
        gain = max(1 - math.exp(-dt / SMOOTHING), self.variance / UNKNOWN)
        # An error that comes to light has been growing for as long as it could not be seen.
        time = self._wheels.duration if is_rolled else dt + self._time_unseen
        self._velocity += (step - self._velocity * dt) * (gain / time)
        self._spin += (turn - self._spin * dt) * gain / (time if is_rolled else dt)
        if match.seen < 1 and not is_rolled:
            self._velocity *= math.exp(-dt / COASTING * (1 - match.seen) * (1 - self.confidence()))
            self._spin *= 1.0 if match.is_held else math.exp(-dt / TURN_COASTING)

    def _update_uncertainty(self, match: Match, is_rolled: bool, dt: float) -> None:
        """The variance relaxes in continuous time, so that the scan rate does not matter."""
        unseen = 1 - match.seen
        learning, forgetting = 2 * match.seen / SMOOTHING, 2 * unseen / COASTING
        settled = (learning * MEASURED + forgetting * UNKNOWN) / (learning + forgetting)
        self.variance += (settled - self.variance) * (1 - math.exp(-(learning + forgetting) * dt))
        if is_rolled:
            bias = self._wheels.bias()
            self.variance = min(self.variance, MEASURED + bias * bias)
            doubt = bias + WHEEL_SLIP * (geometry.length(self._velocity) + abs(self._spin))
        else:
            doubt = math.sqrt(self.variance) + (0.0 if match.is_held else BLIND_SWAY)
        # To see the target again is to be rid of the drift since it was taken.
        self.drift = self._target_drift + (self.drift - self._target_drift + doubt * dt) * unseen
        self._time_unseen = 0.0 if is_rolled else (self._time_unseen + dt) * unseen
