"""People and robots that wander through whatever space a scan shows to be free."""

import math

import numpy as np

from hor_classifier.perception import geometry
from hor_classifier.simulation.rays import Rays

REACH = 12.0  # m: how far from the scanner people roam
ELBOW_ROOM = 0.1  # m that movers like to leave between them
CLEARANCE = 0.25  # m from a person's centre to the nearest obstacle
FAR_AWAY = 1e6  # m: where the nearest of no obstacles is


class Space:
    """The floor as the latest scan shows it, and who is on it, in a frame fixed to the ground.

    Of the places that it offers, `far_share` are the likelier the further away, as scraps of wall
    and furniture are. The others favour the scanner's surroundings.
    """

    def __init__(self, robot: "Mover", far_share: float = 0.0) -> None:
        self.movers = [robot]
        self.far_share = far_share
        self.corners = np.empty(0, np.complex128)  # of obstacles that the scan does not show

    def see(self, rays: Rays, range_max: float) -> None:
        self.rays, self.reach = rays, min(REACH, range_max)
        self.ranges = np.empty(rays.count)
        self.obstacles = np.empty(rays.count, np.complex128)
        self.obstacle_count = 0
        for beam in range(rays.count):
            self.ranges[beam] = min(rays.ranges[beam], self.reach)
            if rays.ranges[beam] < self.reach:
                self.obstacles[self.obstacle_count] = rays.point(beam, rays.ranges[beam])
                self.obstacle_count += 1

    def nearest_obstacle(self, place: complex) -> complex:
        nearest, least = place + FAR_AWAY, FAR_AWAY
        for index in range(self.obstacle_count + self.corners.shape[0]):
            corner = index - self.obstacle_count
            obstacle = self.obstacles[index] if corner < 0 else self.corners[corner]
            if _squared(obstacle - place) < least:
                nearest, least = obstacle, _squared(obstacle - place)
        return nearest

    def beside_obstacle(self, place: complex, distance: float) -> complex:
        """The place moved to this distance from the nearest obstacle, if one is close."""
        if self.is_clear(place, 2.0):
            return place
        nearest = self.nearest_obstacle(place)
        return nearest + _direction(place - nearest) * distance

    def is_clear(self, place: complex, clearance: float) -> bool:
        return abs(self.nearest_obstacle(place) - place) > clearance

    def is_vacant(self, place: complex, radius: float) -> bool:
        for other in self.movers:  # noqa: SIM110 (Cython compiles no generator here)
            if abs(other.position - place) < radius + other.radius:
                return False
        return True

    def free_place(self, rng: np.random.Generator, clearance: float) -> complex | None:
        """Somewhere in view with room to stand."""
        far_tries = 100 if self.far_share > 0 and rng.random() < self.far_share else 0
        for tries, beam in enumerate(rng.integers(self.rays.count, size=far_tries + 30).tolist()):
            is_far = tries < far_tries
            distance = 0.35 + (self.reach * rng.power(3) if is_far else rng.gamma(1.8, 2.8))
            place = self.rays.point(beam, distance)
            if distance < self.ranges[beam] and self.is_clear(place, clearance):
                return place
        return None

    def hidden_place(self, rng: np.random.Generator) -> complex:
        """Somewhere just behind what is in view."""
        beam = int(rng.integers(self.rays.count))
        return self.rays.point(beam, self.ranges[beam] + rng.uniform(0.6, 1.5))

    def entrance(self, rng: np.random.Generator) -> tuple[complex, complex | None]:
        """A hidden place, and if there is one, a place in view that is a few clear steps away."""
        for _ in range(30):
            inside = self.free_place(rng, CLEARANCE)
            if inside is None:
                break
            step = geometry.unit(rng.uniform(-math.pi, math.pi)) * CLEARANCE
            place = inside + step
            for _ in range(10):
                if not self.is_clear(place, CLEARANCE):
                    break
                if self._is_hidden(place):
                    return place, inside
                place += step
        return self.hidden_place(rng), None

    def _is_hidden(self, place: complex) -> bool:
        offset = place - self.rays.origin
        for side in range(-2, 3):
            beam = self.rays.beam_towards(place + _direction(offset) * 0.12j * side)
            if beam >= 0 and self.ranges[beam] > abs(offset) - 0.25:
                return False
        return True


