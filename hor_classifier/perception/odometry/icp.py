"""Point-to-line ICP (after Censi, 2008), pairing points by bearing rather than by a search."""

import numpy as np

from hor_classifier.perception import geometry
from hor_classifier.perception.odometry.surface import Patch, Surface
from hor_classifier.perception.segmentation import Segments

MAX_STEPS = 12
TOLERANCE = 0.05  # m: residuals beyond this belong to things that moved
SETTLED = 0.015  # m: a step this short ends the search
LEVER = 2.0  # m: the range at which a turn is counted as a length
HIDDEN = 0.5  # m: a return this far in front of a patch is of something else
STRIDE = 0.7  # m: further than anyone walks in the life of a target
# A direction is seen as the metres of wall that face it rise from the first to the second:
# from two landmarks, which may be people, to four, or a door frame.
MIN_GRIP, FULL_GRIP = 0.08, 0.16
MIN_LEVERAGE, FULL_LEVERAGE = 0.02, 0.05  # the same, of what a turn could not explain instead
DENIAL = 0.03  # m taken off for each patch that moved, since some of any crowd fit by chance
REST_DENIAL = 0.25  # of that, in a test for rest: few keep their very place by chance
DAMPING = 0.05  # m³: keeps the guess of an angle that nothing constrains
RIGID = 1e6  # m³: keeps it in any case
MIN_STRETCHED = 3.0  # m of wall: on less, a stretch cannot be told from a turn
MAX_STRETCH_STEP = 0.12  # rad: beyond this, beams pair with other surfaces
TRIAL_STEP = 0.03  # rad between the turns that are tried: a post, at a few metres


class NormalEquations:
    """Sums of weighted products of residuals `r` and their derivatives.

    These are by `x`, `y`, the angle `a` and the stretch `s`.
    """

    def clear(self, stretch_damping: float) -> None:
        self.xx = self.xy = self.xa = self.xs = self.yy = self.ya = self.ys = self.sa = 0.0
        self.xr = self.yr = self.ar = self.sr = 0.0
        self.aa, self.ss = DAMPING, stretch_damping
        self._denied_xx = self._denied_xy = self._denied_yy = 0.0

    def add(self, patch: Patch, arm: complex, normal: complex, r: float, fit: float) -> None:
        x, y = normal.real, normal.imag
        a = arm.real * y - arm.imag * x
        s = a * patch.phase
        weight, denied = patch.weight * fit, DENIAL * (1 - fit) * (1 - fit)
        self.xx += weight * x * x
        self.xy += weight * x * y
        self.xa += weight * x * a
        self.xs += weight * x * s
        self.xr += weight * x * r
        self.yy += weight * y * y
        self.ya += weight * y * a
        self.ys += weight * y * s
        self.yr += weight * y * r
        self.aa += weight * a * a
        self.sa += weight * a * s
        self.ar += weight * a * r
        self.ss += weight * s * s
        self.sr += weight * s * r
        self._denied_xx += denied * x * x
        self._denied_xy += denied * x * y
        self._denied_yy += denied * y * y

    def eliminate_angles(self) -> None:
        """Gaussian elimination of `s`, then `a`, which leaves the equations of x and y alone."""
        x, y, a = self.xs / self.ss, self.ys / self.ss, self.sa / self.ss
        self._subtract(x, y, self.xs, self.ys, self.sr)
        self.xa -= x * self.sa
        self.ya -= y * self.sa
        self.aa -= a * self.sa
        self.ar -= a * self.sr
        self._subtract(self.xa / self.aa, self.ya / self.aa, self.xa, self.ya, self.ar)

    def _subtract(self, x: float, y: float, with_x: float, with_y: float, with_r: float) -> None:
        self.xx -= x * with_x
        self.xy -= x * with_y
        self.yy -= y * with_y
        self.xr -= x * with_r
        self.yr -= y * with_r

    def best_axis(self) -> complex:
        """The eigenvector of the greater eigenvalue."""
        doubled = self.xx - self.yy + 2j * self.xy
        axis = doubled + geometry.length(doubled)
        return axis * (1 / geometry.length(axis)) if geometry.length(axis) else 1j

    def grip(self, axis: complex) -> float:
        """The metres of fitting wall that face along an axis."""
        return _along(axis, self.xx, self.xy, self.yy)

    def seen(self, axis: complex, denial: float, credit: float) -> float:
        """0 to 1: whether more faces along an axis than people could account for."""
        denied = _along(axis, self._denied_xx, self._denied_xy, self._denied_yy)
        return geometry.ramp(credit * self.grip(axis) - denial * denied, MIN_GRIP, FULL_GRIP)


