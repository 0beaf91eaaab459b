"""Deciding, from the trails of both directions, who is a person and what is doubtful."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Points
from hor_classifier.labelling.trails import Trail, Viewpoint, follow
from hor_classifier.perception.settings import RobotSettings
from hor_classifier.recordings.frames import Frame, Label

MIN_SIGHTINGS = 4
MIN_WALK = 0.8  # m: more than swaying, or than a track slides along one piece of furniture
STEP = 0.25  # m between footprints
STEP_NOISE = 2.0  # of one footprint's log-odds: a walker's mean clears its standard error
FAINT_LOG_ODDS = -2.0  # of someone far off, or only glimpsed; also of what is not followed at all
STRAIGHTNESS = 0.85  # the share of a faint walker's path that must be progress
# What keeps this well to its place by the scanner is part of the robot, unless it is that likely.
MAX_RATTLE, ESCORT_LOG_ODDS = 0.1, 2.0  # m, log-odds
GLIMPSE, MIN_FREE = 2.5, 0.3  # s, and the share of earlier beams that passed through the place
SAME_PERSON = 0.45  # m between what the two directions found
LONGEST_ABSENCE = 2.0  # s: the place of someone hidden for longer cannot be interpolated


class Gait(IntEnum):
    """What a trail's movement says of it."""

    STILL = 0
    MAY_WALK = 1
    WALKS = 2


class _Sighting(NamedTuple):
    trail: Trail
    place: complex
    log_odds: float
    gait: Gait


