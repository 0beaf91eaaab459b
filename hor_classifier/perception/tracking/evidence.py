"""What a track has been like: the cues from which its score is summed.

Its *looks* are the log-odds of its body in one scan. Moving adds much to them, and standing takes
away little, so that someone who stops stays a person.
"""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.leg_pairing import Body, Scorecard
from hor_classifier.perception.tracking.existence import View

RECENT, LASTING = 0.4, 2.5  # s over which cues are averaged
LAST_STEPS, MANY_STEPS = 0.4, 4.0  # m of walking, likewise
LONGEST_SIGHTING = 0.3  # s: the most that one scan counts for, however long since the last
LEAST_LOOKS, MOST_LOOKS = -6.0, 8.0  # beyond these, all sightings look alike
STEP = 0.25  # m: moving this far from the last footprint is a step, and less is swaying
FEW_STEPS = 0.8  # m of walking after which it is mostly believed
CRAWL = 0.175  # m/s that noise alone can give
FULL_SWING = 0.03  # m by which swinging legs change a body's spread
LEAST_GAIT, FULL_GAIT = 0.35, 0.65  # of a full swing: most that wheels show, and least that legs do
STANCE_GAP, WIDE_GAP = 0.22, 0.4  # m between the legs of someone who stands, usually and at most
QUICK, SLOW, FULL_SWAY = 0.3, 1.5, 0.04  # s, s, m: sway is the gap between two running means
WIDEST_JUMP = 0.5  # m: a longer one is a return from hiding, and no worse
NOISY_SWING = 0.15  # of a full one, which a post shows
BOX_LOOKS, FIGURE_LOOKS = 1.1, 1.8  # of rigid things as they move
PAUSED, PARKED = 0.5, 3.0  # s at rest
SHUFFLE = 0.3  # m/s: slower than this is standing
HELD = 0.0  # the most that poor looks are raised to


class Mean:
    """A running mean that forgets after `span` of weight, and starts as a plain one."""

    def __init__(self, span: float) -> None:
        self._span = span
        self.value = self.weight = 0.0

    def add(self, value: float, weight: float) -> None:
        if weight > 0:
            self.weight = min(self.weight, self._span) + weight
            self.value += (value - self.value) * weight / self.weight


class Footing:
    """How well motion can be judged: 0 to 1, that the robot's own is known, and that it is nil."""

    def __init__(self) -> None:
        self.grounded = self.parked = 0.0