class Mover:
    """Walks to a goal, rests there, and picks the next. Steers round what is in the way.

    In metres, radians and seconds. It sets off after `rest`, and `wall_share` of its goals lie
    beside a wall or a piece of furniture. No other mover comes within its `radius`.
    """

    def __init__(
        self,
        position: complex,
        heading: float,
        cruise: float,
        rest: float = 0.0,
        mean_rest: float = 1.0,
        turn_rate: float = 3.0,
        acceleration: float = 2.0,
        clearance: float = CLEARANCE,
        radius: float = CLEARANCE,
        wall_share: float = 0.0,
    ) -> None:
        self.position, self.heading, self.cruise = position, heading, cruise
        self.rest, self.mean_rest, self.wall_share = rest, mean_rest, wall_share
        self.turn_rate, self.acceleration = turn_rate, acceleration
        self.clearance, self.radius = clearance, radius
        self.goal: complex | None = None
        self.speed = self.spin = 0.0
        self.velocity = 0j  # of the latest step
        self.patience = 10.0

    def advance(self, dt: float, space: Space, rng: np.random.Generator) -> None:
        self._plan(dt, space, rng)
        from_obstacle = self.position - space.nearest_obstacle(self.position)
        from_other, berth = FAR_AWAY + 0j, 0.0
        for other in space.movers:
            away, wanted = self.position - other.position, self.radius + other.radius + ELBOW_ROOM
            if other is not self and abs(away) - wanted < abs(from_other) - berth:
                from_other, berth = away, wanted

        wanted_speed, wanted_spin = 0.0, 0.0
        if self.goal is not None:
            goal = self.goal
            wish = _avoiding(_direction(goal - self.position), from_obstacle, self.clearance)
            wish = _avoiding(wish, from_other, berth)
            error = geometry.wrapped(geometry.bearing(wish) - self.heading)
            wanted_spin = geometry.clip(4 * error, -self.turn_rate, self.turn_rate)
            wanted_speed = self.cruise * min(abs(wish), 1.0) * max(math.cos(error), 0.0)
        push, twist = self.acceleration * dt, 4 * self.turn_rate * dt
        self.speed += geometry.clip(wanted_speed - self.speed, -push, push)
        self.spin += geometry.clip(wanted_spin - self.spin, -twist, twist)
        self.heading += self.spin * dt

        step = geometry.unit(self.heading) * self.speed * dt
        step = self._unobstructed(step + _sidestep(from_obstacle, self.clearance, dt), space)
        self.position += step
        self.velocity = step * (1 / dt)
        self.speed = min(self.speed, abs(self.velocity) + push)

    def _plan(self, dt: float, space: Space, rng: np.random.Generator) -> None:
        self.rest -= dt
        if self.rest <= 0 and self.goal is None:
            self.goal, self.patience = space.free_place(rng, CLEARANCE), 10.0
            if self.goal is not None and self.wall_share and rng.random() < self.wall_share:
                self.goal = space.beside_obstacle(self.goal, 0.1)
        self.patience -= dt * (5 if self.speed < 0.1 * self.cruise else 1)
        if self.goal is not None and (abs(self.goal - self.position) < 0.3 or self.patience < 0):
            self.goal, self.rest = None, rng.exponential(self.mean_rest) * (rng.random() < 0.5)

    def _unobstructed(self, step: complex, space: Space) -> complex:
        """The step, turned aside by whoever it would run into; none if that runs into another."""
        for attempt in range(2):
            for other in space.movers:
                away, touch = self.position - other.position, self.radius + other.radius
                if other is self or _squared(away + step) >= min(touch * touch, _squared(away)):
                    continue
                if attempt:
                    return 0j
                tangent = _direction(away) * 1j
                step = tangent * (step * tangent.conjugate()).real
        return step


def _avoiding(wish: complex, away: complex, clearance: float) -> complex:
    """A direction, bent so as to slide along something close."""
    urgency, normal = geometry.clip(1 + (clearance - abs(away)) / 0.4, 0, 1.5), _direction(away)
    return wish + normal * urgency * (max(-(wish * normal.conjugate()).real, 0.0) + 0.1)


def _sidestep(away: complex, clearance: float, dt: float) -> complex:
    """For when steering came too late."""
    return _direction(away) * geometry.clip(0.75 * clearance - abs(away), 0, 1.5 * dt)


def _direction(vector: complex) -> complex:
    length = math.sqrt(_squared(vector))
    return vector * (1 / length) if length > 0 else 1 + 0j


def _squared(vector: complex) -> float:
    return vector.real * vector.real + vector.imag * vector.imag
