"""How well tracks follow labelled people: identity, velocity and the stated uncertainty.

IDF1 is from Ristani et al. (2016), MOTA from Bernardin and Stiefelhagen (2008), and HOTA from
Luiten et al. (2021).
"""

from __future__ import annotations

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.errors import InputError
from hor_classifier.learning.dataset.labels import MATCH_DISTANCE, Matches, match_people, to_find
from hor_classifier.learning.evaluation.metrics import ratio
from hor_classifier.perception.pose import Pose
from hor_classifier.perception.scored import People
from hor_classifier.recordings import Frame

# HOTA is a mean over these least similarities. Similarity is 1/2 at the match distance.
_SIMILARITIES = np.arange(1, 20) / 20
# Labels without a velocity get that between the labels this many seconds before and after.
_HALF_WINDOW = 0.5
_ELLIPSE_95 = -2 * math.log(0.05)  # chi-squared, with two degrees of freedom


class TrackScores(NamedTuple):
    """In a switch a person gets another id; in a handover an id gets another person.

    `velocity_error` is a root mean square, in m/s. A coverage is the share of labels inside the
    stated 95% ellipse, and a NEES the mean squared error over the stated variance, ideally 1.
    """

    people: int
    f1: float
    idf1: float
    hota: float
    mota: float
    id_switches: int
    handovers: int
    velocity_error: float
    position_coverage: float
    position_nees: float
    velocity_coverage: float
    velocity_nees: float


@dataclass(frozen=True, eq=False)
class TrackCounts:
    """What the scores are made of, with a row for each block of time. Recordings stack."""

    people: Floats  # first seen in this block
    labels: Floats
    detections: Floats
    hits: Floats
    identity_hits: Floats
    clear_errors: Floats
    id_switches: Floats
    handovers: Floats
    hota_hits: Floats  # a column for each of the similarities
    hota_association: Floats
    position: Floats  # columns: count, squared error, NEES, covered
    velocity: Floats

    @classmethod
    def join(cls, parts: Sequence[TrackCounts]) -> TrackCounts:
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def scores(self, repeats: Floats | None = None) -> TrackScores:
        """The scores, with each block counted once or as often as `repeats` says."""
        repeats = np.ones(len(self.labels)) if repeats is None else repeats
        total = TrackCounts(*(repeats @ getattr(self, field.name) for field in fields(self)))
        labels, both = float(total.labels), float(total.labels + total.detections)
        hota = np.sqrt(total.hota_association / np.maximum(both - total.hota_hits, 1)).mean()
        _, position_nees, position_coverage = _means(total.position)
        squared_error, velocity_nees, velocity_coverage = _means(total.velocity)
        return TrackScores(
            round(float(total.people)),
            ratio(2 * float(total.hits), both),
            ratio(2 * float(total.identity_hits), both),
            float(hota) if labels else math.nan,
            1 - ratio(float(total.clear_errors), labels),
            round(float(total.id_switches)),
            round(float(total.handovers)),
            math.sqrt(squared_error),
            position_coverage,
            position_nees,
            velocity_coverage,
            velocity_nees,
        )


def score_tracks(
    *sequences: Iterable[tuple[Frame, People]],
    min_probability: float = 0.5,
    match_distance: float = MATCH_DISTANCE,
) -> TrackScores:
    """Pooled scores of sequences of frames, each with the people found in the scanner's frame.

    score_tracks((frame, detector.detect(frame.scan).people) for frame in frames).idf1
    """
    counts = []
    for sequence in sequences:
        counter = TrackCounter(min_probability, match_distance)
        for frame, people in sequence:
            matches = match_people(people.position, people.log_odds, frame, match_distance)
            counter.add(frame, people, matches, frame.odometry)
        if not counter.has_ids:
            raise InputError("tracks can be scored only against labels of people with ids")
        counts.append(counter.finish())
    return TrackCounts.join(counts).scores()