class Evidence:
    def __init__(self, position: complex, footing: Footing) -> None:
        self._footing = footing
        self._footprint = self._quick = self._slow = position
        self.walked = 0.0  # 0 for what has stayed in place, rising to 1 within a few steps
        self._now = self._travel = self._moved = self._rested = self._stirring = 0.0
        self._hidden = self._overlooked = 0.0
        self.recent, self.lasting = Mean(RECENT), Mean(LASTING)
        self.span, self._spread, self.swing = Mean(LASTING), Mean(RECENT), Mean(LASTING)
        self._paired, self._apart, self.staticness = Mean(LASTING), Mean(LASTING), Mean(LASTING)
        self._jitter, self._flicker = Mean(LASTING), Mean(LASTING)
        self._arrival, self._moving = Mean(LAST_STEPS), Mean(MANY_STEPS)
        self._gait, self._sway = Mean(MANY_STEPS), Mean(LASTING)

    def add_sighting(
        self, body: Body, position: complex, speed: float, jump: float, dt: float
    ) -> None:
        """Take a body that lay `jump` from where it was expected, and the track's new state."""
        dt = min(dt, LONGEST_SIGHTING)
        looks = geometry.clip(body.log_odds, LEAST_LOOKS, MOST_LOOKS)
        self._now = looks + self._hold(speed) * max(min(self._arrival.value, HELD) - looks, 0.0)
        self.recent.add(self._now, dt)
        self.lasting.add(self._now, dt)
        self._flicker.add(1.0, min(self._overlooked, RECENT))
        self._flicker.add(0.0, dt)
        self._hidden = self._overlooked = 0.0

        staticness, solid = 1.0, 0.0
        for part in body.parts:
            staticness = min(staticness, part.staticness)
            solid += part.width
        spread = _spread(body)
        swing = geometry.ramp(abs(spread - self._spread.value), 0, FULL_SWING)
        if not self._spread.weight:
            swing = 0.0
        self.staticness.add(staticness, dt)
        self.span.add(body.span, dt)
        self._spread.add(spread, dt)
        self.swing.add(swing, dt)
        self._paired.add(1.0 if len(body.parts) > 1 else 0.0, dt)
        self._apart.add(geometry.ramp(body.span - solid, STANCE_GAP, WIDE_GAP), dt)

        # The end of a shadow travels along a wall, so only free floor counts as covered.
        covered = max(speed - CRAWL, 0.0) * dt * (1 - staticness)
        self._stirring = geometry.ramp(speed, CRAWL, 2 * CRAWL) * self._footing.grounded
        self._arrival.add(looks, covered)
        self._moving.add(looks, covered)
        self._gait.add(swing, covered)
        self._jitter.add(min(jump, WIDEST_JUMP), dt)
        self._rested += dt
        step = abs(position - self._footprint)
        if step > STEP:
            self._footprint, self._rested = position, 0.0
            self._travel += min(step, 2 * STEP) * self._footing.grounded * (1 - staticness)
            self._moved = 1 - math.exp(-self._travel / FEW_STEPS)
        self.walked = self._moved
        if self._moved:  # A box that has parked is furniture again.
            self.walked *= 1 - (1 - self._is_walker()) * geometry.ramp(self._rested, PAUSED, PARKED)
        self._quick += (body.position - self._quick) * (dt / (dt + QUICK))
        self._slow += (body.position - self._slow) * (dt / (dt + SLOW))
        self._sway.add(geometry.ramp(abs(self._quick - self._slow), 0, FULL_SWAY), dt)

    def _hold(self, speed: float) -> float:
        """0 to 1, that this is a walker at rest, who keeps the looks that they arrived with.

        Whoever stops looks human at that moment, as the spot was free just before. Furniture that
        a track strays onto does not, and a box that glided never earns the hold.
        """
        at_rest = geometry.ramp(speed, 2 * SHUFFLE, SHUFFLE) * (1 - self.staticness.value)
        return self._moved * self._is_walker() * at_rest

    def _is_walker(self) -> float:
        """0 to 1, that it moved as a person does."""
        return max(geometry.ramp(self._gait.value, LEAST_GAIT, FULL_GAIT), self._is_figure())

    def _is_figure(self) -> float:
        """0 to 1. Long skirts and wheelchairs glide too, but look more human than boxes do."""
        return geometry.ramp(self._moving.value, BOX_LOOKS, FIGURE_LOOKS)

    def add_miss(self, view: View, dt: float) -> None:
        self._overlooked += dt * view.visibility * view.empty
        self._hidden += dt * view.hidden

    def describe(self, unseen: float, card: Scorecard) -> None:
        """Write the cues of TrackWeights, for a track last seen `unseen` seconds ago."""
        walked, staticness = self.walked, self.staticness.value
        watched = self._footing.parked * (1 - walked)
        lone = (1 - self._paired.value) * (1 - walked) * (1 - self.swing.value)
        swing = geometry.ramp(self.swing.value, NOISY_SWING, 1)
        # What shows no sign of life changes its looks by noise alone, which is averaged away.
        usual, active = self.lasting.value, max(walked, swing, self._stirring)
        card.start()
        card.add(1.0)
        card.add(usual + active * (self._now - usual))
        card.add(usual + active * (self.recent.value - usual))
        card.add(usual)
        card.add(math.exp(-self.lasting.weight / RECENT))
        card.add(lone)
        card.add(self._apart.value * (1 - walked))
        card.add(walked)
        card.add(walked * geometry.ramp(self._gait.value, LEAST_GAIT, 0) * (1 - self._is_figure()))
        # Swinging legs show a walker even where the robot's own motion is unknown.
        card.add(swing * (1 - self._footing.grounded))
        card.add(watched * (1 - staticness))
        card.add(watched * self._sway.value)
        card.add(staticness)
        card.add(staticness * walked)
        card.add(self._jitter.value)
        card.add(self._flicker.value)
        card.add(unseen - self._hidden)


def _spread(body: Body) -> float:
    """The root mean square distance of a body's outline from its middle. Scraps hardly count."""
    length, first, second = 1e-9, 0j, 0.0
    for part in body.parts:
        offset = part.position - body.position
        length += part.width
        first += offset * part.width
        # A uniform bar of width w has the variance w² / 12.
        second += (abs(offset) ** 2 + part.width**2 / 12) * part.width
    return math.sqrt(max(second / length - (abs(first) / length) ** 2, 0.0))
