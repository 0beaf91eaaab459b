"""What one track may take from a scan: up to three nearby parts, and how likely each choice is."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.leg_pairing import Body, Part
from hor_classifier.perception.tracking import kalman
from hor_classifier.perception.tracking.kalman import Noise
from hor_classifier.perception.tracking.settings import Tracking
from hor_classifier.perception.tracking.static_map import StaticMap
from hor_classifier.perception.tracking.track import Track

NEAREST, MAX_OPTIONS = 5, 8  # parts that a track considers, and choices among them that it keeps
HALF_STRIDE, MAX_REACH = 0.5, 2.0  # m from a track within which parts are looked for
GATE = 3.0  # standard deviations, added to the first
LEAST_LOOKS, MOST_LOOKS = -10.0, 3.0  # log-odds: beyond these, parts all look alike
LEAST_EXISTENCE = 0.002  # a place that seems empty may hold someone in black
LEG, TORSO = 0.1, 0.4  # m: a part pulls the centre by its width, within these
OTHER_SIZE = 0.2  # m of span
ONE_SCAN, OUT_OF_SIGHT = 0.15, 0.5  # s unseen
ON_SPOT, OFF_SPOT = 0.15, 0.35  # m from where someone was expected
RESTING, WALKING = 0.25, 0.5  # m/s


class Option:
    """Some parts that a track may take, and the log-likelihood ratio to taking none."""

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.centre = self.place = 0j  # of the parts, and of the track if it takes them
        self.span = self.gain = 0.0
        self.lone = 0.0  # 0 to 1: it is one leg, where the other would have shown
        self.signature = 0  # a bit for each part, to tell most options apart at once

    def add(self, part: Part | None) -> None:
        if part is not None:
            self.parts.append(part)
            bit = 1
            self.signature |= bit << (part.rank & 63)

    def shares_a_part(self, other: "Option") -> bool:
        if self.signature & other.signature:
            for part in self.parts:
                for taken in other.parts:
                    if part is taken:
                        return True
        return False

    def body(self) -> Body:
        body = Body(self.parts)
        body.position, body.span = self.centre, self.span
        return body


class Claim:
    """A track's options, the best first, and the one that it holds for now."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.expected = 0j  # where the track was when the scan was taken
        self.pace = self.track.kalman.pace()
        self.base_gain = self.extent = 0.0  # of every option, and m within which they lie
        self.options: list[Option] = []
        self.rivals: list[Claim] = []  # whose options may clash with these
        self.held: Option | None = None


