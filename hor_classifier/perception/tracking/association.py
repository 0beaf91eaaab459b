"""Which segments belong to which track: the jointly likeliest choice, with no two overlapping."""

import math

from hor_classifier.perception import geometry
from hor_classifier.perception.leg_pairing import Body, Part
from hor_classifier.perception.tracking import kalman
from hor_classifier.perception.tracking.kalman import Noise
from hor_classifier.perception.tracking.settings import Tracking
from hor_classifier.perception.tracking.static_map import StaticMap
from hor_classifier.perception.tracking.track import Track

NEAREST = 5  # parts that a track considers, of which it takes up to three
HALF_STRIDE, MAX_REACH = 0.5, 2.0  # m from a track within which they are looked for
GATE = 3.0  # standard deviations, added to the first
LEAST_LOOKS, MOST_LOOKS = -6.0, 3.0  # log-odds: beyond these, segments all look alike
LEAST_EXISTENCE = 0.02  # a place that seems empty may hold someone in black, or beside a wall
LEG, TORSO = 0.1, 0.4  # m: a part pulls the centre by its width, within these
STANCE = 0.45  # m across the legs of someone who stands
MAX_OPTIONS, ROUNDS = 8, 2
IMPOSSIBLE = -1e9


class Option:
    """Some parts that a track may take, and the log-likelihood ratio to taking none."""

    def __init__(self) -> None:
        self.parts: list[Part] = []
        self.centre = self.place = 0j  # of the parts, and of the track if it takes them
        self.span = self.gain = 0.0
        self.signature = 0  # a bit for each part; those that share one are far apart in the scan

    def add(self, part: Part | None) -> None:
        if part is not None:
            self.parts.append(part)
            bit = 1
            self.signature |= bit << (part.rank & 63)


class Claim:
    """A track's options, the best first, and the one that it holds for now."""

    def __init__(self, track: Track) -> None:
        self.track = track
        self.options: list[Option] = []
        self.rivals: list[Claim] = []  # whose options may clash with these
        self.held: Option | None = None
        self.expected = 0j
        self.reach = 0.0
        self.log_existence = math.log(max(self.track.existence, LEAST_EXISTENCE))