class Match:
    """Where a scan was taken, halfway through its sweep, in the frame of an earlier `Surface`.

    In the course of the sweep the scanner went by `shift`, and turned by `stretch`. ICP can refine
    that too, as it changes abruptly when a turn begins, whether or not the driver times its beams.
    """

    def start(self, position: complex, yaw: float, shift: complex, stretch: float) -> None:
        self.position = self._guess = position
        self.yaw, self.shift, self.stretch = yaw, shift, stretch
        self.support = self.conflict = 0.0  # m of the surface that the scan confirms, and denies
        # A bare corridor holds the scanner in its heading and across, but `seen` is 0.
        self.is_held = False
        self.seen = 0.0  # from 0 to 1, along the least constrained direction
        self.rest_seen = 0.0  # the same, if it is taken for granted that the scanner did not turn
        # For the caller to set.
        self.most_seen = 1.0
        self.credit = 1.0  # multiplies the grip that gives `seen`
        self.may_stretch = False

    def refine(self, surface: Surface, segments: Segments, slack: float) -> None:
        """Take Gauss-Newton steps from a guess that may be wrong by `slack` metres."""
        self.may_stretch = self.may_stretch and surface.weight > MIN_STRETCHED
        guessed_yaw, sums = self.yaw, NormalEquations.__new__(NormalEquations)
        for _ in range(MAX_STEPS):
            sums.clear(DAMPING if self.may_stretch else RIGID)
            self._pair(surface, segments, TOLERANCE + slack, sums)
            step = self._solve(sums)
            if step < SETTLED and slack < SETTLED:
                break
            slack = 0.0 if step < SETTLED else max(slack, min(step, TOLERANCE)) / 2
        if not self.is_held or self.conflict > self.support:
            self.position, self.yaw, self.is_held, self.seen = self._guess, guessed_yaw, False, 0.0

    def _pair(
        self, surface: Surface, segments: Segments, tolerance: float, sums: NormalEquations
    ) -> None:
        image, turn = segments.image, geometry.unit(self.yaw)
        if image.count < 2:
            return
        middle, per_beam = (image.count - 1) / 2.0, 1.0 / image.count
        to_view = (turn * geometry.unit(image.first_bearing + middle * image.increment)).conjugate()
        pitch, shift = image.increment + self.stretch * per_beam, self.shift * turn
        self.support = self.conflict = 0.0
        for patch in surface.patches:
            arm = patch.point - self.position - shift * patch.phase
            beams = geometry.bearing(arm * to_view) / pitch + middle
            if not -0.5 < beams < image.count - 0.5:
                continue
            beam = int(beams + 0.5)
            patch.phase = (beam - middle) * per_beam
            measured, expected = image.ranges[beam], geometry.length(arm)
            if 0 < measured < expected - HIDDEN - tolerance or not expected:
                continue
            if patch.normal == 0:
                to_scan = (turn * geometry.unit(self.stretch * patch.phase)).conjugate()
                gap = arm - _nearest_centre(segments, arm * to_scan) * to_scan.conjugate()
                miss = geometry.length(gap)
                if miss > STRIDE and not measured:  # Dark things come and go.
                    continue
                fit = _fit(miss, tolerance + patch.blur)
                sums.add(patch, arm, 1.0, gap.real, fit)
                sums.add(patch, arm, 1j, gap.imag, fit)
            elif measured:
                gap = arm - arm * (1 + 1j * ((beam - beams) * pitch)) * (measured / expected)
                residual = patch.normal.real * gap.real + patch.normal.imag * gap.imag
                fit = _fit(residual, tolerance + patch.blur)
                sums.add(patch, arm, patch.normal, residual, fit)
            else:
                continue
            self.support += patch.weight * fit
            self.conflict += patch.weight * (1 - fit) * (1 - fit)

    def _solve(self, sums: NormalEquations) -> float:
        """Move by one step, and give its length.

        Along a direction that the view does not grip, the guess is kept (Zhang et al., 2016).
        """
        best = sums.best_axis()
        best_seen = sums.seen(best, 1, 1)
        seen = min(sums.seen(best * 1j, 1, self.credit), self.most_seen)
        self.rest_seen = sums.seen(best * 1j, REST_DENIAL, 1)
        sums.eliminate_angles()
        best = sums.best_axis()
        self.is_held = best_seen == 1 and sums.grip(best) > FULL_GRIP
        self.seen = min(seen, geometry.ramp(sums.grip(best * 1j), MIN_LEVERAGE, FULL_LEVERAGE))
        best_seen = min(best_seen, geometry.ramp(sums.grip(best), MIN_LEVERAGE, FULL_LEVERAGE))
        step = self._step(best, best_seen, sums) + self._step(best * 1j, self.seen, sums)
        turn = (sums.ar - sums.xa * step.real - sums.ya * step.imag) / sums.aa
        stretch = (sums.sr - sums.xs * step.real - sums.ys * step.imag - sums.sa * turn) / sums.ss
        self.position += step
        self.yaw += turn
        self.stretch += geometry.clip(stretch, -MAX_STRETCH_STEP, MAX_STRETCH_STEP)
        return geometry.length(step) + LEVER * (abs(turn) + abs(stretch) / 2)

    def _step(self, axis: complex, seen: float, sums: NormalEquations) -> complex:
        strayed = ((self.position - self._guess) * axis.conjugate()).real
        pull = (sums.xr * axis.real + sums.yr * axis.imag) / sums.grip(axis) if seen else 0.0
        return axis * (seen * (strayed + pull) - strayed)

    def search_turn(self, surface: Surface, segments: Segments, width: float) -> None:
        """Turn, by up to half of `width` either way, to where the ranges differ least."""
        image, trials = segments.image, int(width / TRIAL_STEP) + 1
        misfits = np.zeros(trials)
        first = self.yaw - (trials - 1) * TRIAL_STEP / 2
        for patch in surface.patches:
            arm = patch.point - self.position
            bearing, expected = geometry.bearing(arm) - first, geometry.length(arm)
            for trial in range(trials):
                measured = image.range_at(bearing - trial * TRIAL_STEP)
                misfit = min(abs(measured - expected), HIDDEN) if measured >= 0 else HIDDEN / 2
                misfits[trial] += patch.weight * misfit
        best = 0
        for trial in range(trials):
            if misfits[trial] < misfits[best]:
                best = trial
        self.yaw = first + best * TRIAL_STEP


def _along(axis: complex, xx: float, xy: float, yy: float) -> float:
    return xx * axis.real * axis.real + 2 * xy * axis.real * axis.imag + yy * axis.imag * axis.imag


def _fit(residual: float, tolerance: float) -> float:
    """The Geman-McClure weight, by which people walking past count for next to nothing."""
    root = tolerance * tolerance / (residual * residual + tolerance * tolerance)
    return root * root


def _nearest_centre(segments: Segments, point: complex) -> complex:
    nearest, least = 0j, point.real * point.real + point.imag * point.imag
    for segment in segments.items:
        gap = segment.centre - point
        square = gap.real * gap.real + gap.imag * gap.imag
        if square < least:
            nearest, least = segment.centre, square
    return nearest