class TrackCounter:
    """Compares one recording's tracks with its labels, scan by scan."""

    def __init__(self, min_probability: float, match_distance: float) -> None:
        self._min_probability, self._distance = min_probability, match_distance
        self._counts: Counter[tuple[str, int]] = Counter()  # by name and block
        self._scans = self._blocks = 0
        self.has_ids = True  # whether everyone so far had one
        # Each id's number, in order of appearance, and the number of scans that it is in.
        self._people: dict[int, int] = {}
        self._tracks: dict[int, int] = {}
        self._person_scans: Counter[int] = Counter()
        self._track_scans: Counter[int] = Counter()
        self._track_of: dict[int, int] = {}
        self._person_of: dict[int, int] = {}
        self._clear_track_of: dict[int, int] = {}
        # Flat tables: hours of scans would take far more memory as small arrays.
        self._pairs, self._hits = array("d"), array("d")

    def add(
        self, frame: Frame, found: People, matches: Matches, pose: Pose | None, block: int = 0
    ) -> None:
        """Count a scan, if it is labelled. `pose` is the scanner's over the ground."""
        self._blocks = block + 1
        if frame.labels is None:
            return
        if len(frame.labels) and (frame.ids is None or frame.label_kind == "legs"):
            self.has_ids = False
            return
        ids = np.zeros(0, np.intp) if frame.ids is None else frame.ids
        wanted = to_find(frame, frame.labels)
        said = matches.counted & (found.probability >= self._min_probability)
        known = len(self._people)
        people = _numbered(ids[wanted], self._people)
        tracks = _numbered(found.id[said], self._tracks)
        self._person_scans.update(people)
        self._track_scans.update(tracks)
        self._counts["people", block] += len(self._people) - known
        self._counts["labels", block] += len(people)
        self._counts["detections", block] += len(tracks)

        gaps = np.abs(frame.labels[wanted, None] - found.position[said])
        self._counts["clear_errors", block] += self._clear_errors(people, tracks, gaps)
        self._add_pairs(people, tracks, gaps, block)
        for detection in np.flatnonzero(said & matches.hit).tolist():
            label = matches.person[detection]
            person, track = self._people[ids[label]], self._tracks[found.id[detection]]
            self._counts["id_switches", block] += self._track_of.get(person, track) != track
            self._counts["hits", block] += 1
            self._counts["handovers", block] += self._person_of.get(track, person) != person
            self._track_of[person], self._person_of[track] = track, person
            motion = _motion(frame, label, found, detection, pose)
            self._hits.extend((block, person, *motion))
        self._scans += 1

    def finish(self) -> TrackCounts:
        blocks = range(self._blocks)
        counts = {
            field.name: np.array([self._counts[field.name, block] for block in blocks], float)
            for field in fields(TrackCounts)
        }
        return TrackCounts(**counts | self._identity_counts() | self._error_counts())

    def _clear_errors(self, people: list[int], tracks: list[int], gaps: Floats) -> int:
        """Misses, false alarms and switches, where a person keeps their track while it is near."""
        is_near, errors = gaps <= self._distance, len(people) + len(tracks)
        for row, person in enumerate(people):
            track = self._clear_track_of.get(person, -1)
            if track in tracks and is_near[row, column := tracks.index(track)]:
                is_near[row] = is_near[:, column] = False
                errors -= 2
        # As many pairs as there can be, and then the nearest.
        gain = np.where(is_near, self._distance * (len(people) + 1) - gaps, 0)
        for row, column in zip(*linear_sum_assignment(gain, maximize=True), strict=True):
            if is_near[row, column]:
                errors += (people[row] in self._clear_track_of) - 2
                self._clear_track_of[people[row]] = tracks[column]
        return errors

    def _add_pairs(self, people: list[int], tracks: list[int], gaps: Floats, block: int) -> None:
        similarity = np.maximum(1 - gaps / (2 * self._distance), 0)
        rivals = similarity.sum(axis=0) + similarity.sum(axis=1, keepdims=True) - similarity
        for row, column in zip(*similarity.nonzero(), strict=True):
            alike, pair = similarity[row, column], (people[row], tracks[column])
            self._pairs.extend((self._scans, block, *pair, alike, alike / rivals[row, column]))

    def _identity_counts(self) -> dict[str, Floats]:
        """IDF1 and HOTA match people with tracks in the light of the whole recording."""
        table = np.array(self._pairs).reshape(-1, 6)
        (scan, block, person, track), (similarity, share) = table.T[:4].astype(int), table.T[4:]
        pair = np.unique(person * len(self._tracks) + track, return_inverse=True)[1]
        lengths = np.array([*self._person_scans.values()])[person]
        lengths = lengths + np.array([*self._track_scans.values()])[track]

        def overlap(together: Floats | Mask) -> Floats:
            """For each row, the intersection over union of its person and its track."""
            both = np.bincount(pair, together)[pair]
            return np.asarray(both / (lengths - both))

        is_near = similarity >= 0.5
        # Only people and tracks that are linked can compete, which keeps each assignment small.
        node, size = len(self._people) + track, len(self._people) + len(self._tracks)
        links = coo_matrix((similarity, (person, node)), (size + 1, size + 1))
        cluster = connected_components(links, directed=False)[1][person]
        is_named = _assigned(cluster, person, track, np.bincount(pair, is_near)[pair].astype(float))
        is_match = _assigned(scan, person, track, overlap(share) * similarity)
        hits = [is_match & (similarity >= least) for least in _SIMILARITIES]
        return {
            "identity_hits": self._sums(block, [is_named & is_near])[:, 0],
            "hota_hits": self._sums(block, hits),
            "hota_association": self._sums(block, (hit * overlap(hit) for hit in hits)),
        }

    def _error_counts(self) -> dict[str, Floats]:
        table = np.array(self._hits).reshape(-1, 12)
        block, person = table.T[:2].astype(int)
        time, offset, variance, velocity_variance = table.T[2:6]
        place, velocity, true_velocity = (table[:, 6::2] + 1j * table[:, 7::2]).T
        for rows in _groups(person):
            rows = rows[np.argsort(time[rows], kind="stable")]
            given = true_velocity[rows]
            true_velocity[rows] = np.where(np.isnan(given), _slope(time[rows], place[rows]), given)

        def sums(error: Floats, variance: Floats) -> Floats:
            known = np.isfinite(error)
            squared = error[known] ** 2
            scaled = squared / variance[known]
            covered = np.heaviside(_ELLIPSE_95 - scaled, 1)
            return self._sums(block[known], [np.ones(len(squared)), squared, scaled / 2, covered])

        return {
            "position": sums(offset, variance),
            "velocity": sums(np.abs(velocity - true_velocity), velocity_variance),
        }

    def _sums(self, block: Ints, columns: Iterable[Floats | Mask]) -> Floats:
        return np.column_stack([np.bincount(block, each, self._blocks) for each in columns])


