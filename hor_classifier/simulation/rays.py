"""The beams of one sweep: what each one meets, and what a real scanner makes of that."""

import math
from typing import TYPE_CHECKING

import numpy as np

from hor_classifier.arrays import Floats, Ints, Points
from hor_classifier.perception import geometry

if TYPE_CHECKING:
    from hor_classifier.simulation.scanner import Scanner

NOBODY = -1
TURN, INFINITY = 2 * math.pi, float("inf")
SLACK = 1e-7  # rad, or share of an edge: no beam slips between two edges that share a corner
NO_ECHO = 1e3  # m: stands in for infinity, so that ranges can be subtracted
EDGE_STEP = 0.1  # m between neighbouring ranges, at the rim of an object
MIXING_DEPTH = 1.5  # m: echoes from surfaces closer together than this can blend into one range
SPOT_DEPTH = 0.08  # m: within this, a beam reports the nearest part of the spot that it lights


class Rays:
    """Each beam's true range (inf if it meets nothing), and the owner of the edge that it meets.

    The scanner is at `position` and `heading` for the first beam, and moves on during the sweep
    at `velocity` and `spin`. Everything is in one frame fixed to the ground.
    """

    def __init__(
        self, scanner: "Scanner", position: complex, heading: float, velocity: complex, spin: float
    ) -> None:
        self.count = scanner.beams
        self.first = heading + scanner.angle_min
        self.increment = scanner.increment + spin * scanner.time_increment
        self.origin = position
        self.stride = velocity * scanner.time_increment
        self.middle = self.origin + self.stride * (self.count / 2.0)
        self.travel = abs(self.middle - self.origin)
        self.ranges = np.empty(self.count)
        self.owners = np.full(self.count, NOBODY, np.intp)
        self.directions = np.empty(self.count, np.complex128)
        direction, turn = geometry.unit(self.first), geometry.unit(self.increment)
        self.first = geometry.wrapped(self.first)
        for beam in range(self.count):
            self.ranges[beam] = INFINITY
            self.directions[beam] = direction
            direction = direction * turn

    def draw(
        self, edges: Points, owner: int = -1, position: complex = 0j, heading: float = 0.0
    ) -> None:
        """Stop the beams at an outline so placed. An edge is tried only on the beams it spans."""
        turn = geometry.unit(heading)
        end, end_angle, end_margin = position, 0.0, 0.0
        for edge in range(edges.shape[0]):
            start, angle, margin = edges[edge, 0] * turn + position, end_angle, end_margin
            if edge == 0 or start != end:
                angle, margin = self._sweep_angle(start), self._parallax(start)
            end = edges[edge, 1] * turn + position
            end_angle, end_margin = self._sweep_angle(end), self._parallax(end)
            low, high = min(angle, end_angle), max(angle, end_angle)
            if high - low > math.pi:  # The edge lies across the first beam.
                low, high = high - TURN, low
            margin = max(margin, end_margin)
            low, high = low - margin, high + margin
            self._meet(start, end, low, high, owner)
            if low < 0 or self.count * abs(self.increment) > low + TURN:
                self._meet(start, end, low + TURN, high + TURN, owner)
            if high > TURN:
                self._meet(start, end, low - TURN, high - TURN, owner)

    def block(self, ranges: Floats) -> None:
        """Stop each beam at a range that is already known."""
        for beam in range(min(self.count, len(ranges))):
            self.ranges[beam] = min(self.ranges[beam], ranges[beam])

    def _meet(self, start: complex, end: complex, low: float, high: float, owner: int) -> None:
        """Intersect one edge with the beams from `low` to `high` radians into the sweep."""
        step, along = abs(self.increment), end - start
        first = int(geometry.clip(low / step + 1, 0, self.count))
        stop = int(geometry.clip(high / step + 1, 0, self.count))
        for beam in range(first, stop):
            offset = start - self.origin - self.stride * beam
            slant = _cross(self.directions[beam], along)
            if slant == 0:
                continue
            distance = _cross(offset, along) / slant
            share = _cross(offset, self.directions[beam]) / slant
            if 0 < distance < self.ranges[beam] and -SLACK <= share <= 1 + SLACK:
                self.ranges[beam] = distance
                self.owners[beam] = owner

    def _sweep_angle(self, point: complex) -> float:
        """How far into the sweep a point lies, from 0 to a full turn."""
        angle = geometry.bearing(point - self.middle) - self.first
        if self.increment < 0:
            angle = -angle
        return angle + TURN if angle < 0 else angle

    def _parallax(self, point: complex) -> float:
        """A bound on how much the scanner's travel changes a point's bearing."""
        offset = point - self.middle
        distance = max(abs(offset.real), abs(offset.imag))
        if distance <= self.travel:
            return math.pi
        return SLACK + math.pi / 2 * self.travel / distance

    def beam_towards(self, point: complex) -> int:
        """-1 if the point is out of view."""
        beam = self._sweep_angle(point) / abs(self.increment)
        return int(beam) if 0 <= beam < self.count else -1

    def point(self, beam: int, distance: float) -> complex:
        direction: complex = self.directions[beam]
        return self.origin + self.stride * beam + direction * distance

    def echoes(self, measured: Floats, owner_count: int) -> tuple[Ints, Points]:
        """How many returns each owner gave, and the sum of their places."""
        counts, sums = np.zeros(owner_count, np.intp), np.zeros(owner_count, np.complex128)
        for beam in range(min(self.count, len(measured))):
            owner = self.owners[beam]
            if 0 <= owner < owner_count and measured[beam] < NO_ECHO:
                counts[owner] += 1
                sums[owner] = sums[owner] + self.point(beam, measured[beam])
        return np.asarray(counts), np.asarray(sums)