@dataclass
class Labelling:
    """By the number of each scan. `suspects` may be walkers; `lookalikes` never walk."""

    viewpoints: dict[int, Viewpoint]
    people: defaultdict[int, list[Label]] = field(default_factory=lambda: defaultdict(list))
    suspects: defaultdict[int, list[complex]] = field(default_factory=lambda: defaultdict(list))
    lookalikes: defaultdict[int, list[complex]] = field(default_factory=lambda: defaultdict(list))

    def doubts(self, number: int) -> list[complex]:
        return self.suspects.get(number, []) + self.lookalikes.get(number, [])

    def passers_by(self, number: int) -> list[complex]:
        """Where there is, or may be, someone who walks at some time."""
        people = [label.place for label in self.people.get(number, [])]
        return people + self.suspects.get(number, [])

    def apply(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """The recording's frames again, labelled, with a hole in the region for each doubt."""
        for number, frame in enumerate(frames):
            if number in self.viewpoints:
                region = replace(frame.region, holes=tuple(self.doubts(number)))
                people = self.people.get(number, [])
                frame = replace(frame, region=region).labelled(people, ids=True, hidden=True)
            yield frame


def label_recording(
    frames: Iterable[Frame], name: str = "the recording", robot: RobotSettings | None = None
) -> Labelling:
    """Whoever walks at any time is a person all along, unless the other direction objects."""
    viewpoints, forwards, backwards = follow(frames, name, robot or RobotSettings())
    labelling = Labelling(viewpoints)
    there, back = _by_scan(forwards), _by_scan(backwards)
    found: list[tuple[int, complex, list[Trail]]] = []
    for number in viewpoints:
        for group in _matched(there.get(number, []), back.get(number, [])):
            walking = [each for each in group if each.gait == Gait.WALKS]
            place = sum(each.place for each in walking or group) / len(walking or group)
            log_odds = sum(each.log_odds for each in group) + FAINT_LOG_ODDS * (2 - len(group))
            if len(walking) == 2 or (walking and log_odds > 0):
                found.append((number, place, [each.trail for each in walking]))
            elif any(each.gait for each in group):
                labelling.suspects[number].append(place)
            elif log_odds > 0:
                labelling.lookalikes[number].append(place)
    ids = _identities(found)
    paths: defaultdict[int, dict[int, complex]] = defaultdict(dict)
    for number, place, trails in found:
        if paths[ids[trails[0]]].setdefault(number, place) != place:
            labelling.suspects[number].append(place)
    for identity, path in paths.items():
        for number, place in path.items():
            labelling.people[number].append(Label(place, identity))
        for number, place in _absences(path, viewpoints):
            labelling.people[number].append(Label(place, identity, hidden=True))
    return labelling


def _gait(trail: Trail) -> Gait:
    """Judge a trail by its footprints alone, so that standing counts neither way."""
    if len(trail.scans) < MIN_SIGHTINGS:
        return Gait.STILL
    # A robot whose own motion is unknown may be following, which hides most of a walk.
    grounded = float(trail.grounded.mean())
    scale = (1 + grounded) / 2
    if math.hypot(np.ptp(trail.ground.real), np.ptp(trail.ground.imag)) < MIN_WALK * scale:
        return Gait.STILL
    steps = _footprints(trail.ground, STEP * scale)
    log_odds = trail.log_odds[steps].mean()
    if log_odds < ESCORT_LOG_ODDS and _rattle(trail.places[steps]) < MAX_RATTLE:
        return Gait.STILL
    if log_odds > 0:
        return Gait.WALKS if log_odds > STEP_NOISE / math.sqrt(len(steps)) else Gait.MAY_WALK
    # A track that hops along furniture wanders; a walker gets somewhere.
    progress = abs(trail.ground[-1] - trail.ground[0]) * grounded
    length = np.abs(np.diff(trail.ground)).sum()
    is_purposeful = progress >= max(MIN_WALK, STRAIGHTNESS * length)
    return Gait.MAY_WALK if is_purposeful and log_odds > FAINT_LOG_ODDS else Gait.STILL


def _is_glimpsed(trail: Trail) -> bool:
    """Whether it was seen too briefly to walk, but where there had been free space."""
    return bool(
        0 < abs(trail.seconds[-1] - trail.seconds[0]) <= GLIMPSE
        and trail.was_free.mean() > MIN_FREE
        and trail.log_odds.mean() > FAINT_LOG_ODDS
    )


def _footprints(path: Points, step: float) -> list[int]:
    """The sightings that each lie a step from the last of them."""
    places, steps = path.tolist(), [0]
    for index, place in enumerate(places):
        if abs(place - places[steps[-1]]) > step:
            steps.append(index)
    return steps


def _rattle(places: Points) -> float:
    """How far they usually lie from their usual place."""
    return float(np.median(abs(places - complex(np.median(places.real), np.median(places.imag)))))


def _by_scan(trails: list[Trail]) -> dict[int, list[_Sighting]]:
    sightings: defaultdict[int, list[_Sighting]] = defaultdict(list)
    for trail in trails:
        gait = _gait(trail) or (Gait.MAY_WALK if _is_glimpsed(trail) else Gait.STILL)
        columns = trail.scans.tolist(), trail.places.tolist(), trail.log_odds.tolist()
        for number, place, log_odds in zip(*columns, strict=True):
            if gait or log_odds > FAINT_LOG_ODDS:
                sightings[number].append(_Sighting(trail, place, log_odds, gait))
    return sightings


def _matched(there: list[_Sighting], back: list[_Sighting]) -> Iterator[list[_Sighting]]:
    """One scan's sightings, in twos where the directions found the same thing."""
    pairs = [pair for pair in product(there, back) if _gap(pair) <= SAME_PERSON]
    taken: set[Trail] = set()
    for one, other in sorted(pairs, key=lambda pair: (-pair[0].gait - pair[1].gait, _gap(pair))):
        if taken.isdisjoint((one.trail, other.trail)):
            taken |= {one.trail, other.trail}
            yield [one, other]
    yield from ([each] for each in there + back if each.trail not in taken)


def _gap(pair: tuple[_Sighting, _Sighting]) -> float:
    return abs(pair[0].place - pair[1].place)


def _identities(found: list[tuple[int, complex, list[Trail]]]) -> dict[Trail, int]:
    """Trails that ran together are one person, so each direction bridges the other's breaks.

    The longest company counts first, and nobody is in two places at once.
    """
    places: defaultdict[Trail, dict[int, complex]] = defaultdict(dict)
    for number, place, trails in found:
        for trail in trails:
            places[trail][number] = place
    leaders = {trail: trail for trail in places}

    def leader(trail: Trail) -> Trail:
        while leaders[trail] is not trail:
            trail = leaders[trail]
        return trail

    company = Counter(tuple(trails) for _, _, trails in found if len(trails) == 2)
    for pair, together in company.most_common():
        small, large = sorted(map(leader, pair), key=lambda trail: len(places[trail]))
        apart = sum(places[large].get(n, place) != place for n, place in places[small].items())
        if small is not large and apart < min(together, MIN_SIGHTINGS):
            leaders[small] = large
            places[large] |= places[small]
    numbers: dict[Trail, int] = {}
    return {trail: numbers.setdefault(leader(trail), len(numbers) + 1) for trail in leaders}


def _absences(
    path: dict[int, complex], viewpoints: dict[int, Viewpoint]
) -> Iterator[tuple[int, complex]]:
    """Where someone was between two sightings, had they walked straight."""
    for before, after in pairwise(path):
        start, end = viewpoints[before], viewpoints[after]
        if not 0 < (span := end.time_ns - start.time_ns) <= LONGEST_ABSENCE * 1e9:
            continue
        origin, goal = start.pose.apply(path[before]), end.pose.apply(path[after])
        for number in range(before + 1, after):
            if (view := viewpoints.get(number)) and view.scanner == start.scanner:
                share = (view.time_ns - start.time_ns) / span
                yield number, view.pose.inverse().apply(origin + share * (goal - origin))
