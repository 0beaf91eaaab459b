"""What a frame's labels say about its segments, and about the people a detector reports."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.perception.segmentation import Segments
from hor_classifier.recordings.frames import Frame

PERSON, NON_PERSON = "person", "non_person"

# All in metres.
LEG_REACH = 0.15
PERSON_REACH = 0.45
WIDEST_PERSON = 0.9
LONGEST_STRIDE = 0.7
MATCH_DISTANCE = 0.5


class SegmentLabels(NamedTuple):
    """`person` holds where `known` does. Of `labels` in the region, `matched` found a segment."""

    person: Mask
    known: Mask
    labels: int
    matched: int


class Matches(NamedTuple):
    """Which detections are `counted`, which of those `hit` a person, and who was `missed`.

    `person` is the index among `people_of(frame)` that each detection took, or -1.
    """

    counted: Mask
    hit: Mask
    missed: Points
    person: Ints


def label_segments(frame: Frame, position: Points, segments: Segments | None) -> SegmentLabels:
    """Label the segments at `position`. A recording of features has no `segments` to measure."""
    known = frame.region.contains(position)
    if frame.labels is None or not len(frame.labels):
        return SegmentLabels(np.zeros_like(known), known & (frame.labels is not None), 0, 0)
    inside = to_find(frame, frame.labels)
    if not len(position):
        return SegmentLabels(known, known, int(inside.sum()), 0)

    if frame.person_beams is not None and segments is not None:
        hit = frame.person_beams[segments.beams]
        person = 2 * np.add.reduceat(hit >= 0, segments.starts, dtype=int) > segments.counts
        found = np.bincount(hit[hit >= 0], minlength=len(inside)) > 0
        # A hand or a scrap of a leg is no counter-example, but would teach that scraps are people.
        owner, largest = np.maximum.reduceat(hit, segments.starts), np.zeros(len(inside) + 1)
        np.maximum.at(largest, owner[person], segments.counts[person])
        known &= ~person | (2 * segments.counts >= largest[owner])
    else:
        reach, legs = (LEG_REACH, 1) if frame.label_kind == "legs" else (PERSON_REACH, 2)
        distance = np.abs(frame.labels[:, None] - position)
        near = (distance <= reach).any(axis=0)
        distance[_hidden(frame, frame.labels)] = np.inf
        if segments is not None:
            distance[:, segments.width > WIDEST_PERSON] = np.inf
        chosen = (distance <= reach) & (distance.argsort().argsort() < legs)
        person, found = chosen.sum(axis=0) > 0, chosen.sum(axis=1) > 0
        # Anything else this close may be a piece of the person, so it is no counter-example.
        known &= person | ~near
    return SegmentLabels(person, known, int(inside.sum()), int((found & inside).sum()))


def people_of(frame: Frame) -> Points:
    """Where the labelled people are. Labels of legs are paired, the closest two first."""
    labels = np.empty(0, complex) if frame.labels is None else frame.labels
    if frame.label_kind != "legs":
        return labels
    first, second = np.triu_indices(len(labels), 1)
    gaps = np.abs(labels[first] - labels[second])
    hidden = _hidden(frame, labels)
    gaps[hidden[first] | hidden[second]] = np.inf
    single, pairs = np.ones(len(labels), bool), []
    for pair in np.argsort(gaps)[: np.count_nonzero(gaps <= LONGEST_STRIDE)]:
        legs = [first[pair], second[pair]]
        if single[legs].all():
            single[legs] = False
            pairs.append(labels[legs].mean())
    return np.append(labels[single], pairs)


def to_find(frame: Frame, people: Points) -> Mask:
    """Which of a frame's people count: those in its labelled region who are not hidden."""
    return frame.region.contains(people) & ~_hidden(frame, people)


def match_people(
    position: Points, log_odds: Floats, frame: Frame, distance: float = MATCH_DISTANCE
) -> Matches:
    """Let each detection, the surest first, take the nearest free person within `distance`.

    A hidden person is taken last. A hit counts if its person does; any other detection, if it is
    in the labelled region.
    """
    people = people_of(frame)
    wanted, free = to_find(frame, people), np.ones(len(people), bool)
    counted = frame.region.contains(position) & (frame.labels is not None)
    hit, person = np.zeros(len(position), bool), np.full(len(position), -1)
    gaps = np.abs(position[:, None] - people)
    costs = np.where(gaps <= distance, gaps + 2 * distance * _hidden(frame, people), np.inf)
    order = np.argsort(-log_odds, kind="stable")
    for detection in order[(gaps[order] <= distance).any(axis=1)]:
        nearest = costs[detection].argmin()
        if costs[detection, nearest] < np.inf:
            costs[:, nearest], free[nearest], person[detection] = np.inf, False, nearest
            counted[detection] = hit[detection] = wanted[nearest]
    return Matches(counted, hit, people[free & wanted], person)


def _hidden(frame: Frame, people: Points) -> Mask:
    if frame.labels is None or frame.hidden is None:
        return np.zeros(len(people), bool)
    if frame.label_kind == "legs":  # A hidden leg is never paired, so it keeps its place.
        return np.isin(people, frame.labels[frame.hidden])
    return frame.hidden