def _cross(first: complex, second: complex) -> float:
    return first.real * second.imag - first.imag * second.real


def measure(scanner: "Scanner", true: Floats, fades_at: Floats, rng: np.random.Generator) -> Floats:
    """Add mixed pixels, noise and dropouts. Dark surfaces vanish near their range `fades_at`."""
    count, increment, range_max = len(true), abs(scanner.increment), scanner.range_max
    noise, noise_doubles_at, dropouts = scanner.noise, scanner.noise_doubles_at, scanner.dropouts
    mixing, narrowing = scanner.mixing, scanner.narrowing
    if len(fades_at) != count:
        raise ValueError("fades_at needs a range for each beam")
    flat, ranges = _flattened(true, scanner.footprint / increment), np.empty(count)
    uniform, normal = rng.random((3, count)), rng.standard_normal((2, count))
    reflectance = 0.0
    for beam in range(count):
        chance, blend, loss = uniform[0, beam], uniform[1, beam], uniform[2, beam]
        before = flat[beam - 1 if beam > 0 else count - 1]
        after = flat[beam + 1 if beam + 1 < count else 0]
        distance, nearer = flat[beam], min(before, after)
        step = distance - nearer
        if step > EDGE_STEP and chance < mixing:
            # A beam that grazes an object reads as the object, or as somewhere behind it.
            distance = nearer + (step * blend * blend if step < MIXING_DEPTH else 0.04 * blend)
        distance += noise * normal[0, beam] * (1 + min(distance, range_max) / noise_doubles_at)

        # Weak echoes come from far away and from surfaces seen at a grazing angle.
        reach = distance / range_max
        weakness = 1 + 8 * (reach * reach) * (reach * reach)
        if min(abs(before - distance), abs(after - distance)) > 4 * (distance * increment + noise):
            weakness += 4
        is_lost = loss < dropouts * weakness or reach >= 1
        # How well cloth reflects drifts along a leg, and differs from one leg to the other.
        reflectance += normal[1, beam] * (3.0 if abs(distance - before) > 0.05 else 0.2)
        if fades_at[beam] < NO_ECHO:
            is_lost = is_lost or distance * (1.1 + 0.4 * math.sin(reflectance)) > fades_at[beam]
        if max(before, after) - distance > EDGE_STEP and step < EDGE_STEP:
            is_lost = is_lost or blend < narrowing
        ranges[beam] = INFINITY if is_lost else distance
    return np.asarray(ranges)


def _flattened(true: Floats, reach: float) -> Floats:
    """A beam lights `reach` beams to each side, so round things look flatter than they are."""
    count, beams = len(true), int(reach + 1 - SLACK) or 1
    flat = np.empty(count)
    for beam in range(count):
        distance = nearest = min(true[beam], NO_ECHO)
        for other in range(max(beam - beams, 0), min(beam + beams + 1, count)):
            nearest = min(nearest, true[other])
        excess = distance - nearest
        flat[beam] = distance - excess * reach / beams if excess < SPOT_DEPTH else distance
    return flat
