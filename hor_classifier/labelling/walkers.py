"""Telling walkers from the other things that stand out from the background."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.cluster.hierarchy import fclusterdata

from hor_classifier.arrays import Mask
from hor_classifier.errors import InputError
from hor_classifier.labelling.background import Background
from hor_classifier.perception.range_image import RangeImage
from hor_classifier.perception.scan import Scan
from hor_classifier.perception.segmentation import Segments
from hor_classifier.perception.settings import Segmentation
from hor_classifier.recordings.frames import Frame, Region

# Lengths in metres, times in seconds.
LONGEST_STRIDE = 0.75
NARROWEST_LEG = 0.08
WIDEST_PERSON = 0.8
MIN_WALK = 0.8
MIN_SIGHTINGS = 5
MIN_RETURNS = 2
JITTER = 0.5  # how far a person's centre jumps as one leg hides the other
WALKING_SPEED = 1.5
LONGEST_ABSENCE = 1.2
# Once a scanner moves, the room itself stands out: much of the view, or a stretch of wall.
MOVING_FOREGROUND = 0.5
WALL_WIDTH = 1.5
MOVING_SCANS = 0.25


@dataclass(eq=False)
class Figure:
    """Pieces of foreground within a stride of each other, or the place where some vanished."""

    position: complex
    width: float = 0.0
    returns: int = 0
    walks: bool = False

    @property
    def is_solid(self) -> bool:
        """Flicker is not, and must neither prove a walk nor draw a trail away from its walker."""
        return self.returns >= MIN_RETURNS and self.width >= NARROWEST_LEG

    @property
    def is_person(self) -> bool:
        return self.walks and self.returns >= MIN_RETURNS and self.width <= WIDEST_PERSON

    @property
    def is_doubtful(self) -> bool:
        """A walker who is hard to make out, a moved chair, or someone who never walks."""
        return not self.is_person and (self.walks or self.returns >= MIN_RETURNS)


@dataclass(eq=False)
class _Trail:
    last_seen: float
    figures: list[Figure]

    def gap(self, figure: Figure) -> float:
        return abs(figure.position - self.figures[-1].position)


@dataclass(frozen=True, eq=False)
class Sightings:
    """One scanner's background, and the figures in each of its scans."""

    background: Background
    figures: list[list[Figure]]


def find_walkers(sweeps: Callable[[], Iterable[tuple[int, RangeImage]]]) -> Sightings:
    """Go twice through one scanner's stamped sweeps: for the background, then for what moves."""
    background = Background(_timed(sweeps()))
    times, figures, moving = [], [], 0
    for time, sweep in _timed(sweeps()):
        foreground = background.is_foreground(sweep)
        times.append(time)
        figures.append(_figures(sweep, foreground))
        has_wall = any(figure.width > WALL_WIDTH for figure in figures[-1])
        moving += has_wall or foreground.sum() > MOVING_FOREGROUND * len(foreground)
    if moving > MOVING_SCANS * len(times):
        raise InputError(
            f"the robot moves, or sees too little that stands still, in {moving} of {len(times)} "
            "scans; record with it parked and with walls in view"
        )
    for trail in _follow(times, figures):
        path = np.array([figure.position for figure in trail.figures if figure.is_solid])
        if (
            len(path) >= MIN_SIGHTINGS
            and math.hypot(np.ptp(path.real), np.ptp(path.imag)) >= MIN_WALK
        ):
            for figure in trail.figures:
                figure.walks = True
    return Sightings(background, figures)


def labelled(scan: Scan, figures: list[Figure]) -> Frame:
    """The scan with its walkers as labels, and a hole in its region for each doubtful figure.

    It stays unlabelled if walkers run together, or if all that it shows is doubtful.
    """
    people = [figure.position for figure in figures if figure.is_person]
    doubts = [figure for figure in figures if figure.is_doubtful]
    run_together = any(figure.walks and figure.width > WIDEST_PERSON for figure in doubts)
    if run_together or (doubts and not people):
        return Frame(scan)
    region = Region(holes=tuple(figure.position for figure in doubts))
    return Frame(scan, np.array(people, complex), region=region)


def _timed(sweeps: Iterable[tuple[int, RangeImage]]) -> Iterator[tuple[float, RangeImage]]:
    """Seconds that always rise, although stamps may repeat or jump back."""
    time, previous = 0.0, 0
    for stamp_ns, sweep in sweeps:
        time += min(abs(stamp_ns - previous) / 1e9, 2 * LONGEST_ABSENCE) or 0.1
        previous = stamp_ns
        yield time, sweep


def _figures(sweep: RangeImage, foreground: Mask) -> list[Figure]:
    ranges = np.array(sweep.ranges)
    ranges[ranges > 0] *= foreground
    kept = RangeImage(Scan(ranges, sweep.first_bearing, sweep.increment))
    pieces = Segments(kept, Segmentation())
    centre = np.array([piece.centre for piece in pieces.items], complex)
    groups = np.ones(len(centre), int)
    if len(groups) > 1:
        centres = np.column_stack([centre.real, centre.imag])
        groups = fclusterdata(centres, LONGEST_STRIDE, "distance", method="complete")
    return [
        Figure(centre[own].mean(), pieces.width[own].sum(), pieces.counts[own].sum())
        for own in (groups == group for group in set(groups))
    ]


def _follow(times: list[float], scans: list[list[Figure]]) -> Iterator[_Trail]:
    """Link figures from scan to scan, so that a walker is still known as one while standing.

    A trail that finds no figure adds an empty one to the scan, where it was last seen.
    """
    trails: list[_Trail] = []
    for time, figures in zip(times, scans, strict=True):
        yield from (trail for trail in trails if time - trail.last_seen > LONGEST_ABSENCE)
        trails = [trail for trail in trails if time - trail.last_seen <= LONGEST_ABSENCE]
        free = list(figures)
        # The shortest links first: a long one must not take a figure from its own trail.
        for trail, figure in sorted(product(trails, free), key=lambda link: link[0].gap(link[1])):
            reach = JITTER + (WALKING_SPEED * (time - trail.last_seen) if figure.is_solid else 0)
            if figure in free and trail.last_seen < time and trail.gap(figure) <= reach:
                free.remove(figure)
                trail.last_seen = time
                trail.figures.append(figure)
        for trail in trails:
            if trail.last_seen < time:
                trail.figures.append(Figure(trail.figures[-1].position))
                figures.append(trail.figures[-1])
        trails += [_Trail(time, [figure]) for figure in free]
    yield from trails
