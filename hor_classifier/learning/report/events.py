"""Where a recording is worth a look: marks for the timeline, and the events that they add up to."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hor_classifier.arrays import Floats, Ints, Mask, Points
from hor_classifier.learning.evaluation.snapshots import NOBODY, Rows, ScanLog

# One object's marks are one episode, as long as they follow each other this closely.
PAUSE = 1.5  # s
STEP = 0.7  # m
SAME_PLACE = 0.6  # m over the ground, within which episodes are one event


class Marks(NamedTuple):
    """Things that show in a scan at any threshold above `low`, up to and including `high`."""

    scan: Ints
    place: Points
    id: Ints
    low: Floats
    high: Floats

    @classmethod
    def of(cls, rows: Rows, low: float | Floats, high: float | Floats) -> Marks:
        scan, ids = rows["scan"].astype(int), rows["id"].astype(int)
        limits = (np.broadcast_to(limit, len(rows)) for limit in (low, high))
        return cls(scan, _places(rows), ids, *limits)

    def where(self, kept: Mask | Ints) -> Marks:
        return Marks._make(column[kept] for column in self)

    def at(self, threshold: float) -> Marks:
        return self.where((self.low < threshold) & (threshold <= self.high))


class Event(NamedTuple):
    """Marks in `scans` scans and `episodes` stretches, best seen at `place` in `scan`."""

    scan: int
    place: complex
    id: int
    scans: int
    episodes: int


def reported(log: ScanLog) -> Marks:
    return Marks.of(log.candidates, NOBODY, log.candidates["probability"])


def false_alarms(log: ScanLog) -> Marks:
    return reported(log).where(log.candidates["is_false"] > 0)


def misses(log: ScanLog) -> Marks:
    return Marks.of(log.labels, log.labels["probability"], 1.0)


def switches(log: ScanLog, thresholds: Floats) -> Marks:
    """Labelled people who are found under another id than the last time that they were found."""
    labels = log.labels[log.labels["id"] != NOBODY]
    labels = labels[np.argsort(labels["id"], kind="stable")]
    parts = []
    for below, threshold in zip([NOBODY, *thresholds], thresholds, strict=False):
        found = labels[labels["probability"] >= threshold]
        is_switch = (np.diff(found["id"]) == 0) & (np.diff(found["track"]) != 0)
        parts.append(Marks.of(found[1:][is_switch], below, threshold))
    return Marks._make(map(np.concatenate, zip(*parts, strict=True)))


def reported_alone(log: ScanLog, others: Sequence[ScanLog]) -> Marks:
    """Candidates for whom another model reports nobody within the match distance."""
    own = reported(log)
    low = np.min([_best_near(own, reported(each), log) for each in others], axis=0)
    return own._replace(low=low)


def tally(marks: Marks, thresholds: Floats, bin_size: int) -> dict[str, Ints]:
    """How many marks lie in each bin of scans, at the thresholds from `first` up to `stop`."""
    first, stop = (thresholds.searchsorted(limit, "right") for limit in (marks.low, marks.high))
    shape = marks.scan.max(initial=0) // bin_size + 1, len(thresholds) + 1, len(thresholds) + 1
    keys = np.ravel_multi_index((marks.scan // bin_size, first, stop), shape)
    keys, count = np.unique(keys[first < stop], return_counts=True)
    bins, first, stop = np.unravel_index(keys, shape)
    return {"bin": bins, "first": first, "stop": stop, "count": count}


def single_events(marks: Marks) -> list[Event]:
    columns = marks.scan.tolist(), marks.place.tolist(), marks.id.tolist()
    return [Event(scan, place, id_, 1, 1) for scan, place, id_ in zip(*columns, strict=True)]


def lasting_events(
    marks: Marks, log: ScanLog, count: int, by_id: bool = False, by_place: bool = False
) -> list[Event]:
    """The `count` longest events. Episodes with one id, or at one place, can be made one event."""
    episodes = sorted(_episodes(marks, log.seconds), key=len, reverse=True)
    middles = marks.where(np.array([rows[len(rows) // 2] for rows in episodes], int))
    poses = log.scans[middles.scan]
    ground = _places(poses) + middles.place * np.exp(1j * poses["yaw"])
    lengths, is_free = np.array([*map(len, episodes)]), np.ones(len(episodes), bool)
    events = []
    for index, event in enumerate(single_events(middles)):
        if not is_free[index]:
            continue
        is_same = by_id & (middles.id == event.id) & (event.id != NOBODY)
        is_same |= by_place & (np.abs(ground - ground[index]) < SAME_PLACE)
        is_same[index] = True
        is_same &= is_free
        is_free &= ~is_same
        events.append(event._replace(scans=int(lengths[is_same].sum()), episodes=is_same.sum()))
        if len(events) == 10 * count:  # The rest are too short to add up to one of the longest.
            break
    return sorted(events, key=lambda event: -event.scans)[:count]


def _episodes(marks: Marks, seconds: Floats) -> Iterator[list[int]]:
    """Runs of marks that have one id or, without ids, stay close from one scan to the next."""
    scans, places, ids = marks.scan.tolist(), marks.place.tolist(), marks.id.tolist()
    times = seconds[marks.scan].tolist()
    going: list[list[int]] = []
    for row, (scan, place, id_) in enumerate(zip(scans, places, ids, strict=True)):
        if row and scan != scans[row - 1]:
            yield from (rows for rows in going if times[row] - times[rows[-1]] > PAUSE)
            going = [rows for rows in going if times[row] - times[rows[-1]] <= PAUSE]
        for rows in going:
            last = rows[-1]
            is_near = scans[last] < scan and abs(places[last] - place) < STEP
            if ids[last] == id_ and (id_ != NOBODY or is_near):
                rows.append(row)
                break
        else:
            going.append([row])
    yield from going


def _best_near(own: Marks, other: Marks, log: ScanLog) -> Floats:
    """For each of `own`, the highest probability of `other` near it in the same scan."""
    start, stop = (other.scan.searchsorted(own.scan, side) for side in ("left", "right"))
    best = np.full(len(start), float(NOBODY))
    for offset in range((stop - start).max(initial=0)):
        rows = np.flatnonzero(start + offset < stop)
        rival = other.where(start[rows] + offset)
        is_near = np.abs(rival.place - own.place[rows]) <= log.options.match_distance
        best[rows] = np.maximum(best[rows], np.where(is_near, rival.high, NOBODY))
    return best


def _places(rows: Rows) -> Points:
    return np.asarray(rows["x"] + 1j * rows["y"])