class Association:
    def __init__(self, settings: Tracking, noise: Noise, max_span: float) -> None:
        self._noise, self._max_span = noise, max_span
        self._detection_gain = settings.detection_gain
        self._part_gain = settings.part_gain
        self._looks_gain = settings.looks_gain
        self._span_cost = settings.span_cost
        self._static_cost = settings.static_cost
        self._leaving_cost = settings.leaving_cost
        self._overlap_cost = settings.overlap_cost
        self._personal_space = settings.personal_space

    def assign(
        self, tracks: list[Track], parts: list[Part], static: StaticMap, lateness: float
    ) -> list[Claim]:
        """A claim for each track that has an option. The scan was taken `lateness` seconds ago.

        Each track chooses in turn, and then each pair of rivals chooses again together.
        """
        for rank in range(len(parts)):
            part = parts[rank]
            part.rank = rank
        claims: list[Claim] = []
        for track in tracks:
            claim = self._claim(track, parts, static, lateness)
            if claim is not None:
                for other in claims:
                    if abs(other.expected - claim.expected) < other.reach + claim.reach:
                        other.rivals.append(claim)
                        claim.rivals.append(other)
                claim.held = self._best(claim)
                claims.append(claim)
        for _ in range(ROUNDS):
            has_changed = False
            for claim in claims:
                for other in claim.rivals:
                    if claim.held is not claim.options[0] and other.held is not None:
                        has_changed |= self._choose_together(claim, other)
            if not has_changed:
                break
        for claim in claims:
            claim.rivals.clear()  # A cycle would wait for the garbage collector.
        return claims

    def _claim(
        self, track: Track, parts: list[Part], static: StaticMap, lateness: float
    ) -> Claim | None:
        expected = track.kalman.position - track.kalman.velocity * lateness
        reach = min(HALF_STRIDE + GATE * math.sqrt(track.kalman.variance), MAX_REACH)
        near = _nearest(parts, expected, reach)
        if not near:
            return None
        claim = Claim(track)
        claim.expected = expected
        for part in near:
            part.gain = self._gain_of_part(track, part, static)
        for first in range(len(near)):
            self._offer(claim, near[first], None, None)
            for second in range(first + 1, len(near)):
                if self._offer(claim, near[first], near[second], None):
                    for third in range(second + 1, len(near)):
                        self._offer(claim, near[first], near[second], near[third])
        for option in claim.options:
            reach = abs(option.centre - expected) + max(option.span, self._personal_space) / 2
            claim.reach = max(claim.reach, reach)
        return claim if claim.options else None

    def _gain_of_part(self, track: Track, part: Part, static: StaticMap) -> float:
        """A person's parts look like a person's, and a thing keeps to fixed places or to free."""
        if part.staticness < 0:
            part.staticness = static.at(part.position)
        change = part.staticness - track.staticness.value
        cost = self._static_cost * track.walked if change > 0 else -self._leaving_cost
        looks = geometry.clip(part.log_odds, LEAST_LOOKS, MOST_LOOKS)
        return self._looks_gain * track.belief * looks - cost * change

    def _offer(self, claim: Claim, first: Part, second: Part | None, third: Part | None) -> bool:
        """Add an option if it is among the best. False if the parts are too far apart for one."""
        pull = _pull(first)
        centre, span, gain = first.position * pull, first.width, self._detection_gain + first.gain
        if second is not None:
            centre, pull = centre + second.position * _pull(second), pull + _pull(second)
            span = _span(first, second)
            gain += self._part_gain + second.gain
            if third is not None:
                centre, pull = centre + third.position * _pull(third), pull + _pull(third)
                span = max(span, _span(first, third), _span(second, third))
                gain += self._part_gain + third.gain
            if span >= self._max_span:
                return False
            gain -= self._span_cost * max(span - STANCE, 0.0)
        error, variance = centre * (1 / pull) - claim.expected, claim.track.kalman.variance
        total = variance + self._noise.of_sighting(span, first.distance)
        gain += claim.log_existence + kalman.log_density(error, total)
        rank = 0
        for option in claim.options:
            rank += 1 if option.gain >= gain else 0
        if gain > 0 and rank < MAX_OPTIONS:
            option = Option()
            option.span, option.gain = span, gain
            option.centre = claim.expected + error
            option.place = claim.expected + error * (variance / total)
            option.add(first)
            option.add(second)
            option.add(third)
            claim.options.insert(rank, option)
            if len(claim.options) > MAX_OPTIONS:
                claim.options.pop()
        return True

    def _worth(self, claim: Claim, option: Option | None) -> float:
        """An option's gain, less its overlap with what the rivals hold."""
        if option is None:
            return 0.0
        worth = option.gain
        for rival in claim.rivals:
            if rival.held is not None:
                if rival.held.signature & option.signature:
                    return IMPOSSIBLE
                overlap = 1 - abs(option.place - rival.held.place) / self._personal_space
                both = min(claim.track.belief, rival.track.belief)
                worth -= self._overlap_cost * both * max(overlap, 0.0)
        return worth

    def _best(self, claim: Claim) -> Option | None:
        best, most = None, 0.0
        for option in claim.options:
            if option.gain <= most:
                break
            worth = self._worth(claim, option)
            if worth > most:
                best, most = option, worth
        return best

    def _choose_together(self, claim: Claim, rival: Claim) -> bool:
        """Try each option of the claim with the rival's best answer. True if that gained."""
        own = best_own = claim.held
        theirs = best_theirs = rival.held
        most = self._worth(rival, theirs)
        rival.held = None
        most += self._worth(claim, own) + 1e-9
        their_best = rival.options[0]
        for option in claim.options:
            if option.gain + their_best.gain <= most:
                break
            claim.held = option
            answer = self._best(rival)
            worth = self._worth(claim, option) + self._worth(rival, answer)
            if worth > most:
                best_own, best_theirs, most = option, answer, worth
        claim.held, rival.held = best_own, best_theirs
        return best_own is not own or best_theirs is not theirs


def body_of(option: Option) -> Body:
    body = Body(option.parts)
    body.position, body.span = option.centre, option.span
    return body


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