def _numbered(ids: Ints, numbers: dict[int, int]) -> list[int]:
    return [numbers.setdefault(each, len(numbers)) for each in ids.tolist()]


def _motion(
    frame: Frame, label: int, found: People, detection: int, pose: Pose | None
) -> list[float]:
    """The time, position error and variances of a hit, then three vectors over the ground."""
    assert frame.labels is not None
    place, unknown = frame.labels[label], complex(math.nan, math.nan)
    velocity = unknown if frame.velocities is None else frame.velocities[label]
    vectors = np.array([unknown, found.velocity[detection], velocity])
    if pose is not None:
        vectors = pose.rotate(vectors)
        vectors[0] = pose.apply(place)
    return [
        frame.scan.stamp_ns / 1e9,
        abs(found.position[detection] - place),
        found.variance[detection],
        found.velocity_variance[detection],
        *vectors.view(float),
    ]


def _slope(time: Floats, place: Points) -> Points:
    """Central differences; NaN where the places on either side are missing or far off in time."""
    before = np.maximum(time.searchsorted(time - _HALF_WINDOW, "right") - 1, 0)
    after = np.minimum(time.searchsorted(time + _HALF_WINDOW), len(time) - 1)
    spans = np.array([time - time[before], time[after] - time])
    is_known = ((spans >= _HALF_WINDOW) & (spans <= 3 * _HALF_WINDOW)).all(axis=0)
    slope: Points = (place[after] - place[before]) * (1 / np.where(is_known, sum(spans), np.nan))
    return slope


def _assigned(group: Ints, person: Ints, track: Ints, gain: Floats) -> Mask:
    """Which pairs are in their group's one-to-one assignment with the greatest gain."""
    is_assigned = np.ones(len(gain), bool)
    for pairs in (each for each in _groups(group) if len(each) > 1):
        row, column = (np.unique(ids[pairs], return_inverse=True)[1] for ids in (person, track))
        gains = np.zeros((row.max() + 1, column.max() + 1))
        gains[row, column] = gain[pairs]
        is_chosen = np.zeros(gains.shape, bool)
        is_chosen[linear_sum_assignment(gains, maximize=True)] = True
        is_assigned[pairs] = is_chosen[row, column]
    return is_assigned


def _groups(key: Ints) -> list[Ints]:
    """The indices of each value of `key`."""
    order = np.argsort(key, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(key[order])) + 1)


def _means(sums: Floats) -> list[float]:
    return [ratio(each, sums[0]) for each in sums[1:]]
