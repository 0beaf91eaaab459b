"""Point-to-line ICP (after Censi, 2008), pairing points by bearing rather than by a search."""

import math

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.compiled import picklable
from hor_classifier.perception import geometry, range_image
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.segmentation import Segment, Segments

MAX_STEPS = 8
TOLERANCE = 0.04  # m: residuals beyond this belong to things that moved
MAX_SLACK = 0.2  # m added to the tolerance while steps are long
SETTLED = 0.015  # m: a step this short ends the search
LEVER = 2.0  # m: the range at which a turn is counted as a length
DAMPING = 0.02  # m of surface: keeps the guess along directions that nothing constrains
# A grip that one walker could give is no grip: the guess is then held this firmly instead.
MIN_GRIP, HOLD = 0.15, 1.0
TANGENT_REACH = 0.15  # m to either side of a point, over which its tangent is taken
TRIAL_TURNS, TRIAL_STEP, MAX_MISFIT = 15, 0.04, 0.4  # to either side, rad, m


class Match:
    """A placement of new points on a keyframe, and how far to trust it."""

    def __init__(self, pose: Pose) -> None:
        self.pose = pose
        self.support = 0.0  # m of surface that fit
        self.grip = 0.0  # the same along the least constrained direction: none in a bare corridor


class NormalEquations:
    """Sums of the weighted products of residuals `r` and their derivatives by x, y and angle."""

    def __init__(self) -> None:
        self.xx = self.xy = self.xa = self.yy = self.ya = self.aa = 0.0
        self.xr = self.yr = self.ar = 0.0

    def add(self, x: float, y: float, a: float, r: float, weight: float) -> None:
        self.xx += weight * x * x
        self.xy += weight * x * y
        self.xa += weight * x * a
        self.xr += weight * x * r
        self.yy += weight * y * y
        self.ya += weight * y * a
        self.yr += weight * y * r
        self.aa += weight * a * a
        self.ar += weight * a * r

    def solve(self, match: Match) -> float:
        """Move the match a step, and give its length. Eliminating the angle yields the grip."""
        aa = self.aa + DAMPING
        xx, yy = self.xx - self.xa * self.xa / aa, self.yy - self.ya * self.ya / aa
        xy = self.xy - self.xa * self.ya / aa
        xr, yr = self.xr - self.xa * self.ar / aa, self.yr - self.ya * self.ar / aa
        match.support = self.xx + self.yy
        match.grip = (xx + yy) / 2 - math.hypot((xx - yy) / 2, xy)
        hold = DAMPING if match.grip > MIN_GRIP else HOLD
        xx, yy = xx + hold, yy + hold
        determinant = xx * yy - xy * xy
        x, y = (yy * xr - xy * yr) / determinant, (xx * yr - xy * xr) / determinant
        angle = (self.ar - self.xa * x - self.ya * y) / aa
        match.pose = Pose(match.pose.x + x, match.pose.y + y, match.pose.yaw + angle)
        return math.sqrt(x * x + y * y + (LEVER * angle) ** 2)


class Surface:
    """What one scan saw along each beam: a point, and the normal there, or 0 if that is unknown."""

    def __init__(self, segments: Segments) -> None:
        self._image = segments.image
        # The last entry stands for all that is out of view.
        self._points = np.zeros(self._image.count + 1, np.complex128)
        self._normals = np.zeros(self._image.count + 1, np.complex128)
        self._add(segments)

    def _add(self, segments: Segments) -> None:
        for segment in segments.items:
            for index in range(segment.start, segment.stop):
                beam = segments.return_beams[index]
                self._points[beam] = segments.returns[index]
                # Two points alone are often a mixed pixel and its neighbour, and may face any way.
                if segment.count > 2:
                    self._normals[beam] = self._normal(segments, segment, index)

    def _normal(self, segments: Segments, segment: Segment, index: int) -> complex:
        spacing = self._image.increment * self._image.ranges[segments.return_beams[index]]
        reach = int(TANGENT_REACH / spacing)
        reach = min(reach, segment.count // 3) + 1
        ahead, behind = min(index + reach, segment.stop - 1), max(index - reach, segment.start)
        tangent: complex = segments.returns[ahead] - segments.returns[behind]
        return tangent * -1j * (1 / (abs(tangent) + 1e-9))

    def _facing(self, point: complex) -> int:
        beam = self._image.beam_in_bin(range_image.bin_of(point))
        return beam if beam >= 0 else self._image.count

    def match(self, points: Points, length: float, guess: Pose) -> Match:
        """Refine a guess by Gauss-Newton steps. Each point stands for `length` of surface."""
        match, tolerance = Match(guess), 2 * TOLERANCE
        for _ in range(MAX_STEPS):
            sums = NormalEquations()
            for index in range(len(points)):
                turned = points[index] * match.pose.turn
                beam = self._facing(turned + match.pose.position)
                normal = self._normals[beam]
                gap = self._points[beam] - turned - match.pose.position
                residual = (normal.conjugate() * gap).real
                # Geman-McClure weights, so that people walking by count for next to nothing.
                fit = tolerance * tolerance / (residual * residual + tolerance * tolerance)
                lever = (turned.conjugate() * normal).imag
                sums.add(normal.real, normal.imag, lever, residual, length * fit * fit)
            step = sums.solve(match)
            if step < SETTLED:
                break
            tolerance = TOLERANCE + min(step, MAX_SLACK)
        return match

    def best_turn(self, points: Points, guess: Pose) -> Pose:
        """Search widely round a guess, for a robot that began or ceased to turn."""
        best_yaw, least = guess.yaw, len(points) * MAX_MISFIT + 1
        for trial in range(-TRIAL_TURNS, TRIAL_TURNS + 1):
            yaw = guess.yaw + trial * TRIAL_STEP
            turn, misfit = geometry.unit(yaw), 0.0
            for index in range(len(points)):
                placed = points[index] * turn + guess.position
                misfit += min(abs(self._points[self._facing(placed)] - placed), MAX_MISFIT)
            if misfit < least:
                best_yaw, least = yaw, misfit
        return Pose(guess.x, guess.y, best_yaw)


picklable(Surface)