class Likelihood:
    def __init__(self, settings: Tracking, noise: Noise, static: StaticMap, span: float) -> None:
        self._noise, self._static_map, self._max_span = noise, static, span
        self._detection_gain, self._part_gain = settings.detection_gain, settings.part_gain
        self._looks_gain, self._change_cost = settings.looks_gain, settings.change_cost
        self._open_gain, self._staying_gain = settings.open_gain, settings.staying_gain
        self._stance, self._stride = settings.stance, settings.stride
        self._span_cost, self._size_cost = settings.span_cost, settings.size_cost
        self._static_cost, self._leaving_cost = settings.static_cost, settings.leaving_cost

    def claim(self, track: Track, parts: list[Part], lateness: float) -> Claim | None:
        """None if nothing is likelier than a miss. The scan was taken `lateness` seconds ago."""
        expected = track.kalman.position - track.kalman.velocity * lateness
        reach = min(HALF_STRIDE + GATE * math.sqrt(track.kalman.variance), MAX_REACH)
        near = _nearest(parts, expected, reach)
        if not near:
            return None
        claim = Claim(track)
        claim.expected = expected
        claim.base_gain = self._detection_gain + math.log(max(track.existence, LEAST_EXISTENCE))
        # Someone who may be hidden needs no segment, and so takes none from a neighbour.
        claim.base_gain += self._open_gain * track.existence * track.view.unobstructed
        for part in near:
            part.gain = self._gain_of_part(track, part)
        for first in range(len(near)):
            self._offer(claim, near[first], None, None)
            for second in range(first + 1, len(near)):
                if self._offer(claim, near[first], near[second], None):
                    for third in range(second + 1, len(near)):
                        self._offer(claim, near[first], near[second], near[third])
        for option in claim.options:
            claim.extent = max(claim.extent, abs(option.centre - expected) + option.span / 2)
        return claim if claim.options else None

    def _gain_of_part(self, track: Track, part: Part) -> float:
        """A person's parts look like a person's, and a thing keeps to fixed places or to free."""
        if part.staticness < 0:
            part.staticness = self._static_map.at(part.position)
        change = part.staticness - track.evidence.staticness.value
        cost = self._static_cost * track.evidence.walked if change > 0 else -self._leaving_cost
        return self._looks_gain * track.looseness() * _looks(part.log_odds) - cost * change

    def _cost_of_change(self, track: Track, lead: Part, span: float, error: float) -> float:
        """Poor looks count for more after time out of sight, and for less where someone stopped:
        one leg at rest looks like a post. And what has been rigid keeps its size.
        """
        evidence, speed = track.evidence, abs(track.kalman.velocity)
        stayed = geometry.ramp(error, OFF_SPOT, ON_SPOT) * geometry.ramp(speed, WALKING, RESTING)
        away = (1 - stayed) * geometry.ramp(track.unseen, ONE_SCAN, OUT_OF_SIGHT)
        poor_looks = track.looseness() * max(-_looks(lead.log_odds), 0.0)
        resized = geometry.ramp(abs(span - evidence.span.value), 0, OTHER_SIZE)
        rigidity = min(1 - evidence.swing.value, evidence.span.weight)
        return (
            poor_looks * (self._change_cost * away - self._staying_gain * stayed)
            + self._size_cost * resized * rigidity
        )

    def _overreach(self, claim: Claim, part: Part, other: Part) -> float:
        """The metres by which two parts exceed a stance. A stride adds to its length alone."""
        velocity, apart = claim.track.kalman.velocity, other.position - part.position
        sideways = abs((apart * velocity.conjugate()).imag) / max(claim.pace, abs(velocity))
        widest = max(abs(apart) - self._stride * claim.pace, sideways)
        return max(widest + (part.width + other.width) / 2 - self._stance, 0.0)

    def _offer(self, claim: Claim, first: Part, second: Part | None, third: Part | None) -> bool:
        """Add an option if it is among the best. False if the parts are too far apart for one."""
        pull = _pull(first)
        centre, span, gain = first.position * pull, first.width, claim.base_gain + first.gain
        if second is not None:
            centre, pull = centre + second.position * _pull(second), pull + _pull(second)
            span, excess = _span(first, second), self._overreach(claim, first, second)
            gain += self._part_gain + second.gain
            if third is not None:
                centre, pull = centre + third.position * _pull(third), pull + _pull(third)
                span = max(span, _span(first, third), _span(second, third))
                excess = max(excess, self._overreach(claim, first, third))
                excess = max(excess, self._overreach(claim, second, third))
                gain += self._part_gain + third.gain
            if span >= self._max_span:
                return False
            gain -= self._span_cost * excess
        state, error = claim.track.kalman, centre * (1 / pull) - claim.expected
        noise = self._noise.of_sighting(span, first.distance, claim.pace)
        gain += state.log_likelihood(error, noise) - self._cost_of_change(
            claim.track, first, span, abs(error)
        )
        rank = 0
        for option in claim.options:
            rank += 1 if option.gain >= gain else 0
        if gain > 0 and rank < MAX_OPTIONS:
            option = Option()
            option.span, option.gain = span, gain
            option.lone = kalman.one_leg(span) * claim.track.view.unobstructed
            option.centre = claim.expected + error
            option.place = claim.expected + error * (
                state.variance / (state.total_variance() + noise)
            )
            option.add(first)
            option.add(second)
            option.add(third)
            claim.options.insert(rank, option)
            if len(claim.options) > MAX_OPTIONS:
                claim.options.pop()
        return True


def _looks(log_odds: float) -> float:
    return min(max(log_odds, LEAST_LOOKS), MOST_LOOKS)


def _span(part: Part, other: Part) -> float:
    return abs(part.position - other.position) + (part.width + other.width) / 2


def _pull(part: Part) -> float:
    return min(max(part.width, LEG), TORSO)


def _nearest(parts: list[Part], place: complex, reach: float) -> list[Part]:
    """Up to NEAREST parts within reach, the likeliest first."""
    near: list[Part] = []
    for part in parts:
        offset = part.position - place
        if offset.real * offset.real + offset.imag * offset.imag < reach * reach:
            rank = 0
            for other in near:
                rank += 1 if other.log_odds >= part.log_odds else 0
            near.insert(rank, part)
            if len(near) > NEAREST:
                farthest, reach = 0, 0.0
                for rank in range(len(near)):
                    other = near[rank]
                    if abs(other.position - place) >= reach:
                        farthest, reach = rank, abs(other.position - place)
                del near[farthest]
    return near
