"""A bounded choice of a recording's scans to look at: an even sample, and the worst errors."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from hor_classifier.arrays import Floats, Points
from hor_classifier.recordings import Region

WORST = 6
# Errors this close in time are nearly always the same error.
EPISODE_NS = 3 * 10**9


class Snapshot(NamedTuple):
    """One scan's points, labelled people (None if not labelled), and likely candidates."""

    number: int
    stamp_ns: int
    points: Points
    labels: Points | None
    region: Region
    people: Points
    probability: Floats


class Error(NamedTuple):
    """A miss or a false alarm at `place`, which was given `probability`."""

    place: complex
    probability: float
    snapshot: Snapshot


@dataclass
class Reel:
    """Every `stride`-th snapshot, at most `limit` of them, and the worst errors of each kind."""

    limit: int
    stride: int = 1
    snapshots: list[Snapshot] = field(default_factory=list)
    misses: list[Error] = field(default_factory=list)
    false_alarms: list[Error] = field(default_factory=list)
    _seen: int = 0

    def add(self, snapshot: Snapshot, misses: list[Error], false_alarms: list[Error]) -> None:
        if self._seen % self.stride == 0:
            self.snapshots.append(snapshot)
        self._seen += 1
        if len(self.snapshots) > self.limit:
            self.snapshots, self.stride = self.snapshots[::2], 2 * self.stride
        self.misses = _distinct(_by_probability(self.misses + misses))
        self.false_alarms = _distinct(_by_probability(self.false_alarms + false_alarms)[::-1])


def _by_probability(errors: list[Error]) -> list[Error]:
    return sorted(errors, key=lambda error: error.probability)


def _distinct(errors: list[Error]) -> list[Error]:
    """The first few errors, one of each episode."""
    episodes: dict[int, Error] = {}
    for error in errors:
        episodes.setdefault(error.snapshot.stamp_ns // EPISODE_NS, error)
    return list(episodes.values())[:WORST]


def errors_at(places: Points, probability: Floats, snapshot: Snapshot) -> list[Error]:
    pairs = zip(places.tolist(), probability.tolist(), strict=True)
    return [Error(place, value, snapshot) for place, value in pairs]
